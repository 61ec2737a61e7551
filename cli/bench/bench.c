// Every figure is from this one run: the cases take turns, round after round, and each keeps its quickest.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/bench/baseline/baseline.h"
#include "cli/bench/contact.h"
#include "cli/bench/cutting.h"
#include "cli/bench/fabrics.h"
#include "cli/bench/importing.h"
#include "cli/bench/procedure.h"
#include "cli/bench/scoring.h"
#include "cli/bench/serving.h"
#include "cli/bench/shapes.h"
#include "cli/bench/solvers.h"
#include "cli/cli.h"

enum {
    SCALAR,
    ONE_THREAD,
    THREADED,
    CROWDED_ONE,
    CROWDED_THREADED,
    LARGE,
    LIVER,
    FIXED_CASES,
    MAX_CASES = 16,
    ROUNDS = 5
};

static const double reference_sag = 0.9197e-3, sag_tolerance = 0.02;

typedef struct suite {
    const cli_options *options;
    bench_case cases[MAX_CASES];
    bench_result results[MAX_CASES];
    int count;
    bench_shape_cost shapes[BENCH_SHAPES];
    bench_stroke_cost strokes[2]; // On the block and on the large one.
    bench_scar_cost scars;
    bench_xpbd_cost xpbd;
    bench_contact_cost contact;
    bench_fabric_cost fabrics;
    bench_procedure_cost procedure;
    bench_import_cost import;
    bench_scoring_cost scoring;
    bench_serving_cost serving;
    bool is_consistent; // Every run of the block with one solver had one hash.
    cJSON *targets;
} suite;

static const char *const scene_names[] = {
    [BENCH_BLOCK] = "block", [BENCH_LARGE_BLOCK] = "large block", [BENCH_LIVER] = "pressed liver"};

static tc_status plan_cases(suite *self, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.backend = self->options->backend;
    tc_world *world;
    TC_TRY(tc_world_create(&def, &world, error));
    const char *best = tc_world_get_stats(world).backend;
    tc_world_destroy(world);
    const int threads = self->options->threads > 0 ? self->options->threads : 2;
    self->cases[SCALAR] = (bench_case){BENCH_BLOCK, "scalar", 1, false};
    self->cases[ONE_THREAD] = (bench_case){BENCH_BLOCK, best, 1, false};
    self->cases[THREADED] = (bench_case){BENCH_BLOCK, best, threads, false};
    self->cases[CROWDED_ONE] = (bench_case){BENCH_BLOCK, best, 1, true};
    self->cases[CROWDED_THREADED] = (bench_case){BENCH_BLOCK, best, threads, true};
    self->cases[LARGE] = (bench_case){BENCH_LARGE_BLOCK, best, 1, false};
    self->cases[LIVER] = (bench_case){BENCH_LIVER, best, threads, false};
    self->count = FIXED_CASES;
    for (int i = 0; i < tc_backend_count(); i++) {
        const char *name = tc_backend_name(i);
        if (tc_backend_obstacle(i) || strcmp(name, best) == 0 || strcmp(name, "scalar") == 0 ||
            strcmp(name, "double") == 0)
            continue;
        self->cases[self->count++] = (bench_case){BENCH_BLOCK, name, 1, false};
    }
    return TC_OK;
}

