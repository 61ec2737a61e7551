#include "engine/solvers/solver.h"

#include <string.h>

#define LIST(name) &tc_##name##_solver,
static const tc_solver *const solvers[TC_SOLVER_COUNT] = {TC_SOLVERS(LIST)};

const tc_solver *tc_solver_of(const tc_configure_command *settings) { return solvers[settings->solver]; }

#define QUOTE(name) " or \"" #name "\""
tc_status tc_find_solver(const char *name, int64_t *id, tc_error *error) {
    for (*id = 0; name && *id < TC_SOLVER_COUNT; ++*id)
        if (strcmp(name, solvers[*id]->name) == 0) return TC_OK;
    return TC_REFUSE(error, "solver must be %s", &TC_SOLVERS(QUOTE)[strlen(" or ")]);
}
