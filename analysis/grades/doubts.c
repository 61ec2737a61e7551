// What a grade does not show by itself.
#include <string.h>

#include "analysis/grades/roster.h"

static const double least_untracked_share = 0.02;

static tc_status doubt_tracking(tc_cohort *cohort, const tc_result *result, tc_error *error) {
    TC_EACH(const tc_tool_readings, tool, result->readings.tools) {
        const double untracked = tool->readings[TC_METRIC_untracked_time].value;
        const double time = result->readings.overall[TC_METRIC_time].value;
        if (tool->is_held && untracked > least_untracked_share * time)
            TC_TRY(
                tc_warn_of_cohort(cohort, error,
                                  "%s: '%s' was not tracked for %.3g s of %.3g, and what it did then is not counted: "
                                  "a rubric can limit untracked_time",
                                  result->path, tool->name, untracked, time));
    }
    return TC_OK;
}

static tc_status doubt_names(tc_cohort *cohort, const tc_result *result, tc_error *error) {
    for (int i = 0, items = 0; result->rubric && i < result->rubric->count; i++) {
        const tc_criterion *criterion = &result->rubric->criteria[i];
        items += !criterion->is_critical;
        const char *nearest = tc_nearest_subject(&result->readings, &criterion->key);
        if (criterion->key.scope == TC_OF_ATTEMPT || (nearest && strcmp(nearest, criterion->key.subject) == 0))
            continue;
        char name[TC_METRIC_NAME_SIZE];
        tc_name_metric(&criterion->key, name);
        TC_TRY(tc_warn_of_cohort(cohort, error, "%s: the rubric's %s %d names %s, and this recording has no '%s'%s%s%s",
                                 result->path, criterion->is_critical ? "critical error" : "item",
                                 criterion->is_critical ? i + 1 - items : items, name, criterion->key.subject,
                                 nearest ? ": did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : ""));
    }
    return TC_OK;
}

static tc_status doubt(tc_cohort *cohort, const tc_result *result, tc_map *seen, tc_error *error) {
    const tc_provenance *provenance = &result->provenance;
    if (!provenance->is_complete)
        TC_TRY(tc_warn_of_cohort(cohort, error, "%s: its run did not complete, so it is scored as far as it goes",
                                 result->path));
    if (provenance->restores > 0)
        TC_TRY(tc_warn_of_cohort(cohort, error, "%s: it restores a snapshot, and what that undid still counts",
                                 result->path));
    TC_TRY(doubt_tracking(cohort, result, error));
    TC_TRY(doubt_names(cohort, result, error));
    const int32_t twin = tc_map_find(seen, provenance->hash);
    if (twin < 0) return tc_map_set(seen, provenance->hash, (int32_t)(result - cohort->results.items), error);
    return tc_warn_of_cohort(cohort, error, "%s: it is the same attempt as %s, step for step", result->path,
                             cohort->results.items[twin].path);
}

tc_status tc_raise_doubts(tc_cohort *cohort, tc_error *error) {
    tc_map seen = {0};
    tc_status status = TC_OK;
    TC_EACH(const tc_result, result, cohort->results) {
        if (status == TC_OK && result->failure.status == TC_OK) status = doubt(cohort, result, &seen, error);
    }
    tc_map_free(&seen);
    return status;
}
