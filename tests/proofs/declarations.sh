#!/usr/bin/env bash
# The build refuses an access that is not declared, and an order of passes that uses an array before it is ready.
# shellcheck source=tests/proofs/planting.sh
source "$SOURCE/tests/proofs/planting.sh"
export TROCAR_PROVE=survey,bite

plant kernels/passes/survey.h '    tc_body_report *report =' '    scene->near[0] = scene->mass[0] > 0;
    tc_atomic_add(&scene->push[0][0], 1);
    tc_body_report *report ='
plant kernels/passes/bite.h 'tc_atomic_raise(&scene->pushed[slot / TC_TILE]);' 'scene->pushed[slot / TC_TILE] = 1;'
refused 'pass survey reads mass, which' 'pass survey writes near, which' 'pass survey accumulates push, which' \
    'pass bite writes pushed, which' 'declares that pass bite accumulates pushed, and it never does'

plant kernels/passes/survey.h 'tc_atomic_max(&report->speed_squared,' 'tc_atomic_add(&report->speed_squared, 1);
    tc_atomic_max(&report->speed_squared,'
refused 'reports.speed_squared is accumulated in two ways'

plant kernels/schedule.c '    RUN(damp);' ''
plant kernels/schedule.c 'RUN(bin);' 'if (substep == 0) RUN(bin);'
plant kernels/schedule.c 'if (plan->has_contact) RUN(near);' 'if (plan->has_contact && substep == 0) RUN(near);'
plant kernels/schedule.c 'RUN(give);' ''
refused 'never launches pass give' 'pass elements reads the scratch array sample before it is written' \
    'pass scout queries the spatial index bins before pass bin has refreshed it' \
    'pass contact queries the spatial index near before pass near has refreshed it'

# It is declared truly, so only the rule about what is read can refuse it.
plant kernels/scene.h '    ONE(near, ' '    ONE(idle, int32_t, TC_POINTS, TC_SCRATCH) ONE(near, '
plant kernels/passes/survey.h '    tc_body_report *report =' '    scene->idle[0] = 1;
    tc_body_report *report ='
plant kernels/access.c '[TC_PASS_survey] = {' '[TC_PASS_survey] = {WRITES(idle), '
plant kernels/scene.h 'TC_POINTS, TC_STATE, TC_TOUCHES' 'TC_POINTS, TC_STRUCTURE, TC_TOUCHES'
refused 'idle is written and never read' 'pass contact changes touch, which is not state'
