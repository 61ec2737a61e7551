#!/usr/bin/env bash
# The build refuses arithmetic that could overflow, floating point, and work that nothing uses.
# shellcheck source=tests/proofs/planting.sh
source "$SOURCE/tests/proofs/planting.sh"
passes=kernels/passes

# One fault in each pass, through the program's own build.
plant $passes/material.h 'COFACTOR_BITS = 23' 'COFACTOR_BITS = 24'
plant $passes/loads.h '(tc_i128)weight * lever.e[axis]' 'weight * lever.e[axis]'
plant $passes/damping.h 'mass, velocity[axis]);' 'lane_splat(1 << 24), velocity[axis]);'
plant $passes/flow.h 'tc_clamp(after.row[i / 3].e[i % 3], -TC_PRESTRETCH_LIMIT, TC_PRESTRETCH_LIMIT)' \
    'tc_clamp(after.row[i / 3].e[i % 3], -TC_PRESTRETCH_LIMIT, 2 * TC_PRESTRETCH_LIMIT)'
plant $passes/survey.h '    tc_wide fastest = wide_splat(0);' '    tc_wide fastest = wide_splat(0);
    tc_lane spare = lane_zero();
    spare = lowest;
    lane_max(spare, lowest);'
target=trocar refused 'in pass elements, a narrowed value' 'in pass press, a product' 'in pass moments, a sum' \
    'in pass flow, prestretch is given' 'error: a dead store' 'error: an unused value'
[[ ! -e build/trocar ]] || fail "the program was built"

# The quick path must send on to the careful one whatever it cannot do.
plant $passes/elements.h 'lane_splat(QUICK_STRAIN)' 'lane_splat(4 * QUICK_STRAIN)'
plant $passes/fabrics/lines.h 'tc_xyz onward = tc_xyz_all(0);' 'tc_xyz onward = tc_xyz_all(TC_GIVEN(0, 0, 1));'
refused 'nothing tests this size against its limit' 'this premise is not needed'

export TROCAR_PROVE=elements,survey
plant $passes/elements.h 'QUICK_STRAIN = 2 <<' 'QUICK_STRAIN = 4 <<'
refused 'in pass elements, a narrowed value'
plant $passes/careful.h 'tc_mask clamped = clamp_modes(&strain, STRAIN_LIMIT);' 'tc_mask clamped = mask_first(0);'
refused 'in pass elements, a'
plant $passes/survey.h 'wide_largest(fastest)' 'wide_largest(fastest) >> launch.substep'
refused 'the length of a shift'
plant kernels/scene_ranges.h 'TC_SUM(8,' 'TC_SUM(9,'
refused 'overflow force'
plant kernels/scene_ranges.h 'TC_WITHIN(TC_STATE_LIMIT) int32_t position' 'TC_WITHIN(INT32_MAX) int32_t position'
refused 'in pass survey, a sum'
plant $passes/survey.h 'wide_largest(fastest)' '(int64_t)(1.5 * (double)wide_largest(fastest))'
refused 'floating point in a kernel'
plant $passes/survey.h '    (void)launch;' '    int32_t idle;'
refused "unused variable 'idle'"
