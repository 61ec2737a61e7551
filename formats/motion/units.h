// The units that a heading or an option may name.
#pragma once

#include "formats/motion/text.h"

typedef enum tc_dimension { TC_OF_LENGTH, TC_OF_TIME, TC_OF_ANGLE } tc_dimension;

typedef struct tc_named_unit {
    const char *name, *spellings;
    tc_dimension quantity;
    double size; // In metres, nanoseconds or radians.
} tc_named_unit;

// NULL if there is none of that name.
const tc_named_unit *tc_find_unit(tc_slice name);
// The unit that an option gives, or NULL if `name` is.
tc_status tc_choose_unit(const char *name, tc_dimension quantity, const tc_named_unit **unit, tc_error *error);
// Such as "--angles degrees or radians".
const char *tc_unit_advice(tc_dimension quantity);
