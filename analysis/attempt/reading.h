// The parts of reading an attempt. The file is unchecked, so no number in it is trusted as an index.
#pragma once

#include <cjson/cJSON.h>
#include <math.h>

#include "analysis/attempt/attempt.h"
#include "formats/json_values.h"
#include "recorder/tables.h"

typedef struct tc_attempt_reader {
    tc_attempt *attempt;
    sqlite3 *database;
    const tc_header *header;
    TC_LIST(double) clock; // Each step's time from the first, if it has a clock.
    int64_t tick;          // The largest power of ten of nanoseconds that its clock counts in.
    double origin;         // The time at which the task starts.
    cJSON *task, *import;  // Those events, or NULL.
} tc_attempt_reader;

tc_instant tc_instant_of(const tc_attempt_reader *reader, int64_t step);
// That of the instrument that had this number at that step, or "".
const char *tc_instrument_name(const tc_attempt *attempt, int64_t tool, int64_t step);

// In this order.
tc_status tc_read_targets(const cJSON *task, tc_targets *targets, tc_error *error);
tc_status tc_read_instruments(tc_attempt_reader *reader, tc_error *error);
tc_status tc_read_cuts(tc_attempt_reader *reader, tc_error *error);
tc_status tc_read_happenings(tc_attempt_reader *reader, tc_error *error);

static inline const char *tc_column_text(sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

// Lengths and forces are both Q40.
static inline double tc_column_si(sqlite3_stmt *row, int column) {
    return (double)sqlite3_column_int64(row, column) * 0x1p-40;
}

static inline tc_vec tc_column_vec(sqlite3_stmt *row, int first) {
    return (tc_vec){tc_column_si(row, first), tc_column_si(row, first + 1), tc_column_si(row, first + 2)};
}

static inline double tc_json_value(const cJSON *item, double otherwise) {
    const double value = cJSON_GetNumberValue(item);
    return fabs(value) < 0x1p53 ? value : otherwise;
}

// -1 unless it is from 0 to `count` - 1.
static inline int32_t tc_json_index(const cJSON *object, const char *key, int32_t count) {
    const double value = tc_json_value(tc_json_field(object, key), -1);
    return value >= 0 && value < count ? (int32_t)value : -1;
}

static inline tc_vec tc_json_vec(const cJSON *list) {
    return (tc_vec){tc_json_value(cJSON_GetArrayItem(list, 0), 0), tc_json_value(cJSON_GetArrayItem(list, 1), 0),
                    tc_json_value(cJSON_GetArrayItem(list, 2), 0)};
}

#define TC_SET_TEXT(field, text) snprintf(field, sizeof(field), "%s", text)
