#include "cli/bench/cutting.h"

#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "kernels/cpu/pool.h"
#include "kernels/error.h"

enum { CUT, WHOLE, INCISIONS = 50, SETTLING_STEPS = 4 };

typedef struct twins {
    tc_world *worlds[2];
    tc_tissue tissues[2];
    tc_tissue_stats block;
} twins;

static tc_status make_twins(const bench_case *which, twins *pair, tc_error *error) {
    for (int i = 0; i < 2; i++) {
        TC_TRY(bench_open_world(which->backend, which->threads, &pair->worlds[i], error));
        TC_TRY(bench_build_scene(pair->worlds[i], which->scene, &pair->tissues[i], error));
        // Contact between the walls has a benchmark of its own.
        TC_TRY(tc_tissue_set_contact(pair->worlds[i], pair->tissues[i], &(tc_tissue_contact){.passes_itself = true},
                                     error));
        TC_TRY(tc_tissue_get_stats(pair->worlds[i], pair->tissues[i], &pair->block, error));
        TC_TRY(tc_step(pair->worlds[i], error));
    }
    return TC_OK;
}

static tc_status step_twins(const twins *pair, double seconds[2], tc_error *error) {
    for (int i = 0; i < 2; i++) {
        const double before = tc_world_get_stats(pair->worlds[i]).seconds;
        TC_TRY(tc_step(pair->worlds[i], error));
        seconds[i] = tc_world_get_stats(pair->worlds[i]).seconds - before;
    }
    return TC_OK;
}

// A leaning blade goes across the rows of voxels, which is the dearest way.
static tc_status time_stroke(const twins *pair, int steps, bench_stroke_cost *cost, tc_error *error) {
    const tc_vec min = pair->block.min, max = pair->block.max;
    const double margin = max.y / 20; // For its bulge.
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.edge[0] = (tc_vec){-0.004, -0.01, 0};
    blade.edge[1] = (tc_vec){0.008, max.y + 0.01, 0};
    blade.at.z = min.z - margin;
    tc_move_def move = tc_default_move_def();
    move.by.z = max.z - min.z + 2 * margin;
    move.time = steps / 60.0;
    move.wait = false;
    tc_tool knife;
    TC_TRY(tc_scalpel_create(pair->worlds[CUT], &blade, &knife, error));
    TC_TRY(tc_tool_move(pair->worlds[CUT], knife, &move, error));
    double totals[2] = {0}, longest = 0, seconds[2];
    tc_tissue_stats stats = pair->block;
    int cutting_steps = 0;
    for (int step = 0; step < steps; step++) {
        const int32_t before = stats.broken_edges;
        TC_TRY(step_twins(pair, seconds, error));
        TC_TRY(tc_tissue_get_stats(pair->worlds[CUT], pair->tissues[CUT], &stats, error));
        if (stats.broken_edges == before) continue;
        for (int i = 0; i < 2; i++) totals[i] += seconds[i];
        longest = fmax(longest, seconds[CUT]);
        cutting_steps++;
    }
    *cost = (bench_stroke_cost){totals[CUT] / totals[WHOLE], longest * cutting_steps / totals[WHOLE]};
    return stats.pieces == 2 ? TC_OK : TC_REFUSE(error, "the timed stroke left %d pieces, not two", stats.pieces);
}

// From 30 to 60 mm long and 10 to 30 deep, at any heading, and leaning up to 20°.
static tc_status incise(const twins *pair, int number, tc_error *error) {
    const double heading = 2 * M_PI * bench_scatter(number, 0.618034),
                 length = 0.03 + 0.03 * bench_scatter(number, 0.414214);
    tc_move_def move = tc_default_move_def();
    move.by = (tc_vec){length * cos(heading), 0, length * sin(heading)};
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.edge[0].y = -0.01 - 0.02 * bench_scatter(number, 0.732051);
    blade.edge[1].y = 0.01;
    blade.at = (tc_vec){0.08 * bench_scatter(number, 0.754878) - 0.04 - move.by.x / 2, pair->block.max.y,
                        0.08 * bench_scatter(number, 0.569840) - 0.04 - move.by.z / 2};
    blade.rotation = tc_rotation_of((tc_turn){move.by, 40 * bench_scatter(number, 0.236068) - 20});
    tc_tool knife;
    TC_TRY(tc_scalpel_create(pair->worlds[CUT], &blade, &knife, error));
    TC_TRY(tc_tool_move(pair->worlds[CUT], knife, &move, error));
    return tc_tool_set_cutting(pair->worlds[CUT], knife, false, error);
}

static tc_status time_picture(tc_world *world, double *seconds, tc_error *error) {
    char path[PATH_MAX];
    TC_TRY(bench_temporary_file(path, error));
    tc_view view = tc_default_view();
    view.instruments = false;
    const int64_t start = tc_nanoseconds();
    const tc_status status = tc_save_picture(world, path, &view, error);
    *seconds = bench_seconds_since(start);
    unlink(path);
    return status;
}

static tc_status time_scars(const twins *pair, int steps, bench_scar_cost *cost, tc_error *error) {
    for (int number = 1; number <= INCISIONS; number++) TC_TRY(incise(pair, number, error));
    double quickest[2] = {INFINITY, INFINITY}, seconds[2];
    tc_tissue_stats stats[2];
    for (int step = 0; step < SETTLING_STEPS + steps; step++) {
        TC_TRY(step_twins(pair, seconds, error));
        for (int i = 0; step >= SETTLING_STEPS && i < 2; i++) {
            TC_TRY(tc_tissue_get_stats(pair->worlds[i], pair->tissues[i], &stats[i], error));
            quickest[i] =
                fmin(quickest[i], seconds[i] / tc_world_get_stats(pair->worlds[i]).substeps / stats[i].voxels);
            if (i == CUT) cost->voxels = stats[i].voxels;
        }
    }
    cost->copy = quickest[CUT] / quickest[WHOLE];
    return time_picture(pair->worlds[CUT], &cost->picture_seconds, error);
}

static tc_status release(const twins *pair, tc_status status) {
    for (int i = 0; i < 2; i++) tc_world_destroy(pair->worlds[i]);
    return status;
}

tc_status bench_stroke(const bench_case *which, int steps, bench_stroke_cost *cost, tc_error *error) {
    twins pair = {0};
    const tc_status status = make_twins(which, &pair, error);
    return release(&pair, status == TC_OK ? time_stroke(&pair, steps, cost, error) : status);
}

tc_status bench_scars(const bench_case *which, int steps, bench_scar_cost *cost, tc_error *error) {
    twins pair = {0};
    const tc_status status = make_twins(which, &pair, error);
    return release(&pair, status == TC_OK ? time_scars(&pair, steps, cost, error) : status);
}
