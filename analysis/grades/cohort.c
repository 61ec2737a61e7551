#include "analysis/grades/cohort.h"

#include <stdio.h>
#include <string.h>

#include "analysis/grades/database.h"
#include "analysis/grades/roster.h"
#include "analysis/grades/verification.h"
#include "kernels/cpu/pool.h"

enum { BATCH = 64 }; // Progress is shown between batches.

typedef struct batch {
    const tc_cohort_def *def;
    const tc_rubric *given;
    int replay_threads;
    tc_result *results;
    tc_rubric *own[BATCH]; // Of each recording's task, until equal ones are merged.
} batch;

tc_status tc_grade_attempt(const tc_attempt *attempt, const tc_rubric *rubric, tc_rubric **own, tc_result *result,
                           tc_error *error) {
    if (!rubric && attempt->task.rubric) {
        rubric = *own = malloc(sizeof *rubric);
        if (!rubric) return TC_NO_MEMORY(error);
        const tc_status status = tc_parse_rubric(attempt->task.rubric, *own, error);
        if (status != TC_OK) tc_locate(error, "its task's rubric");
        TC_TRY(status);
    }
    const tc_metric_parameters parameters = rubric ? rubric->parameters : tc_default_metric_parameters();
    TC_TRY(tc_measure_attempt(attempt, &parameters, &result->readings, error));
    result->provenance = attempt->provenance;
    memcpy(result->task, attempt->task.name, sizeof result->task);
    result->rubric = rubric;
    if (rubric) tc_grade_readings(rubric, &result->readings, &result->grade);
    return TC_OK;
}

static void grade_one(void *context, int32_t index) {
    batch *self = context;
    tc_result *result = &self->results[index];
    if (self->def->verify && tc_verify_result(self->def, self->replay_threads, result, &result->failure) != TC_OK) {
        result->is_refuted = result->failure.status == TC_DAMAGED;
        return;
    }
    tc_attempt attempt;
    if (tc_read_attempt(result->path, &attempt, &result->failure) == TC_OK)
        tc_grade_attempt(&attempt, self->given, &self->own[index], result, &result->failure);
    tc_attempt_free(&attempt);
}

static tc_status make_room_for_rubric(tc_cohort *cohort, tc_error *error) {
    return tc_list_reserve(&cohort->rubrics.items, &cohort->rubrics.capacity, cohort->rubrics.count + 1, sizeof(void *),
                           error);
}

static tc_status merge_rubric(tc_cohort *cohort, tc_result *result, tc_rubric **own, tc_error *error) {
    if (!*own || !result->rubric) return TC_OK;
    TC_EACH(tc_rubric *, known, cohort->rubrics) {
        if ((*known)->hash != (*own)->hash) continue;
        result->rubric = *known;
        return TC_OK;
    }
    TC_TRY(make_room_for_rubric(cohort, error));
    cohort->rubrics.items[cohort->rubrics.count++] = *own;
    *own = NULL;
    return TC_OK;
}

static tc_status grade_all(const tc_cohort_def *def, tc_pool *pool, tc_cohort *cohort, tc_error *error) {
    const int32_t total = cohort->results.count;
    const int32_t size = def->verify ? (int32_t)tc_min(2 * (int64_t)tc_pool_threads(pool), BATCH) : BATCH;
    batch self = {def, def->rubric ? cohort->rubrics.items[0] : NULL, .replay_threads = total > 1 ? 1 : def->threads};
    tc_status status = TC_OK;
    for (int32_t first = 0; first < total && status == TC_OK; first += size) {
        const int32_t count = (int32_t)tc_min(size, total - first);
        self.results = cohort->results.items + first;
        tc_pool_run(pool, count, grade_one, &self);
        for (int32_t i = 0; i < count; i++) {
            if (status == TC_OK) status = merge_rubric(cohort, &self.results[i], &self.own[i], error);
            free(self.own[i]);
            self.own[i] = NULL;
        }
        if (status == TC_OK && def->on_result && !def->on_result(def->context, first + count, total))
            status = TC_STOP(error);
    }
    return status;
}

static tc_status read_given_rubric(const char *path, tc_cohort *cohort, tc_error *error) {
    TC_TRY(make_room_for_rubric(cohort, error));
    cohort->rubrics.items[cohort->rubrics.count++] = malloc(sizeof(tc_rubric));
    return cohort->rubrics.items[0] ? tc_read_rubric(path, cohort->rubrics.items[0], error) : TC_NO_MEMORY(error);
}

static tc_status give_label(const char *what, const char *text, char label[TC_LABEL_SIZE], tc_error *error) {
    if (!text || label[0] || snprintf(label, TC_LABEL_SIZE, "%s", text) < TC_LABEL_SIZE) return TC_OK;
    return TC_REFUSE(error, "the label of %s may have at most %d bytes", what, TC_LABEL_SIZE - 1);
}

static tc_status give_labels(tc_result *result, const char *trainee, const char *attempt, tc_error *error) {
    TC_TRY(give_label("a trainee", trainee, result->trainee, error));
    return give_label("an attempt", attempt, result->attempt, error);
}

// What can be wrong with the request is found before the recordings, which may take long, are read.
static tc_status prepare(const tc_cohort_def *def, tc_cohort *cohort, tc_error *error) {
    if (def->rubric) TC_TRY(read_given_rubric(def->rubric, cohort, error));
    if (def->database) TC_TRY(tc_check_results_database(def->database, error));
    tc_backend *backend = NULL;
    if (def->verify) TC_TRY(tc_backend_create(def->backend, 1, &backend, error));
    tc_backend_destroy(backend);
    TC_TRY(tc_list_recordings(def, cohort, error));
    TC_EACH(tc_result, result, cohort->results) TC_TRY(give_labels(result, def->trainee, def->attempt, error));
    return def->labels ? tc_apply_labels(def->labels, cohort, error) : TC_OK;
}

tc_status tc_grade_cohort(const tc_cohort_def *def, tc_cohort *cohort, tc_error *error) {
    *cohort = (tc_cohort){0};
    TC_TRY(prepare(def, cohort, error));
    tc_pool *pool;
    TC_TRY(tc_pool_create(cohort->results.count > 1 ? def->threads : 1, &pool, error));
    const tc_status status = grade_all(def, pool, cohort, error);
    tc_pool_destroy(pool);
    TC_TRY(status);
    if (def->database) TC_TRY(tc_recall_labels(def->database, cohort, error));
    TC_EACH(tc_result, result, cohort->results) {
        TC_TRY(give_labels(result, result->provenance.trainee, result->provenance.attempt, error));
    }
    tc_sort_cohort(cohort);
    return tc_raise_doubts(cohort, error);
}

void tc_cohort_free(tc_cohort *cohort) {
    TC_EACH(tc_result, result, cohort->results) {
        free(result->path);
        free(result->ratings.items);
        tc_readings_free(&result->readings);
    }
    TC_EACH(tc_rubric *, rubric, cohort->rubrics) free(*rubric);
    free(cohort->results.items);
    free(cohort->rubrics.items);
    free(cohort->warnings.items);
    *cohort = (tc_cohort){0};
}

const char *tc_outcome_of(const tc_result *result) {
    if (result->failure.status != TC_OK) return "error";
    return !result->rubric ? "ungraded" : result->grade.has_passed ? "pass" : "fail";
}
