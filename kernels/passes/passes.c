// Compiled once for each lane layer. The build names the table in TC_PASS_TABLE.
#include "kernels/passes/all.h"

#define DEFINE(name, domain, shows) \
    static void run_##name(const tc_scene *scene, tc_launch launch, tc_span span) { pass_##name(scene, launch, span); }
TC_PASSES(DEFINE)

#define LIST(name, domain, shows) run_##name,
tc_pass_function *const TC_PASS_TABLE[TC_PASS_COUNT] = {TC_PASSES(LIST)};
