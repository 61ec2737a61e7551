// Writes HTML. Markup can come only from a format, so whatever a user typed stays text.
#pragma once

#include <stdio.h>

#include "analysis/reports/assets.h"
#include "formats/rubric/rubric.h"

// It knows %s, %d, %g and %%. Each %s is escaped, for an element or a quoted attribute, and made valid UTF-8.
void tc_put(FILE *page, const char *markup, ...) __attribute__((format(printf, 2, 3)));

// As many as the style sheet has classes "colour-N".
enum { TC_CHART_COLOURS = 8 };

typedef struct tc_words {
    char text[TC_LABEL_SIZE];
} tc_words;

tc_words tc_words_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
tc_words tc_value_words(double value, tc_metric_unit unit);
tc_words tc_title_words(const tc_metric_key *key);
// As "1 attempt" or "2 attempts".
tc_words tc_count_words(int count, const char *noun);
// As "72.5": out of 100.
tc_words tc_points_words(double points);

// A number as people read it, which keeps its name and its exact value in SI units for programs.
void tc_put_data(FILE *page, const char *name, double value, const char *shown);
void tc_put_metric(FILE *page, const tc_metric_key *key, double value);
void tc_put_hash(FILE *page, const char *name, uint64_t hash);

void tc_begin_page(FILE *page, const tc_page_assets *assets, const char *title);
// That the grades have not been validated.
void tc_put_caution(FILE *page);
void tc_end_page(FILE *page, const tc_page_assets *assets);
