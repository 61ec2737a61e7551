#!/usr/bin/env bash
# The benchmark runs and checks its own results. Its speeds are not tested.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

expect_exit 0 "targets" bench --quick --json
expect_json '.one_hash and .targets.sag_error.met and .cases[0].voxels == 16384 and all(.targets[]; .value > 0)'
