// A table that says whose each recording is, and how people rated it.
#pragma once

#include <stdint.h>

#include "formats/rubric/rubric.h"

enum { TC_MAX_RATINGS = 256 };

// What a row lacks is empty. It lasts until the visitor returns.
typedef struct tc_label_row {
    int64_t line;
    const char *file, *trainee, *attempt;
    int rating_count;
    const char *rating_names[TC_MAX_RATINGS], *ratings[TC_MAX_RATINGS];
} tc_label_row;

typedef tc_status tc_label_visitor(void *context, const tc_label_row *row, tc_error *error);

// Messages start with the path and the line.
tc_status tc_read_labels(const char *path, tc_label_visitor *visit, void *context, tc_error *error);
