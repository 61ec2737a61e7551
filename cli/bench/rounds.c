#include "cli/bench/rounds.h"

#include <math.h>
#include <string.h>

#include "formats/json_values.h"

enum { MAX_CASES = 16 };

static const double reference_sag = 0.9197e-3, sag_tolerance = 0.02;

typedef struct contest {
    bench_case cases[MAX_CASES];
    bench_result results[MAX_CASES];
    int count;
} contest;

static const char *const scene_names[BENCH_SCENES] = {[BENCH_BLOCK] = "block",
                                                      [BENCH_LARGE_BLOCK] = "large block",
                                                      [BENCH_MILLION] = "1M voxels",
                                                      [BENCH_LIVER] = "pressed liver"};

static const bench_result *enter(contest *self, bench_case which) {
    self->cases[self->count] = which;
    return &self->results[self->count++];
}

static void list_cases(const contest *self, const bench_report *report) {
    cJSON *list = cJSON_GetObjectItem(report->result, "cases");
    if (!list) list = cJSON_AddArrayToObject(report->result, "cases");
    bench_print(report, "%-14s %-7s %7s %5s %7s %8s %9s %21s\n", "scene", "backend", "threads", "cores", "voxels",
                "substeps", "ms a step", "ns a voxel-substep");
    for (int i = 0; i < self->count; i++) {
        const bench_case *which = &self->cases[i];
        const bench_result *result = &self->results[i];
        cJSON *entry = tc_append_object(list);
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
        bench_print(report, "%-14s %-7s %7d %5s %7d %8d %9.2f %21.2f\n", scene_names[which->scene], which->backend,
                    which->threads, which->is_crowded ? "busy" : "idle", result->voxels, result->substeps,
                    result->step_seconds * 1e3, result->voxel_substep_seconds * 1e9);
    }
}

static tc_status run_rounds(contest *self, int rounds, bench_report *report, tc_error *error) {
    const int turns = (report->options->quick ? 1 : rounds) * self->count;
    const bench_result *first_of_scene[BENCH_SCENES] = {NULL};
    for (int turn = 0; turn < turns; turn++) {
        const int i = turn % self->count;
        if (!cli_track_progress(NULL, turn, turns)) return TC_STOP(error);
        bench_result result;
        TC_TRY(bench_run_case(&self->cases[i], report->options->quick, &result, error));
        const bench_result **first = &first_of_scene[self->cases[i].scene];
        if (*first)
            report->has_one_hash &= result.hash == (*first)->hash;
        else
            *first = &self->results[i];
        if (turn < self->count || result.step_seconds < self->results[i].step_seconds) self->results[i] = result;
    }
    list_cases(self, report);
    return TC_OK;
}

static void enter_other_backends(contest *self, const char *chosen) {
    for (int i = 0; i < tc_backend_count(); i++) {
        const char *name = tc_backend_name(i);
        if (!tc_backend_obstacle(i) && strcmp(name, chosen) != 0 && strcmp(name, "scalar") != 0 &&
            strcmp(name, "double") != 0)
            enter(self, (bench_case){BENCH_BLOCK, name, 1, false});
    }
}

tc_status bench_part_block(bench_report *report, tc_error *error) {
    const char *backend = report->block.backend;
    const int threads = report->block.threads;
    contest self = {0};
    const bench_result *scalar = enter(&self, (bench_case){BENCH_BLOCK, "scalar", 1, false});
    const bench_result *one = enter(&self, (bench_case){BENCH_BLOCK, backend, 1, false});
    const bench_result *threaded = enter(&self, report->block);
    const bench_result *busy_one = enter(&self, (bench_case){BENCH_BLOCK, backend, 1, true});
    const bench_result *busy_threaded = enter(&self, (bench_case){BENCH_BLOCK, backend, threads, true});
    const bench_result *large = enter(&self, (bench_case){BENCH_LARGE_BLOCK, backend, 1, false});
    enter(&self, (bench_case){BENCH_LIVER, backend, threads, false});
    enter_other_backends(&self, backend);
    TC_TRY(run_rounds(&self, 5, report, error));

    bench_target(report, "simd_speedup", "Speed against scalar, one thread", scalar->step_seconds / one->step_seconds,
                 AT_LEAST, 7);
    bench_target(report, "thread_speedup", "Speed of threads against one", one->step_seconds / threaded->step_seconds,
                 AT_LEAST, 1.85);
    bench_target(report, "busy_thread_speedup", "The same, with every core busy",
                 busy_one->step_seconds / busy_threaded->step_seconds, AT_LEAST, 1);
    bench_target(report, "real_time_factor", "The block against real time, 60 steps a second",
                 1 / (60 * threaded->step_seconds), AT_LEAST, 1);
    bench_target(report, "recording_share", "Share of a step spent hashing and recording", threaded->recording_share,
                 AT_MOST, 0.05);
    bench_target(report, "bytes_per_voxel", "Bytes a voxel", threaded->bytes_per_voxel, AT_MOST, 400);
    bench_target(report, "large_slowdown", "Time a voxel-substep at ten times the voxels",
                 large->voxel_substep_seconds / one->voxel_substep_seconds, AT_MOST, 1.5);
    cli_add_number(report->result, "sag", threaded->sag);
    bench_check(report, "sag_error", "Error in the timed block's sag, against 0.9197 mm",
                fabs(threaded->sag / reference_sag - 1), sag_tolerance);
    return TC_OK;
}

static const char *cuda_obstacle(void) {
    int i = 0;
    while (strcmp(tc_backend_name(i), "cuda") != 0) i++;
    return tc_backend_obstacle(i);
}

tc_status bench_part_million(bench_report *report, tc_error *error) {
    static const char cuda_key[] = "cuda_nanoseconds", cuda_label[] = "Nanoseconds a voxel-substep on CUDA, 1M voxels";
    const char *obstacle = cuda_obstacle();
    contest self = {0};
    const bench_result *block = enter(&self, (bench_case){BENCH_BLOCK, report->block.backend, 1, false});
    const bench_result *million = enter(&self, (bench_case){BENCH_MILLION, report->block.backend, 1, false});
    const bench_result *cuda =
        obstacle ? NULL : enter(&self, (bench_case){BENCH_MILLION, "cuda", report->block.threads, false});
    TC_TRY(run_rounds(&self, 3, report, error));
    bench_target(report, "million_slowdown", "Time a voxel-substep at 1M voxels against the block",
                 million->voxel_substep_seconds / block->voxel_substep_seconds, AT_MOST, 1.5);
    if (cuda)
        bench_target(report, cuda_key, cuda_label, cuda->voxel_substep_seconds * 1e9, AT_MOST, 0.15);
    else
        bench_skip(report, cuda_key, cuda_label, obstacle);
    return TC_OK;
}
