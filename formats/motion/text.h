// Lines, words and numbers in a motion file's bytes, which do not end in a zero.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "kernels/error.h"

enum { TC_LONGEST_LINE = 1 << 20 };

typedef struct tc_slice {
    const char *at;
    size_t size;
} tc_slice;

// For "%.*s" in a message.
#define TC_SHOWN(slice) (int)((slice).size < 60 ? (slice).size : 60), (slice).at

tc_slice tc_slice_of(const char *text);
tc_slice tc_slice_from(tc_slice text, size_t skipped);
tc_slice tc_trim(tc_slice text);
// What comes before the first `mark`, trimmed. `rest` is left with what follows it.
tc_slice tc_take_until(tc_slice *rest, char mark);
// The next run of anything but spaces and tabs, which is empty at the end.
tc_slice tc_take_word(tc_slice *rest);

// These ignore letter case. `words` has a space between each two.
bool tc_slice_is(tc_slice text, const char *word);
bool tc_slice_starts(tc_slice text, const char *word);
bool tc_slice_ends(tc_slice text, const char *word);
bool tc_slice_among(tc_slice text, const char *words);

typedef struct tc_lines {
    tc_slice rest;
    int64_t number;  // Of the last line taken, from 1.
    bool is_unended; // The file stops within that line.
} tc_lines;

// A line ends with LF, CRLF or CR.
bool tc_take_line(tc_lines *lines, tc_slice *line);
// Puts the line's number in front of a refusal.
tc_status tc_blame_line(tc_status status, int64_t line, tc_error *error);

// Its first 19 digits are exact, which a count of nanoseconds since 1970 needs.
typedef struct tc_decimal {
    uint64_t digits;
    int exponent, places;
    bool is_negative;
    char mark; // '.', ',' or none.
} tc_decimal;

bool tc_scan_decimal(tc_slice text, tc_decimal *number);
double tc_decimal_value(const tc_decimal *number);
// Empty, or a word such as NaN that loggers write for no value.
bool tc_is_no_value(tc_slice text);
