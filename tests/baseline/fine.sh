#!/usr/bin/env bash
# The rows of the committed baseline that `bench --quick` leaves out.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

for resolution in 48 64; do
    expect_exit 0 "All 18 phases are as in" bench --resolution "$resolution"
done
