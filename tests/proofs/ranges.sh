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
    lane_max(spare, lowest);
    int turns = 0;
    for (int i = 0; i < 3; i++) turns = turns + 1;'
plant kernels/lanes/scalar.h '(uint64_t)a + (uint64_t)b' '(uint32_t)a + (uint64_t)b'
plant kernels/scene.h 'TC_POINTS, TC_STATE, TC_TOUCHES' 'TC_POINTS, TC_OUTPUT, TC_TOUCHES'
plant kernels/scene.h 'TC_POINTS, TC_STATE, 3 *' 'TC_POINTS, TC_TALLY, 3 *'
target=trocar refused 'touch is output, which is not hashed' 'no pass empties the tally anchor' \
    'in pass elements, a narrowed value' 'in pass press, a product' 'in pass moments, a sum' \
    'in pass flow, prestretch is given' 'error: a dead store' 'error: an unused value: this call' \
    'turns goes into nothing but itself' 'wide_add of [-1, -1] and [0, 0] is not'
[[ ! -e build/trocar ]] || fail "the program was built"

# The quick path must send on to the careful one whatever it cannot do.
plant $passes/elements.h 'lane_splat(QUICK_STRAIN)' 'lane_splat(4 * QUICK_STRAIN)'
plant $passes/fabrics/lines.h 'tc_xyz onward = tc_xyz_all(0);' 'tc_xyz onward = tc_xyz_all(TC_GIVEN(0, 0, 1));'
plant $passes/press.h 'scene->velocity[axis][slot] = ' 'scene->velocity[axis][slot] = 0; scene->velocity[axis][slot] = '
refused 'nothing tests this size against its limit' 'this premise is not needed' 'error: a dead store'

# before_survey TEXT, in_survey STATEMENTS: those may call USE on a value, and read `speed`.
before_survey() { plant $passes/survey.h 'TC_INLINE void pass_survey' "$1"$'\nTC_INLINE void pass_survey'; }
in_survey() {
    before_survey '#define USE(value) tc_atomic_max(&report->speed_squared, value)'
    plant $passes/survey.h '    tc_atomic_max(&report->speed_squared, wide' "int32_t speed = scene->velocity[0][0];
    $1
    tc_atomic_max(&report->speed_squared, wide"
}

# Ordinary C is followed, so only the branch that one lane never takes is refused.
before_survey 'static const int32_t table[4] = {1, 2, [3] = 9};
typedef enum { LOW = -1, HIGH } side;
typedef struct { char letter; side way; } pair;'
in_survey 'const pair both = {.letter = '"'a'"', .way = speed > 0 ? LOW : HIGH};
    USE(table[speed & 3] + both.letter + both.way + (int)sizeof both);
    do speed /= 2; while (speed > 9);
    switch (speed & 1) { case 0: USE(speed * 2); break; default: USE(1); }
    if (TC_LANES > 1) scene->near[0] = 1;'
refused 'reaches this on one lane, so it is not proved' 'refused: 1 findings'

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
before_survey $'#ifdef __CUDACC__\n#endif'
in_survey 'USE((uint32_t)((int64_t)speed * speed));
    USE(TC_GIVEN(speed * speed >> 30, 0, 1 << 30));
    USE(*(uint32_t *)&speed + 1u);
    switch (span.first) { case 1: speed *= 2; case 2: speed *= 3; }
    if (span.end == 1) __builtin_memset(scene->near, 0, 4);
    if (span.end == 2) { static int calls; USE(++calls); }
    if (span.end == 3) { struct bits { int few : 3; } some = {1}; USE(some.few); }'
refused 'has an #if' 'a narrowed value may be [0, 2^60.00]' 'a sum of [0, 2^32.00] and [1, 1]' \
    'a product of [-2^31.00, 2^31.00] and [3, 3]' 'cannot follow a call to __builtin_memset' \
    'cannot follow state outside the scene, such as calls' 'cannot follow the type struct bits' \
    'a product may overflow before it is scaled down'
plant $passes/survey.h '    (void)launch;' '    int32_t idle;'
refused "unused variable 'idle'" "unused parameter 'launch'"
