#include "golden/random_commands.h"
#include "golden/scenes.h"

enum { STEPS = 12, TRACED_STEP = 5 };
// These draw only on the commands that there were when their golden hashes were fixed.
enum { PLAIN_SEEDS = 8 };

tc_status golden_tissue_scene(golden_run *run, tc_error *error) {
    tc_sim *sim = run->sim;
    run->traces_last_passes = true;
    const tc_command_kind last = run->seed < PLAIN_SEEDS ? TC_COMMAND_open : TC_COMMAND_release;
    if (last != TC_COMMAND_open)
        TC_TRY((run->seed % 2 == 0 ? golden_start_cutting : golden_start_holding)(sim, &run->seed, error));
    while (sim->steps < STEPS && !run->is_torn) {
        TC_TRY(golden_apply_commands(sim, &run->seed, last, error));
        const bool is_bitten = sim->bodies[0]->bites.count > 0 && !(run->outcome.passes >> TC_PASS_bite & 1);
        TC_TRY(golden_step(run, sim->steps == TRACED_STEP || is_bitten, error));
    }
    return TC_OK;
}
