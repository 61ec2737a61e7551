#include "tests/everywhere/scenes.h"
#include "tests/support/random_commands.h"

enum { STEPS = 12, TRACED_STEP = 5 };
// These draw only on the commands that there were when their golden hashes were fixed.
enum { PLAIN_SEEDS = 8 };

outcome tissue_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced) {
    scene_run run = {.traces_last_passes = true};
    begin_scene(&run, backend, solver);
    tc_sim *sim = run.sim;
    const tc_command_kind last = seed < PLAIN_SEEDS ? TC_COMMAND_open : TC_COMMAND_release;
    if (last != TC_COMMAND_open) (seed % 2 == 0 ? start_cutting : start_holding)(sim, &seed);
    while (sim->steps < STEPS) {
        apply_random_commands(sim, &seed, last);
        const bool is_bitten = sim->bodies[0]->bites.count > 0 && !(run.outcome.passes >> TC_PASS_bite & 1);
        if (!step_scene(&run, is_traced && (sim->steps == TRACED_STEP || is_bitten))) break;
    }
    return end_scene(&run);
}
