#include "api/exports/lua/text.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "api/quantise.h"
#include "kernels/numbers.h"
#include "recorder/utf8.h"

enum { WIDTH = 120, ROOM_TO_CLOSE = 2, ESCAPE_SIZE = 5, MOST_LEVELS = 8 };

void tc_lua_put(tc_lua_text *text, const char *source) {
    const size_t length = strlen(source);
    const char *line = strrchr(source, '\n');
    fwrite(source, 1, length, text->stream);
    text->bytes += (int64_t)length;
    text->column = line ? (int)strlen(line + 1) : text->column + (int)length;
}

void tc_lua_put_item(tc_lua_text *text, const tc_lua_phrase *phrase, int indent) {
    const bool fits = text->column + 2 + phrase->length + ROOM_TO_CLOSE <= WIDTH;
    tc_lua_put(text, fits ? ", " : ",\n");
    for (int i = 0; i < indent && !fits; i++) tc_lua_put(text, " ");
    tc_lua_put(text, phrase->text);
}

static bool is_utf8(const char *string) {
    const char *letter = string;
    while (*letter && (unsigned char)*letter < 128) letter++;
    return !*letter || tc_is_utf8(string, strlen(string));
}

// Three digits, so that a digit after it is not read as a part of it.
static const char *escape(char letter, bool keeps_high_bytes, char result[ESCAPE_SIZE]) {
    const unsigned char byte = (unsigned char)letter;
    if (byte == '\n') return "\\n";
    if (byte < ' ' || byte == 127 || (byte > 127 && !keeps_high_bytes))
        snprintf(result, ESCAPE_SIZE, "\\%03u", byte);
    else
        snprintf(result, ESCAPE_SIZE, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", letter);
    return result;
}

// Long brackets have no escapes, and would change a carriage return.
static bool put_long_string(tc_lua_text *text, const char *string) {
    for (const char *letter = string; *letter; letter++)
        if ((unsigned char)*letter < ' ' && *letter != '\n' && *letter != '\t') return false;
    for (int level = 0; level < MOST_LEVELS; level++) {
        tc_lua_phrase open = {0}, close = {0};
        tc_lua_add(&open, "[%.*s[\n", level, "========");
        tc_lua_add(&close, "]%.*s]", level, "========");
        // The string's own end must not run into the bracket either.
        if (strstr(string, close.text) || !string[0] || strchr("]=", string[strlen(string) - 1])) continue;
        tc_lua_put(text, open.text);
        tc_lua_put(text, string);
        tc_lua_put(text, close.text);
        return true;
    }
    return false;
}

void tc_lua_put_string(tc_lua_text *text, const char *string, bool is_long) {
    const bool is_sound = is_utf8(string);
    if (is_long && is_sound && put_long_string(text, string)) return;
    tc_lua_put(text, "\"");
    for (; *string; string++) tc_lua_put(text, escape(*string, is_sound, (char[ESCAPE_SIZE]){0}));
    tc_lua_put(text, "\"");
}

void tc_lua_add(tc_lua_phrase *phrase, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int room = (int)sizeof phrase->text - phrase->length;
    const int length = vsnprintf(phrase->text + phrase->length, (size_t)room, format, values);
    va_end(values);
    TC_ASSERT(length >= 0 && length < room);
    phrase->length += length;
}

void tc_lua_add_name(tc_lua_phrase *phrase, const char *name) {
    const bool is_sound = is_utf8(name);
    tc_lua_add(phrase, "\"");
    for (; *name; name++) tc_lua_add(phrase, "%s", escape(*name, is_sound, (char[ESCAPE_SIZE]){0}));
    tc_lua_add(phrase, "\"");
}

void tc_lua_add_number(tc_lua_phrase *phrase, double value) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value, text);
    tc_lua_add(phrase, "%s", isfinite(value) ? text : value > 0 ? "math.huge" : "-math.huge");
}

void tc_lua_add_fixed(tc_lua_phrase *phrase, const int64_t *values, int count, int bits) {
    for (int i = 0; i < count; i++) {
        if (count > 1) tc_lua_add(phrase, i == 0 ? "{" : ", ");
        tc_lua_add_number(phrase, tc_shortest_real(values[i], bits));
    }
    if (count > 1) tc_lua_add(phrase, "}");
}