static tc_status measure(suite *self, tc_error *error) {
    const int rounds = self->options->quick ? 1 : ROUNDS;
    self->is_consistent = true;
    for (int turn = 0; turn < rounds * self->count; turn++) {
        const int i = turn % self->count;
        if (!cli_track_progress(NULL, turn, (int64_t)rounds * self->count))
            return TC_FAIL(error, TC_STOPPED, "interrupted");
        bench_result result;
        TC_TRY(bench_run_case(&self->cases[i], &result, error));
        if (turn > 0 && self->cases[i].scene == BENCH_BLOCK)
            self->is_consistent &= result.hash == self->results[SCALAR].hash;
        if (turn < self->count || result.step_seconds < self->results[i].step_seconds) self->results[i] = result;
    }
    TC_TRY(bench_xpbd(self->cases[ONE_THREAD].backend, self->options->quick ? 1 : 2 * ROUNDS, &self->xpbd, error));
    self->is_consistent &= self->xpbd.is_consistent;
    bench_case block = self->cases[THREADED], large = block;
    large.scene = BENCH_LARGE_BLOCK;
    TC_TRY(bench_stroke(&block, 30, &self->strokes[0], error));
    TC_TRY(bench_stroke(&large, self->options->quick ? 6 : 30, &self->strokes[1], error));
    TC_TRY(bench_scars(&block, self->options->quick ? 3 : 30, &self->scars, error));
    TC_TRY(bench_contact(&block, self->options->quick ? 2 : 30, &self->contact, error));
    TC_TRY(bench_fabrics(&block, self->options->quick ? 2 : 60, &self->fabrics, error));
    const int steps = cli_own(self->options, "long") ? BENCH_TEN_MINUTES : self->options->quick ? 200 : 2000;
    TC_TRY(bench_procedure(&block, steps, &self->procedure, error));
    const int rows = BENCH_MILLION_ROWS / (self->options->quick ? 50 : 1);
    TC_TRY(bench_import(rows, self->options->quick ? 1 : 3, &self->import, error));
    TC_TRY(bench_scoring(&block, BENCH_TEN_MINUTES / (self->options->quick ? 20 : 1),
                         cli_own(self->options, "long") ? 1000 : 40, &self->scoring, error));
    TC_TRY(bench_serving(&block, self->options->quick ? 0.3 : 4, &self->serving, error));
    for (bench_shape shape = 0; shape < BENCH_SHAPES; shape++)
        TC_TRY(bench_time_shape(shape, &self->shapes[shape], error));
    return TC_OK;
}

static void report_cases(const suite *self, cJSON *list) {
    if (!self->options->json)
        printf("%-14s %-7s %7s %5s %7s %8s %9s %21s\n", "scene", "backend", "threads", "cores", "voxels", "substeps",
               "ms a step", "ns a voxel-substep");
    for (int i = 0; i < self->count; i++) {
        const bench_case *which = &self->cases[i];
        const bench_result *result = &self->results[i];
        cJSON *entry = cli_append_object(list);
        cJSON_AddStringToObject(entry, "scene", scene_names[which->scene]);
        cJSON_AddStringToObject(entry, "backend", which->backend);
        cli_add_number(entry, "threads", which->threads);
        cJSON_AddBoolToObject(entry, "busy_cores", which->is_crowded);
        cli_add_number(entry, "voxels", result->voxels);
        cli_add_number(entry, "substeps", result->substeps);
        cli_add_number(entry, "step_seconds", result->step_seconds);
        cli_add_number(entry, "voxel_substep_seconds", result->voxel_substep_seconds);
        cli_add_number(entry, "bytes_per_voxel", result->bytes_per_voxel);
        cli_add_hash(entry, "hash", result->hash);
        if (!self->options->json)
            printf("%-14s %-7s %7d %5s %7d %8d %9.2f %21.2f\n", scene_names[which->scene], which->backend,
                   which->threads, which->is_crowded ? "busy" : "idle", result->voxels, result->substeps,
                   result->step_seconds * 1e3, result->voxel_substep_seconds * 1e9);
    }
}

static void report_blueprints(const suite *self, cJSON *list) {
    static const char *const names[] = {
        [BENCH_BODY] = "body", [BENCH_HOLED_BODY] = "body with holes", [BENCH_FIELD] = "distance field"};
    if (!self->options->json) printf("%-16s %9s %19s %7s\n", "shape", "ms afresh", "ms from a blueprint", "its kB");
    for (bench_shape shape = 0; shape < BENCH_SHAPES; shape++) {
        const bench_shape_cost *cost = &self->shapes[shape];
        cJSON *entry = cli_append_object(list);
        cJSON_AddStringToObject(entry, "shape", names[shape]);
        cli_add_number(entry, "seconds", cost->seconds);
        cli_add_number(entry, "blueprint_seconds", cost->blueprint_seconds);
        cli_add_number(entry, "blueprint_bytes", cost->blueprint_bytes);
        if (!self->options->json)
            printf("%-16s %9.0f %19.0f %7.0f\n", names[shape], cost->seconds * 1e3, cost->blueprint_seconds * 1e3,
                   cost->blueprint_bytes / 1e3);
    }
}

typedef enum bound { AT_LEAST, AT_MOST } bound;

static void report_target(const suite *self, const char *key, const char *label, double value, bound side,
                          double target) {
    const bool is_met = side == AT_LEAST ? value >= target : value <= target;
    cJSON *entry = cJSON_AddObjectToObject(self->targets, key);
    cli_add_number(entry, "value", value);
    cli_add_number(entry, side == AT_LEAST ? "at_least" : "at_most", target);
    cJSON_AddBoolToObject(entry, "met", is_met);
    if (!self->options->json)
        printf("%-52s %8.3g  %-8s %-5g %s\n", label, value, side == AT_LEAST ? "at least" : "at most", target,
               is_met ? "met" : "MISSED");
}

