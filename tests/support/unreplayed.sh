#!/usr/bin/env bash
# unreplayed.sh FILE [OPTIONS...]: a scenario that is too slow to run twice must meet its own expectations.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
"$TROCAR" run "$@" -o run.trocar --threads 1
