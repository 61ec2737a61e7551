#include "cli/bench/scoring.h"

#include <math.h>
#include <unistd.h>

#include "analysis/grades/cohort.h"
#include "cli/bench/procedure.h"
#include "cli/cli.h"
#include "formats/draft.h"
#include "formats/file.h"
#include "kernels/cpu/pool.h"

enum { COPIES = 20, ROUNDS = 5, THOUSAND = 1000, LARGEST_FILE = 1 << 30 };

static const char rubric[] =
    "{\"items\": [{\"metric\": \"sparc\", \"min\": -5}, {\"metric\": \"line_distance\", \"max\": 0.002}]}";

static tc_status set_scene(tc_world *world, tc_tool hands[2], tc_error *error) {
    tc_tissue_def pad = tc_default_tissue_def();
    pad.size = (tc_vec){0.06, 0.012, 0.036};
    pad.at.y = -0.006;
    pad.resolution = 10;
    tc_tissue tissue;
    tc_tool pin;
    TC_TRY(tc_tissue_create(world, &pad, &tissue, error));
    TC_TRY(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.012, 1}, NULL, &pin, error));
    tc_scalpel_def knife = tc_default_scalpel_def();
    knife.edge[0] = (tc_vec){0, 0, 0};
    knife.edge[1] = (tc_vec){0, 0.02, 0};
    TC_TRY(tc_scalpel_create(world, &knife, &hands[0], error));
    tc_probe_def finger = tc_default_probe_def();
    finger.shape.radius = 0.008;
    finger.shape.at = (tc_vec){0, 0.009, -0.01};
    TC_TRY(tc_probe_create(world, &finger, &hands[1], error));
    tc_task_def task = tc_default_task_def();
    task.line = (tc_polyline){(const tc_vec[]){{-0.02, 0, 0.008}, {0.02, 0, 0.008}}, 2};
    return tc_task_set(world, &task, error);
}

static tc_status operate(tc_world *world, int steps, tc_error *error) {
    tc_tool hands[2];
    TC_TRY(set_scene(world, hands, error));
    tc_move_def move = tc_default_move_def();
    move.has_to = true;
    for (int step = 0; step < steps; step++) {
        if (!cli_track_progress(NULL, step, steps)) return TC_STOP(error);
        const double time = step / 60.0, tremor = 1e-4 * sin(55 * time);
        const tc_vec places[] = {{0.02 * sin(time), -0.005 * cos(time), 0.008 + tremor},
                                 {0.015 * sin(0.7 * time), 0.008 + 0.001 * cos(3 * time), tremor - 0.01}};
        for (int hand = 0; hand < 2; hand++) {
            move.to = places[hand];
            move.turn = (tc_turn){{0, 1, 0}, 0.1 * cos(time)};
            move.wait = hand == 1;
            TC_TRY(tc_tool_move(world, hands[hand], &move, error));
        }
    }
    return tc_world_finish(world, TC_COMPLETED, error);
}

static tc_status write_bytes(char path[PATH_MAX], const void *bytes, size_t size, tc_error *error) {
    TC_TRY(bench_temporary_file(path, error));
    return tc_write_file(path, true, bytes, size, error);
}

typedef struct files {
    char rubric[PATH_MAX], recordings[COPIES][PATH_MAX];
} files;

static tc_status time_cohort(const bench_case *which, files *self, int count, double *seconds, tc_error *error) {
    char *paths[COPIES];
    for (int i = 0; i < count; i++) paths[i] = self->recordings[i];
    const tc_cohort_def def = {paths, count, self->rubric, .threads = which->threads, .on_result = cli_track_progress};
    tc_cohort cohort;
    const int64_t start = tc_nanoseconds();
    tc_status status = tc_grade_cohort(&def, &cohort, error);
    *seconds = bench_seconds_since(start);
    TC_EACH(const tc_result, result, cohort.results) {
        if (status == TC_OK && (!result->rubric || isnan(result->grade.verdicts[1].reading.value)))
            status = TC_FAIL(error, TC_DAMAGED, "the benchmark's attempt was not graded: %s", result->failure.message);
    }
    tc_cohort_free(&cohort);
    return status;
}

static tc_status time_attempt(const bench_case *which, files *self, int steps, double *seconds, tc_error *error) {
    unlink(self->recordings[0]);
    bench_case recorded = *which;
    recorded.threads = 1;
    tc_world *world = NULL;
    tc_status status = bench_open_recorded(&recorded, self->recordings[0], &world, error);
    if (status == TC_OK) status = operate(world, steps, error);
    tc_world_destroy(world);
    *seconds = INFINITY;
    for (int round = 0; round < ROUNDS && status == TC_OK; round++) {
        double once;
        status = time_cohort(which, self, 1, &once, error);
        *seconds = fmin(*seconds, once);
    }
    return status;
}

static tc_status copy_recording(files *self, tc_error *error) {
    tc_file file;
    tc_status status = tc_read_file(self->recordings[0], LARGEST_FILE, &file, error);
    for (int i = 1; i < COPIES && status == TC_OK; i++)
        status = write_bytes(self->recordings[i], file.bytes, file.size, error);
    free(file.block);
    return status;
}

static tc_status measure(const bench_case *which, files *self, int steps, int attempts, bench_scoring_cost *cost,
                         tc_error *error) {
    double tenth, whole, total = 0;
    TC_TRY(write_bytes(self->rubric, rubric, sizeof rubric - 1, error));
    TC_TRY(time_attempt(which, self, steps / 10, &tenth, error));
    TC_TRY(time_attempt(which, self, steps, &whole, error));
    TC_TRY(copy_recording(self, error));
    for (int done = 0; done < attempts; done += COPIES) {
        double seconds;
        TC_TRY(time_cohort(which, self, (int)tc_min(COPIES, attempts - done), &seconds, error));
        total += seconds;
    }
    const double scale = (double)BENCH_TEN_MINUTES / steps;
    *cost = (bench_scoring_cost){whole * scale, whole / tenth, total * scale * THOUSAND / attempts};
    return TC_OK;
}

tc_status bench_scoring(const bench_case *which, int steps, int attempts, bench_scoring_cost *cost, tc_error *error) {
    files self = {0};
    const tc_status status = measure(which, &self, steps, attempts, cost, error);
    unlink(self.rubric);
    for (int i = 0; i < COPIES; i++) unlink(self.recordings[i]);
    return status;
}
