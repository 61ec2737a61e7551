// The results database: labels, ratings, metrics and grades, kept apart from the recordings. Messages start with its
// path.
#pragma once

#include "analysis/grades/cohort.h"

// One that does not exist yet is sound, and has no labels.
tc_status tc_check_results_database(const char *path, tc_error *error);
// Gives results the labels and ratings that it has for them, where they have none.
tc_status tc_recall_labels(const char *path, tc_cohort *cohort, tc_error *error);
// All of the cohort or none. It replaces only what the same rubric gave the same attempts before.
tc_status tc_store_results(const char *path, const tc_cohort *cohort, tc_error *error);
