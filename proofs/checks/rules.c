// The prover does not follow a primitive into its source. So each is run here on values at the edges of the types,
// and must give what its rule says, wherever the rule finds no overflow.
#include "kernels/error.h"
#include "kernels/lanes/lanes.h"
#include "proofs/checks/checks.h"

// The name, the types of the result and the arguments, and which arguments it is meant for.
#define PRIMITIVES(ONE, TWO)                                  \
    ONE(tc_abs, int64_t, int64_t)                             \
    ONE(tc_abs128, tc_i128, tc_i128)                          \
    ONE(tc_square_root, uint64_t, uint64_t)                   \
    ONE(tc_bit_length, int, uint64_t)                         \
    ONE(tc_bit_length128, int, tc_u128)                       \
    ONE(lane_magnitude, tc_lane, tc_lane)                     \
    ONE(wide_low, tc_lane, tc_wide)                           \
    TWO(tc_min, int64_t, int64_t, int64_t, true)              \
    TWO(tc_max, int64_t, int64_t, int64_t, true)              \
    TWO(tc_shift128, tc_i128, tc_i128, int, true)             \
    TWO(tc_divide, tc_i128, tc_i128, tc_i128, b > 0)          \
    TWO(lane_add, tc_lane, tc_lane, tc_lane, true)            \
    TWO(lane_sub, tc_lane, tc_lane, tc_lane, true)            \
    TWO(lane_min, tc_lane, tc_lane, tc_lane, true)            \
    TWO(lane_max, tc_lane, tc_lane, tc_lane, true)            \
    TWO(lane_shift_left_by, tc_lane, tc_lane, tc_lane, true)  \
    TWO(lane_max_unsigned, tc_lane, tc_lane, tc_lane, true)   \
    TWO(lane_above, bool, tc_lane, tc_lane, a >= 0 && b >= 0) \
    TWO(lane_greater, bool, tc_lane, tc_lane, true)           \
    TWO(lane_previous, tc_lane, tc_lane, tc_lane, true)       \
    TWO(mask_and, bool, bool, bool, true)                     \
    TWO(mask_or, bool, bool, bool, true)                      \
    TWO(wide_add, tc_wide, tc_wide, tc_wide, true)            \
    TWO(wide_sub, tc_wide, tc_wide, tc_wide, true)            \
    TWO(wide_shift_left, tc_wide, tc_wide, int, true)         \
    TWO(wide_min, tc_wide, tc_wide, tc_wide, true)            \
    TWO(wide_max, tc_wide, tc_wide, tc_wide, true)            \
    TWO(wide_bits, tc_lane, tc_wide, int, true)               \
    TWO(wide_join, tc_wide, tc_lane, tc_lane, true)

#define CHECK_ONE(name, result, first)                               \
    static bool name##_keeps_to(bounds rule, tc_i128 a, tc_i128 b) { \
        return b != 0 || contains(rule, exactly(name((first)a)));    \
    }
#define CHECK_TWO(name, result, first, second, is_meant)                          \
    static bool name##_keeps_to(bounds rule, tc_i128 a, tc_i128 b) {              \
        return !(is_meant) || contains(rule, exactly(name((first)a, (second)b))); \
    }
PRIMITIVES(CHECK_ONE, CHECK_TWO)

typedef struct primitive {
    const char *name, *result, *first, *second;
    bool (*keeps_to)(bounds rule, tc_i128 a, tc_i128 b);
} primitive;

#define LIST_ONE(name, result, first) {#name, #result, #first, "bool", name##_keeps_to},
#define LIST_TWO(name, result, first, second, is_meant) {#name, #result, #first, #second, name##_keeps_to},
static const primitive primitives[] = {PRIMITIVES(LIST_ONE, LIST_TWO)};

static const int powers[] = {0, 2, 5, 6, 16, 30, 31, 32, 47, 62, 63, 64, 96, 125};
enum { EDGES = 8 * TC_COUNT_OF(powers) };

// A power of two, its neighbours and five thirds of it, with either sign.
static tc_i128 edge(int index) {
    const tc_i128 power = (tc_i128)1 << powers[index / 8];
    const tc_i128 sizes[] = {power - 1, power, power + 1, power + 2 * power / 3};
    return index & 4 ? -sizes[index & 3] : sizes[index & 3];
}

static void check_rule(machine *self, const primitive *tried, findings *found) {
    type_table *types = (type_table *)&self->program->types;
    node *function = (node *)function_named(self->program, tried->name);
    TC_ASSERT(function);
    node *callee = &(node){.kind = NODE_NAME, .declaration = function};
    node call = {.file = function->file, .type = type_named(types, tried->result), .count = 1, .children = &callee};
    const bounds firsts = type_named(types, tried->first)->range, seconds = type_named(types, tried->second)->range;
    for (int i = 0; i < EDGES * EDGES; i++) {
        const tc_i128 a = edge(i / EDGES), b = edge(i % EDGES);
        if (!contains(firsts, exactly(a)) || !contains(seconds, exactly(b))) continue;
        const value *arguments[] = {constant(&self->maker, a), constant(&self->maker, b)};
        self->findings->count = 0;
        const bounds rule = call_primitive(self, &call, tried->name, arguments)->range;
        if (self->findings->count == 0 && !tried->keeps_to(rule, a, b))
            add_finding(found, function, "%s of %s and %s is not %s, as its rule in proofs/machine/primitives.c says",
                        tried->name, describe_bounds(exactly(a)).text, describe_bounds(exactly(b)).text,
                        describe_bounds(rule).text);
    }
}

void check_rules(const program *source, findings *found) {
    static findings overflows;
    static frame outermost;
    static machine bench;
    bench = (machine){.program = source, .findings = &overflows, .pass = "", .frame = &outermost};
    for (size_t i = 0; i < TC_COUNT_OF(primitives); i++) {
        obstack_init(&bench.maker.arena);
        check_rule(&bench, &primitives[i], found);
        obstack_free(&bench.maker.arena, NULL);
    }
}