static void report_targets(const suite *self) {
    const bench_result *r = self->results;
    report_target(self, "simd_speedup", "Speed against scalar, one thread",
                  r[SCALAR].step_seconds / r[ONE_THREAD].step_seconds, AT_LEAST, 5);
    report_target(self, "xpbd_simd_speedup", "The same for XPBD", self->xpbd.scalar_seconds / self->xpbd.seconds,
                  AT_LEAST, 4);
    report_target(self, "thread_speedup", "Speed of threads against one",
                  r[ONE_THREAD].step_seconds / r[THREADED].step_seconds, AT_LEAST, 1.7);
    report_target(self, "busy_thread_speedup", "The same, with every core busy",
                  r[CROWDED_ONE].step_seconds / r[CROWDED_THREADED].step_seconds, AT_LEAST, 1);
    report_target(self, "real_time_factor", "The block against real time, 60 steps a second",
                  1 / (60 * r[THREADED].step_seconds), AT_LEAST, 1);
    report_target(self, "recording_share", "Share of a step spent hashing and recording", r[THREADED].recording_share,
                  AT_MOST, 0.05);
    report_target(self, "bytes_per_voxel", "Bytes a voxel", r[THREADED].bytes_per_voxel, AT_MOST, 400);
    report_target(self, "large_slowdown", "Time a voxel-substep at ten times the voxels",
                  r[LARGE].voxel_substep_seconds / r[ONE_THREAD].voxel_substep_seconds, AT_MOST, 1.5);
    report_target(self, "voxelise_seconds", "Seconds to voxelise 1M triangles at resolution 64",
                  self->shapes[BENCH_BODY].seconds, AT_MOST, 3);
    report_target(self, "voxelise_holed_seconds", "The same, with 1,000 holes", self->shapes[BENCH_HOLED_BODY].seconds,
                  AT_MOST, 3);
    report_target(self, "cutting_step", "A step that cuts against one that does not", self->strokes[0].mean, AT_MOST,
                  1.3);
    report_target(self, "large_cutting_step", "The same at ten times the voxels", self->strokes[1].mean, AT_MOST, 1.3);
    report_target(self, "copy_cost", "A voxel copy after 50 cuts against an uncut voxel", self->scars.copy, AT_MOST,
                  1.5);
    report_target(self, "picture_seconds", "Seconds to draw that block at 1280 x 720", self->scars.picture_seconds,
                  AT_MOST, 1);
    report_target(self, "contact_substep", "A substep with contact against one without", self->contact.substep, AT_MOST,
                  1.5);
    report_target(self, "contact_bodies", "Time with ten times the bodies in contact", self->contact.bodies, AT_MOST,
                  12);
    report_target(self, "contact_area", "Time with ten times the surface in contact", self->contact.area, AT_MOST, 12);
    report_target(self, "field_seconds", "Seconds for a distance field of 50,000 triangles",
                  self->shapes[BENCH_FIELD].seconds, AT_MOST, 1);
    report_target(self, "sheet_real_time_factor", "A 64 x 64 sheet over a ball, against real time",
                  1 / (60 * self->fabrics.step_seconds), AT_LEAST, 1);
    report_target(self, "sheet_growth", "Time with ten times the particles", self->fabrics.growth, AT_MOST, 12);
}

static void report_grading(const suite *self) {
    report_target(self, "score_seconds", "Seconds to score a ten-minute attempt", self->scoring.seconds, AT_MOST, 0.1);
    report_target(self, "score_growth", "Time with ten times the steps", self->scoring.growth, AT_MOST, 12);
    report_target(self, "cohort_seconds",
                  cli_own(self->options, "long") ? "Seconds for a thousand of them"
                                                 : "Seconds for a thousand of them, scaled from 40",
                  self->scoring.cohort_seconds, AT_MOST, 60);
    report_target(self, "import_seconds", "Seconds to import a million rows of motion", self->import.seconds, AT_MOST,
                  5);
    report_target(self, "import_growth", "Time with ten times the rows", self->import.growth, AT_MOST, 12);
}

