// The debrief of one attempt, and its sections.
#pragma once

#include "analysis/reports/html.h"
#include "analysis/reports/report.h"
#include "formats/file.h"

// An error, or when a criterion was missed. They are numbered from 1 in order of time, alike in every section.
typedef struct tc_moment {
    tc_instant at;
    double began, ended;
    int64_t first_step;
    char text[2 * TC_LABEL_SIZE];
    const tc_incident *incident; // The worst of `spells` that came close together, or NULL.
    int spells;
} tc_moment;

// An attempt to compare with, measured and graded as the trainee's is. It is ready when zeroed.
typedef struct tc_reference {
    const tc_result *chosen_for;
    const tc_result *result; // NULL if there is none for that task, and then there is nothing below.
    tc_attempt attempt;
    tc_readings readings;
    tc_grade grade;
    tc_file picture;
    bool is_drawn; // Or that was tried.
} tc_reference;

typedef struct tc_debrief {
    const tc_report_def *def;
    const tc_page_assets *assets;
    bool is_anonymous;
    FILE *page;

    const tc_result *result;
    tc_attempt attempt;
    tc_reference *reference; // NULL if there is none.
    TC_LIST(tc_moment) moments;
} tc_debrief;

// Free the debrief even after a failure.
tc_status tc_prepare_debrief(tc_debrief *self, const tc_result *result, tc_reference *reference, tc_error *error);
tc_status tc_put_debrief(const tc_debrief *self, tc_error *error);
void tc_debrief_free(tc_debrief *self);

// reference.c
// Makes it the best reference for that result's task, unless it is already.
tc_status tc_choose_reference(const tc_report_def *def, const tc_result *result, tc_reference *reference,
                              tc_error *error);
void tc_reference_free(tc_reference *reference);

// moments.c
tc_status tc_list_moments(tc_debrief *self, tc_error *error);
// The number of the moment at that instant, or 0.
int tc_moment_number(const tc_debrief *self, tc_instant at);
// As "(2) 3.4 s".
void tc_put_instant(const tc_debrief *self, tc_instant at);
void tc_put_moments(const tc_debrief *self);

// reasons.c
void tc_put_grade(const tc_debrief *self);
void tc_put_reasons(const tc_debrief *self);

// plans.c, depth.c, timelines.c, pictures.c
void tc_put_plans(const tc_debrief *self);
void tc_put_depth(const tc_debrief *self);
tc_status tc_put_timelines(const tc_debrief *self, tc_error *error);
tc_status tc_put_pictures(const tc_debrief *self, tc_error *error);

// tables.c
void tc_put_metrics(const tc_debrief *self);
// record.c
void tc_put_record(const tc_debrief *self);
