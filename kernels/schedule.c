#include "kernels/schedule.h"

#define DESCRIBE(name, domain, shows) {#name, domain, shows},
const tc_pass_info tc_passes[TC_PASS_COUNT] = {TC_PASSES(DESCRIBE)};

#define RUN(name) visit(context, (tc_launch){TC_PASS_##name, substep, round_end, 0})

static void find_forces(const tc_plan *plan, int32_t substep, int32_t round_end, tc_launch_visitor *visit,
                        void *context) {
    switch (plan->solver) {
    case TC_SOLVER_explicit:
        RUN(elements);
        break;
    case TC_SOLVER_xpbd:
        RUN(predict);
        for (int32_t colour = 0; colour < plan->colours; colour++)
            visit(context, (tc_launch){TC_PASS_project, substep, round_end, colour});
        break;
    }
}

static void open_fabrics(const tc_plan *plan, int32_t substep, int32_t round_end, tc_launch_visitor *visit,
                         void *context) {
    if (substep == 0) RUN(rouse);
    RUN(empty);
    RUN(bound);
    RUN(bin);
    if (plan->has_cushions) RUN(shelve);
    if (plan->has_eyelets) RUN(lodge);
    RUN(scout);
    if (plan->has_breezes) RUN(blow);
}

static void move_fabrics(const tc_plan *plan, int32_t substep, int32_t round_end, tc_launch_visitor *visit,
                         void *context) {
    if (plan->has_folds) RUN(fold);
    RUN(drift);
    for (int32_t colour = 0; colour < plan->line_colours; colour++)
        visit(context, (tc_launch){TC_PASS_tauten, substep, round_end, colour});
    RUN(graze);
    if (plan->has_eyelets) RUN(slide);
    RUN(settle);
    if (plan->has_eyelets || plan->has_cushions) RUN(push);
}

static void open_round(const tc_plan *plan, int32_t substep, int32_t round_end, tc_launch_visitor *visit,
                       void *context) {
    RUN(pose);
    RUN(hold);
    if (plan->has_contact) RUN(near);
    if (plan->has_bonds || plan->has_cushions) RUN(frame);
    if (plan->has_bonds) {
        RUN(pair);
        RUN(weigh);
    }
    if (plan->has_movers) RUN(brace);
    if (plan->has_fabrics) open_fabrics(plan, substep, round_end, visit, context);
    if (plan->has_damping) {
        RUN(moments);
        RUN(rigid);
    }
    RUN(damp);
}

// Bonds, colliders and fabrics each take a node's whole mass as theirs to share out, so one set acts after the other.
void tc_plan_visit(const tc_plan *plan, tc_launch_visitor *visit, void *context) {
    const bool has_pushes = plan->has_contact || plan->has_bites;
    int32_t substep = 0, round_end = 0;
    for (int64_t round = 1; round <= plan->rounds; round++) {
        const int32_t round_start = substep;
        round_end = (int32_t)(round * plan->substeps / plan->rounds);
        open_round(plan, substep, round_end, visit, context);
        for (; substep < round_end; substep++) {
            find_forces(plan, substep, round_end, visit, context);
            RUN(integrate);
            if (substep != round_start && (has_pushes || plan->has_bonds || plan->has_movers || plan->has_fabrics))
                RUN(pose);
            if (plan->has_bonds) {
                RUN(press);
                RUN(give);
            }
            if (plan->has_contact) RUN(contact);
            if (plan->has_bites) RUN(bite);
            if (has_pushes) RUN(push);
            if (plan->has_fabrics) move_fabrics(plan, substep, round_end, visit, context);
            if (plan->has_movers) RUN(carry);
        }
    }
    RUN(pose);
    RUN(hold);
    if (plan->has_bonds) RUN(pair);
    if (plan->has_flow) RUN(flow);
    RUN(survey);
}
