#!/usr/bin/env bash
# scenario.sh REWIND FILE [OPTIONS...]: a scenario must meet its own expectations, replay on another number of threads,
# and go on unchanged from a checkpoint or a snapshot.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
"$TROCAR" run "${@:2}" -o run.trocar --threads 1 --checkpoints 40
"$TROCAR" replay run.trocar --threads 2
"$1" run.trocar
