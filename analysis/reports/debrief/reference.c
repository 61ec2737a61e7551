// Chooses the attempt that a debrief is compared with.
#include "analysis/reports/debrief/debrief.h"

#include <stdlib.h>
#include <string.h>

// A lone reference is taken at its word where either has no task, as with imported motion.
static bool suits(const tc_cohort *references, const tc_result *candidate, const tc_result *result) {
    if (candidate->failure.status != TC_OK) return false;
    if (references->results.count == 1 && (!candidate->task[0] || !result->task[0])) return true;
    return strcmp(candidate->task, result->task) == 0;
}

static bool is_better(const tc_result *a, const tc_result *b) {
    if (a->rubric && b->rubric && a->grade.has_passed != b->grade.has_passed) return a->grade.has_passed;
    if (a->rubric && b->rubric && a->grade.score != b->grade.score) return a->grade.score > b->grade.score;
    return a->readings.overall[TC_METRIC_time].value < b->readings.overall[TC_METRIC_time].value;
}

static tc_status measure(tc_reference *reference, const tc_result *like, tc_error *error) {
    TC_TRY(tc_read_attempt(reference->result->path, &reference->attempt, error));
    TC_TRY(tc_measure_attempt(&reference->attempt, &like->readings.parameters, &reference->readings, error));
    if (like->rubric) tc_grade_readings(like->rubric, &reference->readings, &reference->grade);
    return TC_OK;
}

tc_status tc_choose_reference(const tc_report_def *def, const tc_result *result, tc_reference *reference,
                              tc_error *error) {
    const tc_result *last = reference->chosen_for;
    if (last && last->rubric == result->rubric && strcmp(last->task, result->task) == 0) return TC_OK;
    tc_reference_free(reference);
    reference->chosen_for = result;
    TC_EACH(const tc_result, candidate, def->references->results) {
        if (suits(def->references, candidate, result) &&
            (!reference->result || is_better(candidate, reference->result)))
            reference->result = candidate;
    }
    if (!reference->result) {
        const tc_words lack = result->task[0] ? tc_words_of("no reference is of the task '%s'", result->task)
                                              : tc_words_of("no reference suits the attempts that have no task");
        if (def->on_warning) def->on_warning(def->context, lack.text);
        return TC_OK;
    }
    const tc_status status = measure(reference, result, error);
    if (status != TC_OK) tc_locate(error, reference->result->title);
    return status;
}

void tc_reference_free(tc_reference *reference) {
    tc_attempt_free(&reference->attempt);
    tc_readings_free(&reference->readings);
    free(reference->picture.block);
    *reference = (tc_reference){0};
}
