#include "cli/bench/baseline/baseline.h"

#include <stdio.h>
#include <unistd.h>

#include "cli/bench/baseline/procedure.h"
#include "cli/bench/baseline/rows.h"
#include "cli/bench/cases.h"
#include "formats/baseline_file.h"
#include "formats/draft.h"
#include "formats/json_values.h"
#include "formats/shipped.h"
#include "kernels/cpu/pool.h"

enum { RESOLUTION_STEP = 16, QUICK_RESOLUTION = 32, FULL_RESOLUTION = 64, LEAST_RESOLUTION = 8, MOST_RESOLUTION = 256 };

typedef struct check {
    const cli_options *options;
    const char *path, *mesh;
    char shipped[PATH_MAX];
    bool is_updating;
    int64_t first_resolution, last_resolution;
    cJSON *stored;
    cJSON *runs, *phases, *differences; // In the result.
    int unchecked;
} check;

bool bench_is_baseline_only(const cli_options *options) {
    return cli_own(options, "baseline-only") || cli_own(options, "update-baseline") || cli_own(options, "mesh") ||
           cli_own(options, "resolution");
}

static tc_status open_baseline(check *self, tc_error *error) {
    const char *given = cli_own(self->options, "baseline");
    self->path = given ? given : tc_baseline_path(self->shipped);
    if (self->is_updating && !given && !tc_runs_from_checkout())
        return TC_REFUSE(error, "an installed baseline is never rewritten: name one of your own with --baseline FILE");
    if (self->is_updating) TC_TRY(tc_check_draft(self->path, true, error));
    if (access(self->path, F_OK) == 0 || (given && !self->is_updating))
        return tc_read_baseline(self->path, &self->stored, error);
    if (self->is_updating) return (self->stored = cJSON_CreateArray()) ? TC_OK : TC_NO_MEMORY(error);
    cli_say("warning: %s is not there, so the copy in this program is used", self->path);
    self->path = "the built-in baseline";
    return tc_read_baseline(NULL, &self->stored, error);
}

static void report_run(const check *self, const cJSON *run, const cJSON *found) {
    if (self->options->json) return;
    cli_clear_progress();
    printf("%s at %d: %s, in %.1f s\n", cJSON_GetStringValue(cJSON_GetObjectItem(run, "benchmark")),
           (int)cJSON_GetNumberValue(cJSON_GetObjectItem(run, "resolution")),
           cJSON_GetStringValue(cJSON_GetObjectItem(run, "result")),
           cJSON_GetNumberValue(cJSON_GetObjectItem(run, "seconds")));
    for (const cJSON *row = found->child; row && bench_is_baseline_only(self->options); row = row->next)
        bench_print_row(row);
    fflush(stdout);
}

static tc_status check_run(check *self, const bench_subject *subject, int resolution, cJSON *found, tc_error *error) {
    const int64_t start = tc_nanoseconds();
    TC_TRY(bench_operate(self->options, subject, resolution, found, error));
    // The standard runs must be in the baseline. Any other may be there for the first time.
    const bool is_standard = !self->mesh && resolution % RESOLUTION_STEP == 0 && resolution <= FULL_RESOLUTION;
    const bool is_new = (self->is_updating || !is_standard) && !bench_has_run(self->stored, found->child);
    const int before = cJSON_GetArraySize(self->differences);
    if (!is_new) bench_compare_run(self->stored, found, self->differences);
    self->unchecked += is_new;
    const char *result = is_new ? "new" : cJSON_GetArraySize(self->differences) > before ? "different" : "identical";
    cJSON *run = tc_append_object(self->runs);
    if (!cJSON_AddStringToObject(run, "benchmark", subject->name) ||
        !cJSON_AddNumberToObject(run, "resolution", resolution) || !cJSON_AddStringToObject(run, "result", result) ||
        !cJSON_AddNumberToObject(run, "seconds", bench_seconds_since(start)))
        return TC_NO_MEMORY(error);
    report_run(self, run, found);
    if (self->is_updating) TC_TRY(bench_replace_run(self->stored, found, error));
    while (found->child) cJSON_AddItemToArray(self->phases, cJSON_DetachItemFromArray(found, 0));
    return TC_OK;
}

