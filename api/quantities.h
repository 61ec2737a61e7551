// The SI unit and the fixed-point format of each field of the commands and of the state.
#pragma once

typedef struct tc_quantity {
    const char *owners; // Kinds of thing and of command, or NULL for any.
    const char *fields, *unit;
    int bits;
} tc_quantity;

// `owner` is "body", "tool", "fabric" or "world", and `command` is a command's kind. Either may be NULL, and so is the
// result for a field that is not known.
const tc_quantity *tc_find_quantity(const char *owner, const char *command, const char *field);
