#include "formats/motion/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

tc_slice tc_slice_of(const char *text) { return (tc_slice){text, strlen(text)}; }
tc_slice tc_slice_from(tc_slice text, size_t skipped) { return (tc_slice){text.at + skipped, text.size - skipped}; }

tc_slice tc_trim(tc_slice text) {
    while (text.size > 0 && is_blank(text.at[0])) text = tc_slice_from(text, 1);
    while (text.size > 0 && is_blank(text.at[text.size - 1])) text.size--;
    return text;
}

tc_slice tc_take_until(tc_slice *rest, char mark) {
    const char *end = memchr(rest->at, mark, rest->size);
    const tc_slice before = {rest->at, end ? (size_t)(end - rest->at) : rest->size};
    *rest = tc_slice_from(*rest, before.size + (end != NULL));
    return tc_trim(before);
}

tc_slice tc_take_word(tc_slice *rest) {
    const char *at = rest->at, *end = at + rest->size;
    while (at < end && is_blank(*at)) at++;
    const char *start = at;
    while (at < end && !is_blank(*at)) at++;
    *rest = (tc_slice){at, (size_t)(end - at)};
    return (tc_slice){start, (size_t)(at - start)};
}

bool tc_slice_starts(tc_slice text, const char *word) {
    const size_t size = strlen(word);
    return text.size >= size && strncasecmp(text.at, word, size) == 0;
}

bool tc_slice_is(tc_slice text, const char *word) { return text.size == strlen(word) && tc_slice_starts(text, word); }

bool tc_slice_ends(tc_slice text, const char *word) {
    return text.size >= strlen(word) && tc_slice_starts(tc_slice_from(text, text.size - strlen(word)), word);
}

bool tc_slice_among(tc_slice text, const char *words) {
    for (tc_slice rest = tc_slice_of(words); rest.size > 0;) {
        const tc_slice word = tc_take_word(&rest);
        if (word.size == text.size && strncasecmp(word.at, text.at, word.size) == 0) return true;
    }
    return false;
}

bool tc_take_line(tc_lines *lines, tc_slice *line) {
    enum { WINDOW = 256 }; // So that a file with one kind of ending is not searched to its end for the other.
    const tc_slice rest = lines->rest;
    if (rest.size == 0) return false;
    const char *end = NULL;
    for (size_t at = 0; at < rest.size && !end; at += WINDOW) {
        const size_t size = rest.size - at < WINDOW ? rest.size - at : WINDOW;
        const char *from = rest.at + at, *feed = memchr(from, '\n', size);
        end = memchr(from, '\r', feed ? (size_t)(feed - from) : size);
        if (!end) end = feed;
    }
    *line = (tc_slice){rest.at, end ? (size_t)(end - rest.at) : rest.size};
    const bool is_pair = end && line->size + 1 < rest.size && end[0] == '\r' && end[1] == '\n';
    *lines = (tc_lines){tc_slice_from(rest, line->size + (end != NULL) + is_pair), lines->number + 1, !end};
    return true;
}

tc_status tc_blame_line(tc_status status, int64_t line, tc_error *error) {
    if (status != TC_BAD_INPUT) return status;
    char place[32];
    snprintf(place, sizeof place, "line %" PRId64, line);
    tc_locate(error, place);
    return status;
}

static const char *scan_digits(const char *at, const char *end, bool is_fraction, tc_decimal *number) {
    uint64_t digits = number->digits;
    int kept = 0, dropped = 0;
    for (; at < end && is_digit(*at); at++) {
        if (digits < UINT64_C(1000000000000000000))
            digits = digits * 10 + (uint64_t)(*at - '0'), kept++;
        else
            dropped++;
    }
    number->digits = digits;
    number->exponent += is_fraction ? -kept : dropped;
    number->places = is_fraction ? kept + dropped : 0;
    return at;
}

static bool scan_exponent(const char *at, const char *end, tc_decimal *number) {
    const bool is_negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+')) at++;
    if (at == end || end - at > 3) return false;
    int exponent = 0;
    for (; at < end && is_digit(*at); at++) exponent = exponent * 10 + (*at - '0');
    number->exponent += is_negative ? -exponent : exponent;
    return at == end;
}

bool tc_scan_decimal(tc_slice text, tc_decimal *number) {
    enum { LONGEST_NUMBER = 400 };
    const char *at = text.at, *end = at + text.size;
    *number = (tc_decimal){.is_negative = at < end && *at == '-'};
    if (text.size > LONGEST_NUMBER) return false;
    if (at < end && (*at == '-' || *at == '+')) at++;
    const char *start = at;
    at = scan_digits(at, end, false, number);
    const bool has_whole = at > start;
    if (at < end && (*at == '.' || (*at == ',' && has_whole))) {
        number->mark = *at;
        at = scan_digits(at + 1, end, true, number);
    }
    if (number->places == 0 && (!has_whole || number->mark == ',')) return false;
    return at == end || ((*at == 'e' || *at == 'E') && scan_exponent(at + 1, end, number));
}

double tc_decimal_value(const tc_decimal *number) {
    enum { EXACT = 22 };
    static const double powers[EXACT + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                             1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double value = (double)number->digits;
    int exponent = number->exponent;
    for (; exponent > EXACT; exponent -= EXACT) value *= powers[EXACT];
    for (; exponent < -EXACT; exponent += EXACT) value /= powers[EXACT];
    value = exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
    return number->is_negative ? -value : value;
}

bool tc_is_no_value(tc_slice text) {
    return text.size == 0 || tc_slice_among(text, "nan -nan +nan nan(ind) -nan(ind) inf -inf +inf infinity -infinity "
                                                  "na n/a #n/a null none missing invalid lost - -- ?");
}
