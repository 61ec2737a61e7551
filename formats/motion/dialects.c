// The tables whose columns and units their format fixes.
#include <stdio.h>
#include <string.h>

#include "formats/motion/columns.h"

static void set_run(int *roles, int first_column, int count) {
    for (int i = 0; i < count; i++) roles[i] = first_column + i;
}

static void set_default(const char **option, const char *value) {
    if (!*option) *option = value;
}

static tc_status expect_width(const tc_table_survey *survey, const char *format, int width, tc_error *error) {
    if (survey->width == width) return TC_OK;
    return TC_REFUSE(error, "its rows have %d columns, and those of %s have %d: check --format", survey->width, format,
                     width);
}

static tc_status name_jigsaws(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error) {
    enum { BLOCK = 19, RATE = 30 };
    static const char *const names[] = {"left_master", "right_master", "left_patient", "right_patient"};
    TC_TRY(expect_width(survey, "JIGSAWS", 4 * BLOCK, error));
    for (int i = 0; i < 4; i++) {
        tc_column_group *group;
        TC_TRY(tc_find_group(roles, tc_slice_of(names[i]), &group, error));
        set_run(&group->of[TC_ROLE_X], BLOCK * i + 1, 3);
        for (int row = 0; row < 3; row++)
            set_run(&group->of[TC_ROLE_MATRIX + TC_MATRIX_SIDE * row], BLOCK * i + 4 + 3 * row, 3);
        group->of[TC_ROLE_GRIPPER] = BLOCK * (i + 1);
        group->is_held = i >= 2;
    }
    if (roles->def.rate == 0) roles->def.rate = RATE;
    return TC_OK;
}

// x, y, z, qx, qy, qz, qw.
static tc_status name_pose(tc_column_roles *roles, int first_column, tc_error *error) {
    tc_column_group *group;
    TC_TRY(tc_find_group(roles, tc_slice_of(""), &group, error));
    set_run(&group->of[TC_ROLE_X], first_column, 3);
    set_run(&group->of[TC_ROLE_QX], first_column + 3, 3);
    group->of[TC_ROLE_QW] = first_column + 6;
    return TC_OK;
}

static tc_status name_tum(const tc_table_survey *survey, tc_column_roles *roles, tc_error *error) {
    TC_TRY(expect_width(survey, "TUM", 8, error));
    roles->of[TC_ROLE_TIME] = 1;
    set_default(&roles->def.time_unit, "s");
    return name_pose(roles, 2, error);
}

// The stamp says when the pose was measured, and the first column only when it arrived. Some nodes leave it zero.
static tc_status name_ros(const tc_table_survey *survey, const tc_cells *example, tc_column_roles *roles,
                          tc_error *error) {
    int stamp = survey->is_ros ? 0 : 3;
    for (int i = survey->headings.count; i > 0 && survey->is_ros; i--)
        if (tc_slice_ends(tc_slice_of(survey->headings.items[i - 1].text), ".stamp")) stamp = i;
    if (!survey->is_ros) TC_TRY(expect_width(survey, "a ROS pose", 11, error));
    TC_TRY(survey->is_ros ? tc_recognise_columns(survey, roles, error) : name_pose(roles, 5, error));
    tc_decimal number;
    const bool is_unstamped =
        stamp == 0 || (tc_scan_decimal(tc_cell_in_column(example, stamp), &number) && number.digits == 0);
    roles->of[TC_ROLE_TIME] = is_unstamped ? 1 : stamp;
    set_default(&roles->def.time_unit, "ns");
    return TC_OK;
}

static bool is_headed(const tc_table_survey *survey, int column, const char *word) {
    return column <= survey->headings.count && tc_slice_is(tc_slice_of(survey->headings.items[column - 1].text), word);
}

