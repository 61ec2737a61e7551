// What a column's heading says that it holds.
#pragma once

#include "engine/limits.h"
#include "formats/motion/units.h"

enum { TC_MATRIX_SIDE = 5 }; // Rows and columns count from 0 to 3, or from 1 to 4.

typedef enum tc_column_role {
    TC_ROLE_NONE,
    TC_ROLE_X,
    TC_ROLE_Y,
    TC_ROLE_Z,
    TC_ROLE_QW,
    TC_ROLE_QX,
    TC_ROLE_QY,
    TC_ROLE_QZ,
    TC_ROLE_Q0,                       // And to Q4: a quaternion's parts in an order that is not known.
    TC_ROLE_ABOUT_X = TC_ROLE_Q0 + 5, // And y and z: angles, or with a w, a quaternion's parts.
    TC_ROLE_ROLL = TC_ROLE_ABOUT_X + 3,
    TC_ROLE_PITCH,
    TC_ROLE_YAW,
    TC_ROLE_ANGLE, // Three, in the order in which they turn.
    TC_ROLE_MATRIX = TC_ROLE_ANGLE + 3,
    TC_ROLE_STATUS = TC_ROLE_MATRIX + TC_MATRIX_SIDE * TC_MATRIX_SIDE,
    TC_ROLE_VALID,
    TC_ROLE_GRIPPER,
    TC_TOOL_ROLES, // The rest belong to the whole row.
    TC_ROLE_TIME = TC_TOOL_ROLES,
    TC_ROLE_HOUR,
    TC_ROLE_MINUTE,
    TC_ROLE_SECOND,
    TC_ROLE_MILLISECOND,
    TC_ROLE_MICROSECOND,
    TC_ROLE_NANOSECOND,
    TC_ROLE_COUNTER,
    TC_ROLE_TOOL,
    TC_ROLES
} tc_column_role;

typedef struct tc_heading {
    char text[2 * TC_NAME_SIZE];
    char tool[TC_NAME_SIZE]; // The words that are left, in lower case.
    tc_column_role role;
    const tc_named_unit *unit; // Or NULL.
} tc_heading;

tc_heading tc_read_heading(tc_slice text);
// The role that one word names, or TC_ROLE_NONE.
tc_column_role tc_role_named(tc_slice word);
