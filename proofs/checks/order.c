// Follows the launches of every kind of step, for scratch and spatial indices that are used before they are ready.
#include "kernels/access.h"
#include "proofs/checks/checks.h"

typedef struct walk {
    findings *found;
    const tc_plan *plan;
    bool is_written[TC_ARRAY_COUNT];
    bool is_in_plan[TC_PASS_COUNT];
    int32_t last_round[TC_PASS_COUNT]; // The end of that in which each pass last ran.
} walk;

static void note_pass(void *context, tc_launch launch) { ((walk *)context)->is_in_plan[launch.pass] = true; }

static bool touches(const tc_access *access, int array) {
    return tc_set_has(access->reads, array) || tc_set_has(access->accumulates, array);
}

// A refresher needs only those before it.
static void check_index(const walk *self, tc_launch launch, const tc_spatial_index *index) {
    if (!touches(&tc_accesses[launch.pass], (int)index->array) || !tc_plan_uses(self->plan, index->array)) return;
    for (int i = 0; i < index->count && index->refreshers[i] != launch.pass; i++) {
        const tc_pass_id refresher = index->refreshers[i];
        if ((i == 0 || self->is_in_plan[refresher]) && self->last_round[refresher] != launch.round_end)
            add_finding(self->found, NULL, "pass %s queries the spatial index %s before pass %s has refreshed it",
                        tc_passes[launch.pass].name, tc_arrays[index->array].name, tc_passes[refresher].name);
    }
}

static void check_launch(void *context, tc_launch launch) {
    walk *self = context;
    const tc_access *access = &tc_accesses[launch.pass];
    for (int i = 0; i < TC_SPATIAL_INDICES; i++) check_index(self, launch, &tc_spatial_indices[i]);
    self->last_round[launch.pass] = launch.round_end;
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        if (tc_arrays[array].role != TC_SCRATCH || self->is_written[array]) continue;
        if (touches(access, array) && tc_plan_uses(self->plan, (tc_array_id)array))
            add_finding(self->found, NULL, "pass %s reads the scratch array %s before it is written",
                        tc_passes[launch.pass].name, tc_arrays[array].name);
        self->is_written[array] = tc_set_has(access->writes, array) || tc_set_has(access->makes, array);
    }
}

void check_order(findings *found) {
    tc_plan plan = {.colours = 2, .substeps = 4, .rounds = 2, .line_colours = 2};
    int32_t *const flags[] = {&plan.has_contact, &plan.has_damping, &plan.has_bites,   &plan.has_flow,
                              &plan.has_bonds,   &plan.has_movers,  &plan.has_fabrics, &plan.has_folds,
                              &plan.has_breezes, &plan.has_eyelets, &plan.has_cushions};
    _Static_assert(sizeof plan == (5 + TC_COUNT_OF(flags)) * sizeof(int32_t), "every part of a plan is tried");
    bool is_launched[TC_PASS_COUNT] = {0};
    for (int32_t kind = 0; kind < TC_SOLVER_COUNT << TC_COUNT_OF(flags); kind++) {
        for (size_t i = 0; i < TC_COUNT_OF(flags); i++) *flags[i] = kind >> i & 1;
        plan.solver = kind >> TC_COUNT_OF(flags);
        walk self = {.found = found, .plan = &plan};
        tc_plan_visit(&plan, note_pass, &self);
        tc_plan_visit(&plan, check_launch, &self);
        for (int pass = 0; pass < TC_PASS_COUNT; pass++) is_launched[pass] |= self.is_in_plan[pass];
    }
    for (int pass = 0; pass < TC_PASS_COUNT; pass++)
        if (!is_launched[pass])
            add_finding(found, NULL, "kernels/schedule.c never launches pass %s, so what it reads is never read",
                        tc_passes[pass].name);
}
