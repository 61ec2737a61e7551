#include "kernels/schedule.h"

#define DESCRIBE(name, domain, writes) {#name, domain, writes},
const tc_pass_info tc_passes[TC_PASS_COUNT] = {TC_PASSES(DESCRIBE)};

void tc_plan_visit(const tc_plan *plan, tc_launch_visitor *visit, void *context) {
    int32_t substep = 0, round_end = 0;
#define RUN(name) visit(context, (tc_launch){TC_PASS_##name, substep, round_end})
    for (int64_t round = 1; round <= plan->rounds; round++) {
        const int32_t round_start = substep;
        round_end = (int32_t)(round * plan->substeps / plan->rounds);
        RUN(pose);
        RUN(hold);
        if (plan->has_contact) RUN(near);
        if (plan->has_damping) {
            RUN(moments);
            RUN(rigid);
        }
        RUN(damp);
        for (; substep < round_end; substep++) {
            RUN(elements);
            RUN(integrate);
            if (!plan->has_contact && !plan->has_bites) continue;
            if (substep != round_start) RUN(pose);
            if (plan->has_contact) RUN(contact);
            if (plan->has_bites) RUN(bite);
            RUN(push);
        }
    }
    RUN(pose);
    RUN(hold);
    if (plan->has_flow) RUN(flow);
    RUN(survey);
#undef RUN
}
