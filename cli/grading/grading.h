// What score and report share: the flags that choose, label and grade attempts.
#pragma once

#include "analysis/grades/cohort.h"
#include "cli/cli.h"

// Both also take the shared flags "bt".
// clang-format off
#define CLI_GRADING_FLAGS                                                                              \
    {"rubric", "FILE", "Grades by this rubric, in place of the task's own"},                           \
    {"verify", NULL, "Replays each recording first: one that was edited earns no grade"},              \
    {"labels", "FILE", "A table of file, trainee, attempt, and any ratings that people gave"},         \
    {"trainee", "NAME", "Labels all of these recordings"},                                             \
    {"attempt", "LABEL", "Likewise"},                                                                  \
    {"db", "FILE", "The results database, whose labels and ratings are used where none is given"},     \
    {"anonymous", NULL, "Leaves out the names of trainees and files"}
// clang-format on

// Grades the command's files, and says on standard error which could not be. It leaves --anonymous to the caller.
// Free the cohort even after a failure.
tc_status cli_grade_files(const cli_options *options, tc_cohort *cohort, tc_error *error);