static tc_status check_subject(check *self, bench_subject_kind kind, tc_error *error) {
    bench_subject subject;
    tc_status status = bench_make_subject(kind, self->mesh, &subject, error);
    for (int64_t resolution = self->first_resolution; status == TC_OK && resolution <= self->last_resolution;
         resolution += RESOLUTION_STEP) {
        cJSON *found = cJSON_CreateArray();
        status = found ? check_run(self, &subject, (int)resolution, found, error) : TC_NO_MEMORY(error);
        if (status == TC_BAD_INPUT && self->mesh) tc_locate(error, self->mesh);
        cJSON_Delete(found);
    }
    tc_triangles_free(&subject.surface);
    return status;
}

static tc_status check_all(check *self, tc_error *error) {
    TC_TRY(
        cli_own_whole(self->options, "resolution", LEAST_RESOLUTION, MOST_RESOLUTION, &self->first_resolution, error));
    if (cli_own(self->options, "resolution")) self->last_resolution = self->first_resolution;
    TC_TRY(open_baseline(self, error));
    if (self->mesh) TC_TRY(check_subject(self, BENCH_SUBJECT_FILE, error));
    for (bench_subject_kind kind = BENCH_SUBJECT_BOX; !self->mesh && kind < BENCH_SUBJECT_FILE; kind++)
        TC_TRY(check_subject(self, kind, error));
    return self->is_updating ? tc_write_baseline(self->path, self->stored, error) : TC_OK;
}

tc_status bench_check_baseline(const cli_options *options, cJSON *result, bool *passed, tc_error *error) {
    check self = {.options = options,
                  .mesh = cli_own(options, "mesh"),
                  .is_updating = cli_own(options, "update-baseline") != NULL,
                  .first_resolution = RESOLUTION_STEP,
                  .last_resolution = options->quick ? QUICK_RESOLUTION : FULL_RESOLUTION};
    cJSON *baseline = cJSON_AddObjectToObject(result, "baseline");
    self.runs = cJSON_AddArrayToObject(baseline, "runs");
    self.phases = cJSON_AddArrayToObject(baseline, "phases");
    self.differences = cJSON_AddArrayToObject(baseline, "differences");
    if (!self.runs || !self.phases || !self.differences) return TC_NO_MEMORY(error);
    const tc_status status = check_all(&self, error);
    cJSON_Delete(self.stored);
    TC_TRY(status);
    *passed = self.is_updating || !self.differences->child;
    return cJSON_AddStringToObject(baseline, "file", self.path) &&
                   cJSON_AddBoolToObject(baseline, "identical", !self.differences->child && self.unchecked == 0) &&
                   cJSON_AddBoolToObject(baseline, "updated", self.is_updating)
               ? TC_OK
               : TC_NO_MEMORY(error);
}

void bench_print_verdict(const cJSON *result) {
    const cJSON *baseline = cJSON_GetObjectItem(result, "baseline");
    const cJSON *differences = cJSON_GetObjectItem(baseline, "differences");
    const char *path = cJSON_GetStringValue(cJSON_GetObjectItem(baseline, "file"));
    const int count = cJSON_GetArraySize(differences);
    if (count > 0) printf("\n%d %s from %s:\n", count, count == 1 ? "DIFFERENCE" : "DIFFERENCES", path);
    for (const cJSON *difference = differences->child; difference; difference = difference->next)
        bench_print_difference(difference);
    if (cJSON_IsTrue(cJSON_GetObjectItem(baseline, "updated")))
        printf("Wrote %s.\n", path);
    else if (count > 0)
        puts("If the change is meant, --update-baseline rewrites the baseline.");
    else if (cJSON_IsTrue(cJSON_GetObjectItem(baseline, "identical")))
        printf("All %d phases are as in %s.\n", cJSON_GetArraySize(cJSON_GetObjectItem(baseline, "phases")), path);
    else
        printf("What is new was not checked: --update-baseline adds it to %s.\n", path);
}
