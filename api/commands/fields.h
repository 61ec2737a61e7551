// How a person writes each field of a command, for reading it and for writing it out.
#pragma once

#include "engine/commands.h"

typedef enum tc_thing_kind {
    TC_THING_TISSUE,
    TC_THING_TOOL,
    TC_THING_FABRIC,
    TC_THING_TIE,
    TC_THING_FLOW,
    TC_THING_SNAPSHOT,
    TC_THING_KINDS,
    TC_NO_THING = TC_THING_KINDS
} tc_thing_kind;

typedef enum tc_spelling_form {
    TC_SPELT_AS_NUMBERS,
    TC_SPELT_AS_ROTATION,
    TC_SPELT_AS_CURVE, // In the format of the command's trait. One number is a level curve.
    TC_SPELT_AS_SWITCH,
    TC_SPELT_AS_CHOICE,
    TC_SPELT_AS_COLOUR,
    TC_SPELT_AS_THING
} tc_spelling_form;

typedef struct tc_spelling {
    tc_spelling_form form;
    int bits;
    const char *const *choices; // One for each value from zero.
    tc_thing_kind thing;
} tc_spelling;

extern const char *const tc_thing_names[TC_THING_KINDS];

// The command's fields before this one must be in range.
tc_spelling tc_spelling_of(const tc_command *command, const tc_field_info *field);
// What a field is when it is left out.
int64_t tc_unsaid_value(const tc_field_info *field, int index);
// What is added to 0xRRGGBB to store it, so that the field's least value is no colour.
static inline int64_t tc_colour_offset(const tc_field_info *field) { return field->least + 1; }

// It suggests the nearest for a name that is not known.
tc_status tc_find_command_kind(const char *name, tc_command_kind *kind, tc_error *error);
// A set_flow makes one only if its number is the next.
tc_thing_kind tc_thing_made_by(tc_command_kind kind);
bool tc_takes_name(tc_command_kind kind);
