// Any number of recordings, each measured, graded and labelled. One that is bad does not stop the rest.
#pragma once

#include "analysis/grades/grade.h"

typedef enum tc_verification { TC_UNVERIFIED, TC_CHAIN_CHECKED, TC_REPLAYED } tc_verification;

// What a person said of an attempt, such as an OSATS item.
typedef struct tc_rating {
    char name[TC_LABEL_SIZE], text[TC_LABEL_SIZE];
} tc_rating;

// NaN unless its text is a number.
double tc_rating_value(const tc_rating *rating);

typedef struct tc_result {
    char *path;
    char title[TC_LABEL_SIZE];   // The file's name, or in an anonymous cohort one that stands for it.
    char trainee[TC_LABEL_SIZE]; // Empty if it is not known.
    char attempt[TC_LABEL_SIZE]; // Likewise.
    TC_LIST(tc_rating) ratings;

    tc_error failure;  // With any status but TC_OK, there is nothing below. Its message does not name the file.
    bool is_refuted;   // The failure is that it did not pass verification.
    bool has_diverged; // The failure is that its replay differs.
    tc_provenance provenance;
    tc_verification verification;
    char task[TC_LABEL_SIZE];
    tc_readings readings;
    const tc_rubric *rubric; // NULL if there is none, and then there is no grade. Equal rubrics are one pointer.
    tc_grade grade;
} tc_result;

typedef struct tc_cohort_def {
    char *const *paths; // A folder stands for the recordings in it and under it.
    int path_count;
    const char *rubric;   // A file, in place of each recording's own. The texts may all be NULL.
    const char *labels;   // A table of trainees, attempts and ratings by file.
    const char *database; // Labels and ratings that are stored in it are used where none is given.
    const char *trainee, *attempt;
    bool verify;
    const char *backend;
    int threads;
    tc_progress_callback *on_result;
    void *context;
} tc_cohort_def;

typedef struct tc_cohort {
    // By trainee, and then by attempt, date and name, with numbers in their natural order.
    TC_LIST(tc_result) results;
    TC_LIST(tc_rubric *) rubrics;
    TC_LIST(tc_error) warnings;
    bool has_folder, is_anonymous;
} tc_cohort;

// Measures and grades one that has been read, and leaves its labels alone. With no `rubric` it takes the task's, and
// puts that in `own`. Free that, and the result's readings, even after a failure.
tc_status tc_grade_attempt(const tc_attempt *attempt, const tc_rubric *rubric, tc_rubric **own, tc_result *result,
                           tc_error *error);
// Free the cohort even after a failure.
tc_status tc_grade_cohort(const tc_cohort_def *def, tc_cohort *cohort, tc_error *error);
void tc_cohort_free(tc_cohort *cohort);
// Replaces each trainee and title with a number. After it, `path` must not be shown.
void tc_anonymise_cohort(tc_cohort *cohort);
// "pass", "fail", "ungraded" or "error".
const char *tc_outcome_of(const tc_result *result);
// "none", "chain" or "replay".
const char *tc_verification_name(tc_verification verification);
// As "replayed, and it matched to the bit".
const char *tc_describe_verification(const tc_result *result);
