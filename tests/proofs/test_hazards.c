// A step's graph orders every two launches that share an array, and leaves others side by side.
#include "kernels/hazards.h"
#include "tests/support/support.h"

enum { MOST_NODES = 200 };

typedef struct graph {
    size_t count;
    tc_graph_node nodes[MOST_NODES];
    bool follows[MOST_NODES][MOST_NODES];
} graph;

static void add_node(void *context, tc_launch launch) {
    graph *self = context;
    assert_true(self->count < MOST_NODES);
    self->nodes[self->count++].launch = launch;
}

static bool has_hazard(const tc_hazards *hazards, tc_pass_id a, tc_pass_id b) { return hazards->between[a] >> b & 1; }

static void hazards_follow_the_declarations(void **state) {
    (void)state;
    const tc_hazards hazards = tc_find_hazards();
    assert_true(has_hazard(&hazards, TC_PASS_elements, TC_PASS_integrate));
    assert_true(has_hazard(&hazards, TC_PASS_push, TC_PASS_contact));
    assert_true(has_hazard(&hazards, TC_PASS_survey, TC_PASS_survey));
    // The first two only add to the same arrays, and the others share nothing that either changes.
    assert_false(has_hazard(&hazards, TC_PASS_contact, TC_PASS_bite));
    assert_false(has_hazard(&hazards, TC_PASS_elements, TC_PASS_tauten));
}

static void every_hazard_has_a_path_and_no_edge_is_spare(void **state) {
    (void)state;
    static graph step;
    const tc_hazards hazards = tc_find_hazards();
    tc_plan_visit(&(tc_plan){TC_SOLVER_explicit, 0, 4, 2, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1}, add_node, &step);
    tc_link_nodes(&hazards, step.nodes, step.count);
    int unordered = 0;
    for (size_t late = 0; late < step.count; late++) {
        const tc_graph_node *node = &step.nodes[late];
        for (int32_t i = 0; i < node->wait_count; i++)
            for (size_t early = 0; early < late; early++)
                step.follows[late][early] |= step.follows[node->waits[i]][early];
        for (int32_t i = 0; i < node->wait_count; i++) {
            assert_false(step.follows[late][node->waits[i]]);
            step.follows[late][node->waits[i]] = true;
        }
        for (size_t early = 0; early < late; early++) {
            assert_true(step.follows[late][early] ||
                        !has_hazard(&hazards, node->launch.pass, step.nodes[early].launch.pass));
            unordered += !step.follows[late][early];
        }
    }
    assert_true(unordered > (int)step.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hazards_follow_the_declarations),
                                       cmocka_unit_test(every_hazard_has_a_path_and_no_edge_is_spare)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
