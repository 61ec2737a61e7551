#!/usr/bin/env bash
# scenario.sh FILE [OPTIONS...]: a scenario must meet its own expectations, and replay on another number of threads.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
"$TROCAR" run "$@" -o run.trocar --threads 1
"$TROCAR" replay run.trocar --threads 2
