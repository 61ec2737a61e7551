// Which column has which role: first as headings, a format or the user name them, and then settled for reading.
// Columns count from 1, and 0 is none.
#pragma once

#include "formats/motion/survey.h"
#include "formats/motion/tracking.h"

typedef struct tc_column_group {
    char name[TC_NAME_SIZE]; // Empty if nothing names it.
    int of[TC_TOOL_ROLES];
    bool is_mapped, is_held;
    int markers, marker_cells; // NDI's count of the markers that follow, and how many cells the header has for them.
} tc_column_group;

typedef struct tc_column_roles {
    TC_LIST(tc_column_group) groups;
    int of[TC_ROLES];       // Those of the whole row.
    tc_motion_file_def def; // The user's, with the format's defaults.
} tc_column_roles;

// columns.c
// Adds it if it is not there. It lasts until the next is added.
tc_status tc_find_group(tc_column_roles *roles, tc_slice name, tc_column_group **group, tc_error *error);
tc_status tc_recognise_columns(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error);

// mapping.c: the user's `columns`, which overrule the others.
tc_status tc_map_columns(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error);

// dialects.c: `format` is a table's. `example` holds its first row.
tc_status tc_name_columns(const char *format, const tc_table_survey *survey, const tc_cells *example,
                          tc_column_roles *roles, tc_error *error);
bool tc_is_ndi_header(const tc_table_survey *survey);

// layout.c
typedef enum tc_attitude_form {
    TC_NO_ATTITUDE,
    TC_BY_ANGLES = 3,
    TC_BY_QUATERNION = 4,
    TC_BY_MATRIX = 9
} tc_attitude_form;

typedef struct tc_pose_layout {
    const tc_column_group *group;
    tc_attitude_form form; // Also how many numbers that takes.
    int columns[3 + TC_BY_MATRIX];
    double scales[3 + TC_BY_MATRIX];
    int axes[3];
    int first, last; // The least and the greatest of its columns.
} tc_pose_layout;

typedef struct tc_row_layout {
    tc_pose_layout poses[TC_MAX_MOTION_TOOLS];
    int pose_count;
    struct {
        int column;
        int64_t unit;
    } clock[TC_ROLE_COUNTER - TC_ROLE_TIME]; // Its parts add up to the time.
    int clock_count;
    bool is_time_unit_assumed;
} tc_row_layout;

// Asks for whatever is still not known.
tc_status tc_settle_layout(const tc_table_survey *survey, tc_column_roles *roles, tc_row_layout *layout,
                           tc_tracking *tracking, tc_error *error);
