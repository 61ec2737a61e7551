#include "analysis/grades/gradebook.h"

#include <math.h>
#include <string.h>

#include "engine/hash.h"
#include "formats/csv_file.h"

// Whatever any attempt has, in the order in which it is first met.
typedef struct columns {
    TC_LIST(tc_metric_key) metrics;
    TC_LIST(const char *) ratings;
    tc_map seen;
} columns;

static tc_status add_metric(void *context, const tc_metric_key *key, tc_reading reading, tc_error *error) {
    (void)reading;
    columns *self = context;
    const uint64_t hash = tc_hash_text((uint64_t)key->scope * TC_METRICS + key->metric, key->subject);
    if (key->scope == TC_OF_ATTEMPT || tc_map_find(&self->seen, hash) >= 0) return TC_OK;
    TC_APPEND(self->metrics, error, *key);
    return tc_map_set(&self->seen, hash, 0, error);
}

static tc_status add_rating(columns *self, const char *name, tc_error *error) {
    TC_EACH(const char *, known, self->ratings)
        if (strcasecmp(*known, name) == 0) return TC_OK;
    TC_APPEND(self->ratings, error, name);
    return TC_OK;
}

static tc_status list_columns(const tc_cohort *cohort, columns *self, tc_error *error) {
    for (int i = 0; i < TC_METRICS; i++) TC_APPEND(self->metrics, error, (tc_metric_key){.metric = (tc_metric)i});
    TC_EACH(const tc_result, result, cohort->results) {
        TC_EACH(const tc_rating, rating, result->ratings) TC_TRY(add_rating(self, rating->name, error));
        if (result->failure.status == TC_OK) TC_TRY(tc_visit_readings(&result->readings, add_metric, self, error));
    }
    return TC_OK;
}

static tc_status put_heading(const columns *self, tc_csv *csv, tc_error *error) {
    static const char *const fixed[] = {"trainee",     "attempt",         "file",      "task",     "score",
                                        "result",      "critical_errors", "synthetic", "complete", "hash",
                                        "rubric_hash", "verification",    "error"};
    for (size_t i = 0; i < TC_COUNT_OF(fixed); i++) tc_csv_text(csv, fixed[i]);
    char name[TC_LABEL_SIZE + sizeof "ratings."];
    TC_EACH(const char *const, rating, self->ratings) {
        snprintf(name, sizeof name, "ratings.%s", *rating);
        tc_csv_text(csv, name);
    }
    TC_EACH(const tc_metric_key, key, self->metrics) {
        tc_name_metric(key, name);
        tc_csv_text(csv, name);
    }
    return tc_csv_end_row(csv, error);
}

static void put_number(tc_csv *csv, double value) {
    if (isfinite(value))
        tc_csv_number(csv, value);
    else
        tc_csv_text(csv, NULL);
}

static void put_hash(tc_csv *csv, const uint64_t *hash) {
    char text[TC_HASH_TEXT_SIZE];
    if (hash) tc_format_hash(*hash, text);
    tc_csv_text(csv, hash ? text : NULL);
}

static void put_rating(tc_csv *csv, const tc_result *result, const char *name) {
    const tc_rating *found = NULL;
    TC_EACH(const tc_rating, rating, result->ratings)
        if (strcasecmp(rating->name, name) == 0) found = rating;
    if (found && !isnan(tc_rating_value(found)))
        tc_csv_number(csv, tc_rating_value(found));
    else
        tc_csv_text(csv, found ? found->text : NULL);
}

static tc_status put_row(const columns *self, const tc_result *result, tc_csv *csv, tc_error *error) {
    const bool is_scored = result->failure.status == TC_OK, is_graded = is_scored && result->rubric;
    const char *labels[] = {result->trainee, result->attempt, result->title, result->task};
    for (size_t i = 0; i < TC_COUNT_OF(labels); i++) tc_csv_text(csv, labels[i]);
    put_number(csv, is_graded ? result->grade.score : NAN);
    tc_csv_text(csv, tc_outcome_of(result));
    put_number(csv, is_graded ? (double)result->grade.critical_errors : NAN);
    tc_csv_text(csv, !is_scored ? NULL : result->provenance.is_synthetic ? "true" : "false");
    tc_csv_text(csv, !is_scored ? NULL : result->provenance.is_complete ? "true" : "false");
    put_hash(csv, is_scored ? &result->provenance.hash : NULL);
    put_hash(csv, is_graded ? &result->rubric->hash : NULL);
    tc_csv_text(csv, is_scored ? tc_verification_name(result->verification) : NULL);
    tc_csv_text(csv, is_scored ? NULL : result->failure.message);
    TC_EACH(const char *const, name, self->ratings) put_rating(csv, result, *name);
    TC_EACH(const tc_metric_key, key, self->metrics) {
        put_number(csv, is_scored ? tc_find_reading(&result->readings, key).value : NAN);
    }
    return tc_csv_end_row(csv, error);
}

tc_status tc_write_gradebook(const tc_cohort *cohort, FILE *stream, tc_error *error) {
    columns self = {0};
    tc_csv csv = {.stream = stream};
    tc_status status = list_columns(cohort, &self, error);
    if (status == TC_OK) status = put_heading(&self, &csv, error);
    for (int32_t i = 0; i < cohort->results.count && status == TC_OK; i++)
        status = put_row(&self, &cohort->results.items[i], &csv, error);
    free(self.metrics.items);
    free(self.ratings.items);
    tc_map_free(&self.seen);
    return status;
}
