// Lua source, wrapped as a person would wrap it. Text from a recording is only ever written inside a string.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct tc_lua_text {
    FILE *stream;
    int64_t bytes;
    int column;
} tc_lua_text;

// Source that is never wrapped. It has room for a key and a name with every byte escaped.
typedef struct tc_lua_phrase {
    char text[512];
    int length;
} tc_lua_phrase;

void tc_lua_put(tc_lua_text *text, const char *source);
// After a comma and a space, or after a comma on a new line if it would not fit.
void tc_lua_put_item(tc_lua_text *text, const tc_lua_phrase *phrase, int indent);
// A string of any length, and in long brackets if it can be.
void tc_lua_put_string(tc_lua_text *text, const char *string, bool is_long);

void tc_lua_add(tc_lua_phrase *phrase, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Of at most TC_NAME_SIZE bytes.
void tc_lua_add_name(tc_lua_phrase *phrase, const char *name);
void tc_lua_add_number(tc_lua_phrase *phrase, double value);
// One value in Q`bits`, or a list of several, each with the fewest digits that give it back.
void tc_lua_add_fixed(tc_lua_phrase *phrase, const int64_t *values, int count, int bits);
