#!/usr/bin/env bash
# The benchmark runs and checks its own results. Its speeds are not tested.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

expect_exit 0 "targets" bench --quick --json
expect_json '.one_hash and .targets.sag_error.met and .cases[0].voxels == 16384 and all(.targets[]; .value > 0)'
expect_json '.targets.liver_real_time_factor and (.targets.float_sag_error.met or .not_measured.float_elements)'

expect_exit 0 "SIMD" bench --only float,import --quick --backend scalar --json
expect_json '(.targets | keys) == ["import_growth", "import_seconds"] and .not_measured.float_elements
    and .baseline == null'
expect_exit 2 "no part 'flot': choose from" bench --only liver,flot
expect_exit 2 "no part ''" bench --only float,
expect_exit 2 "only the baseline" bench --only float --baseline-only
expect_exit 2 "missing.stl" bench --only float --liver missing.stl