bool tc_is_ndi_header(const tc_table_survey *survey) {
    return is_headed(survey, 3, "Frame") && tc_slice_starts(tc_slice_of(survey->headings.items[0].text), "Tool") &&
           tc_slice_starts(tc_slice_of(survey->headings.items[1].text), "Port");
}

// "Port 0x01: Probe  s/n:3E4C880C" is Probe, or Port 0x01 if that is taken or it has no name.
static tc_status add_ndi_tool(tc_slice label, tc_column_roles *roles, tc_column_group **group, tc_error *error) {
    const int count = roles->groups.count;
    const tc_slice port = tc_take_until(&label, ':');
    for (size_t at = 0; at < label.size; at++)
        if (tc_slice_starts(tc_slice_from(label, at), "s/n")) label.size = at;
    char number[TC_NAME_SIZE];
    snprintf(number, sizeof number, "tool%d", count + 1);
    const tc_slice choices[] = {tc_trim(label), port, tc_slice_of(number)};
    for (size_t i = 0; i < TC_COUNT_OF(choices) && roles->groups.count == count; i++)
        if (choices[i].size > 0) TC_TRY(tc_find_group(roles, choices[i], group, error));
    return roles->groups.count > count ? TC_OK : TC_REFUSE(error, "two tools are named '%s'", number);
}

// Names repeat, for each tool and then for each of its markers, so the first after a tool's port is its own.
static tc_status name_ndi(const tc_table_survey *survey, const tc_cells *example, tc_column_roles *roles,
                          tc_error *error) {
    tc_column_group *group = NULL;
    for (int column = 1; column <= survey->headings.count; column++) {
        const tc_heading *heading = &survey->headings.items[column - 1];
        if (is_headed(survey, column + 1, "Frame")) {
            const bool is_bare = is_headed(survey, column, "Port");
            TC_TRY(add_ndi_tool(is_bare ? tc_cell_in_column(example, column) : tc_slice_of(heading->text), roles,
                                &group, error));
            if (roles->of[TC_ROLE_COUNTER] == 0) roles->of[TC_ROLE_COUNTER] = column + 1;
        } else if (group && group->markers > 0) {
            group->marker_cells++;
        } else if (group && is_headed(survey, column, "Markers")) {
            group->markers = column;
        } else if (group && heading->role != TC_ROLE_NONE && heading->role <= TC_ROLE_TIME) {
            int *known = heading->role == TC_ROLE_TIME ? &roles->of[TC_ROLE_TIME] : &group->of[heading->role];
            if (*known == 0) *known = column;
        }
    }
    if (!group) return TC_REFUSE(error, "it has no header with NDI's Port, Frame, Q0 and Tx: check --format");
    set_default(&roles->def.time_unit, "s");
    set_default(&roles->def.euler, "zyx");
    set_default(&roles->def.angles, "degrees");
    return TC_OK;
}

// "frame" may also head the name of a frame of reference.
static tc_status name_csv(const tc_table_survey *survey, const tc_cells *example, tc_column_roles *roles,
                          tc_error *error) {
    TC_TRY(tc_recognise_columns(survey, roles, error));
    int *counter = &roles->of[TC_ROLE_COUNTER];
    if (*counter > 0 && !tc_scan_decimal(tc_cell_in_column(example, *counter), &(tc_decimal){0})) *counter = 0;
    return TC_OK;
}

tc_status tc_name_columns(const char *format, const tc_table_survey *survey, const tc_cells *example,
                          tc_column_roles *roles, tc_error *error) {
    if (strcmp(format, "csv") == 0) return name_csv(survey, example, roles, error);
    const bool is_ndi = strcmp(format, "ndi") == 0;
    set_default(&roles->def.units, is_ndi ? "mm" : "m");
    if (is_ndi) return name_ndi(survey, example, roles, error);
    if (strcmp(format, "ros") == 0) return name_ros(survey, example, roles, error);
    return (strcmp(format, "tum") == 0 ? name_tum : name_jigsaws)(survey, roles, error);
}
