# shellcheck shell=bash
# command{} and recorded_task(), as a person would write them.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"
record calls
expect_exit 0 identical replay calls.trocar --threads 1
expect_exit 0 again.lua export calls.trocar -o again.lua
expect_exit 0 "hash $(hash_of calls.trocar)" run again.lua --threads 1