static void report_serving(const suite *self) {
    const bench_serving_cost *cost = &self->serving;
    if (isnan(cost->latency)) return;
    report_target(self, "studio_latency", "Seconds from an input to its frame, for 95% of them", cost->latency, AT_MOST,
                  0.05);
    report_target(self, "studio_frames", "Frames a second from the studio", cost->frames, AT_LEAST, 30);
    report_target(self, "studio_cutting_frames", "The same, while a scalpel cuts", cost->cutting_frames, AT_LEAST, 30);
    report_target(self, "studio_slowdown", "A step while serving against one with no frames", cost->slowdown, AT_MOST,
                  1.15);
}

static void report_procedure(const suite *self) {
    const bench_procedure_cost *cost = &self->procedure;
    report_target(self, "procedure_megabytes",
                  cost->steps == BENCH_TEN_MINUTES ? "Megabytes for a ten-minute procedure"
                                                   : "Megabytes for ten minutes, scaled from a shorter run",
                  cost->bytes / 1e6, AT_MOST, 150);
    report_target(self, "seek_seconds", "Seconds to reach its furthest step from a checkpoint", cost->seek_seconds,
                  AT_MOST, 5);
    report_target(self, "memory_growth", "Memory at its end against two fifths of the way", cost->memory_growth,
                  AT_MOST, 1.05);
    report_target(self, "checkpoint_share", "Time that checkpoints add to it", cost->checkpoint_share, AT_MOST, 0.03);
}

// `passed` is about its results, and not its speeds.
static tc_status measure_speeds(const cli_options *options, cJSON *result, bool *passed, tc_error *error) {
    suite self = {.options = options};
    TC_TRY(plan_cases(&self, error));
    TC_TRY(measure(&self, error));
    cli_clear_progress();
    if (!options->json) putchar('\n');
    report_cases(&self, cJSON_AddArrayToObject(result, "cases"));
    if (!options->json) putchar('\n');
    report_blueprints(&self, cJSON_AddArrayToObject(result, "blueprints"));
    if (!options->json) putchar('\n');
    self.targets = cJSON_AddObjectToObject(result, "targets");
    report_targets(&self);
    report_procedure(&self);
    report_grading(&self);
    report_serving(&self);

    const double sag = self.results[THREADED].sag, sag_error = fabs(sag / reference_sag - 1);
    cli_add_number(result, "sag", sag);
    cli_add_number(result, "procedure_steps", self.procedure.steps);
    cli_add_number(result, "xpbd_voxel_substep_seconds", self.xpbd.seconds);
    cli_add_number(result, "worst_cutting_step", self.strokes[0].worst);
    cli_add_number(result, "worst_large_cutting_step", self.strokes[1].worst);
    cli_add_number(result, "voxels_after_cuts", self.scars.voxels);
    cJSON_AddBoolToObject(result, "one_hash", self.is_consistent);
    report_target(&self, "sag_error", "Error in the timed block's sag, against 0.9197 mm", sag_error, AT_MOST,
                  sag_tolerance);
    if (!options->json)
        printf("\nThe block sagged %.4f mm, and its runs gave %s.\n", sag * 1e3,
               self.is_consistent ? "one hash" : "DIFFERENT HASHES");
    *passed = self.is_consistent && sag_error <= sag_tolerance;
    return TC_OK;
}

static int bench(const cli_options *options) {
    cli_catch_interrupts();
    cJSON *result = cJSON_CreateObject();
    bool is_as_before = false, is_sound = true;
    tc_error error;
    tc_status status = bench_check_baseline(options, result, &is_as_before, &error);
    if (status == TC_OK && !bench_is_baseline_only(options))
        status = measure_speeds(options, result, &is_sound, &error);
    if (status == TC_OK && !options->json) bench_print_verdict(result);
    if (status == TC_OK && options->json)
        cli_print_json(result);
    else
        cJSON_Delete(result);
    if (status != TC_OK) return cli_fail(options, &error);
    return is_as_before && is_sound ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static const cli_flag own_flags[] = {
    {"long", NULL, "Records all ten minutes of the procedure, not 2,000 steps, and scores 1,000 attempts, not 40"},
    BENCH_BASELINE_FLAGS,
    {NULL, NULL, NULL}};

const cli_command cli_bench = {
    "bench",
    "bench",
    "Checks results against the baseline, and measures speed and memory against the targets",
    "--backend is compared with scalar, and --threads (here 2 by default) with one.\n"
    "The status is 1 if a result differs from the baseline or is wrong, but not for a missed speed.",
    "qbt",
    0,
    bench,
    own_flags};
