#include <ctype.h>
#include <string.h>

#include "formats/motion/columns.h"

typedef struct settling {
    const tc_table_survey *survey;
    const tc_motion_file_def *def;
    tc_tracking *tracking;
    bool has_warned;
} settling;

static bool has_all(const int *columns, int count) {
    for (int i = 0; i < count; i++)
        if (columns[i] == 0) return false;
    return true;
}

static bool has_any(const int *columns, int count) {
    for (int i = 0; i < count; i++)
        if (columns[i] != 0) return true;
    return false;
}

// The option's, or else the heading's, or else NULL.
static tc_status find_unit(settling *self, int column, tc_dimension quantity, const tc_named_unit **unit,
                           tc_error *error) {
    const char *options[] = {self->def->units, self->def->time_unit, self->def->angles};
    TC_TRY(tc_choose_unit(options[quantity], quantity, unit, error));
    const tc_heading *heading =
        column <= self->survey->headings.count ? &self->survey->headings.items[column - 1] : NULL;
    if (!heading || !heading->unit || heading->unit->quantity != quantity) return TC_OK;
    if (!*unit) *unit = heading->unit;
    if (*unit == heading->unit || self->has_warned) return TC_OK;
    self->has_warned = true;
    return tc_tracking_warn(self->tracking, error, "the heading of column %d says %s, and it was read in %s", column,
                            heading->unit->name, (*unit)->name);
}

static tc_status scale_three(settling *self, tc_pose_layout *pose, int first, tc_dimension quantity, tc_error *error) {
    for (int i = first; i < first + 3; i++) {
        const tc_named_unit *unit;
        TC_TRY(find_unit(self, pose->columns[i], quantity, &unit, error));
        if (!unit)
            return TC_REFUSE(error, "it does not say what unit its %s are in: give %s",
                             quantity == TC_OF_LENGTH ? "positions" : "angles", tc_unit_advice(quantity));
        pose->scales[i] = unit->size;
    }
    return TC_OK;
}

// NULL if it has no whole matrix.
static const int *find_matrix(const tc_column_group *group) {
    const int *corner = &group->of[TC_ROLE_MATRIX];
    if (*corner == 0) corner += TC_MATRIX_SIDE + 1;
    for (int row = 0; row < 3; row++)
        if (!has_all(corner + row * TC_MATRIX_SIDE, 3)) return NULL;
    return corner;
}

static bool find_position(const tc_column_group *group, int columns[3]) {
    const int *matrix = find_matrix(group);
    for (int axis = 0; axis < 3; axis++) {
        columns[axis] = group->of[TC_ROLE_X + axis];
        if (columns[axis] == 0 && matrix) columns[axis] = matrix[axis * TC_MATRIX_SIDE + 3];
    }
    return has_all(columns, 3);
}

static tc_status find_quaternion(const settling *self, tc_pose_layout *pose, tc_error *error) {
    const int *of = pose->group->of, scalar = of[TC_ROLE_QW] > 0 ? of[TC_ROLE_QW] : of[TC_ROLE_Q0];
    const int *vector = has_all(of + TC_ROLE_QX, 3) ? of + TC_ROLE_QX : of + TC_ROLE_ABOUT_X;
    const int *numbered = of + TC_ROLE_Q0 + (of[TC_ROLE_Q0] == 0);
    int *columns = pose->columns + 3;
    if (scalar > 0 && has_all(vector, 3)) {
        columns[0] = scalar;
        memcpy(columns + 1, vector, 3 * sizeof *columns);
    } else if (has_all(numbered, 4)) {
        if (!self->def->quaternion)
            return TC_REFUSE(error,
                             "it does not say what order its quaternions are in: give --quaternion wxyz or xyzw");
        const int shift = strcasecmp(self->def->quaternion, "xyzw") == 0 ? 3 : 0;
        for (int i = 0; i < 4; i++) columns[i] = numbered[(i + shift) % 4];
    } else {
        return TC_OK;
    }
    pose->form = TC_BY_QUATERNION;
    return TC_OK;
}

// Turns about fixed axes are the same turns about the tool's own, in the opposite order.
static tc_status find_angles(settling *self, tc_pose_layout *pose, tc_error *error) {
    const int *of = pose->group->of;
    const tc_column_role first = has_all(of + TC_ROLE_ANGLE, 3)  ? TC_ROLE_ANGLE
                                 : has_all(of + TC_ROLE_ROLL, 3) ? TC_ROLE_ROLL
                                                                 : TC_ROLE_ABOUT_X;
    if (!has_all(of + first, 3)) return TC_OK;
    const char *order = !self->def->euler && first == TC_ROLE_ROLL ? "zyx" : self->def->euler;
    if (!order)
        return TC_REFUSE(error, "it does not say what order its angles turn in: give --euler, such as zyx for the "
                                "tool's own axes or fixed-xyz for the tracker's");
    const bool is_fixed = tc_slice_starts(tc_slice_of(order), "fixed-");
    const char *letters = is_fixed ? order + strlen("fixed-") : order;
    if (!tc_slice_among(tc_slice_of(letters), "xyz xzy yxz yzx zxy zyx") &&
        (first != TC_ROLE_ANGLE || !tc_slice_among(tc_slice_of(letters), "xyx xzx yxy yzy zxz zyz")))
        return TC_REFUSE(error, "--euler takes the three axes in order, such as zyx or fixed-xyz, not '%.40s'", order);
    for (int i = 0; i < 3; i++) {
        const int place = is_fixed ? 2 - i : i, axis = tolower((unsigned char)letters[i]) - 'x';
        pose->axes[place] = axis;
        pose->columns[3 + place] = of[(int)first + (first == TC_ROLE_ANGLE ? i : axis)];
    }
    pose->form = TC_BY_ANGLES;
    return scale_three(self, pose, 3, TC_OF_ANGLE, error);
}

static tc_status settle_pose(settling *self, tc_pose_layout *pose, tc_error *error) {
    const tc_column_group *group = pose->group;
    for (size_t i = 0; i < TC_COUNT_OF(pose->scales); i++) pose->scales[i] = 1;
    TC_TRY(scale_three(self, pose, 0, TC_OF_LENGTH, error));
    TC_TRY(find_quaternion(self, pose, error));
    const int *matrix = find_matrix(group);
    if (pose->form == TC_NO_ATTITUDE && matrix) {
        pose->form = TC_BY_MATRIX;
        for (int i = 0; i < TC_BY_MATRIX; i++) pose->columns[3 + i] = matrix[i / 3 * TC_MATRIX_SIDE + i % 3];
    }
    if (pose->form == TC_NO_ATTITUDE) TC_TRY(find_angles(self, pose, error));
    pose->first = pose->columns[0];
    pose->last = (int)tc_max(group->of[TC_ROLE_GRIPPER], group->markers);
    for (int i = 0; i < 3 + (int)pose->form; i++) {
        pose->first = (int)tc_min(pose->first, pose->columns[i]);
        pose->last = (int)tc_max(pose->last, pose->columns[i]);
    }
    if (pose->form != TC_NO_ATTITUDE || !has_any(group->of + TC_ROLE_QW, TC_ROLE_STATUS - TC_ROLE_QW)) return TC_OK;
    return tc_tracking_warn(self->tracking, error,
                            "the pose from column %d has only part of a rotation, which was "
                            "left out: map the rest with --columns",
                            pose->first);
}

static tc_status settle_clock(settling *self, const tc_column_roles *roles, tc_row_layout *layout, tc_error *error) {
    static const int64_t units[] = {TC_SECOND, 3600 * TC_SECOND, 60 * TC_SECOND, TC_SECOND, 1000000, 1000, 1};
    if (self->def->rate > 0) return TC_OK;
    if (roles->of[TC_ROLE_HOUR] > 0 && roles->of[TC_ROLE_SECOND] > 0 && roles->of[TC_ROLE_MINUTE] == 0)
        return TC_REFUSE(error, "its clock has hours and seconds, but no minutes: give --columns clock=COLUMNS");
    for (tc_column_role role = TC_ROLE_TIME; role < TC_ROLE_COUNTER; role++) {
        const int column = roles->of[role];
        const tc_named_unit *unit = NULL;
        if (column == 0) continue;
        if (role == TC_ROLE_TIME) TC_TRY(find_unit(self, column, TC_OF_TIME, &unit, error));
        layout->is_time_unit_assumed |= role == TC_ROLE_TIME && !unit;
        layout->clock[layout->clock_count].column = column;
        layout->clock[layout->clock_count++].unit = unit ? (int64_t)unit->size : units[role - TC_ROLE_TIME];
    }
    if (layout->clock_count > 0) return TC_OK;
    return TC_REFUSE(error, "it has no column of times: give its rows a second with --rate, or --columns time=COLUMN");
}

// A lone tool also has the columns that name no tool, as in "tip_x, tip_y, tip_z, qw, qx, qy, qz".
static void adopt_unnamed(const tc_column_roles *roles, tc_column_group *tool) {
    const bool has_rotation = has_any(tool->of + TC_ROLE_QW, TC_ROLE_STATUS - TC_ROLE_QW);
    TC_EACH(const tc_column_group, group, roles->groups) {
        for (tc_column_role role = has_rotation ? TC_ROLE_STATUS : TC_ROLE_QW; role < TC_TOOL_ROLES && !group->name[0];
             role++)
            if (tool->of[role] == 0) tool->of[role] = group->of[role];
    }
}

tc_status tc_settle_layout(const tc_table_survey *survey, tc_column_roles *roles, tc_row_layout *layout,
                           tc_tracking *tracking, tc_error *error) {
    settling self = {survey, &roles->def, tracking, false};
    bool is_any_mapped = false;
    tc_column_group *last = NULL;
    TC_EACH(const tc_column_group, group, roles->groups) is_any_mapped |= group->is_mapped;
    TC_EACH(tc_column_group, group, roles->groups) {
        tc_pose_layout pose = {.group = group};
        const bool is_placed = find_position(group, pose.columns);
        if (group->is_mapped && !is_placed) return TC_REFUSE(error, "--columns must give a tool all of x, y and z");
        if (!is_placed || group->is_mapped != is_any_mapped) continue;
        if (layout->pose_count == TC_MAX_MOTION_TOOLS)
            return TC_REFUSE(error, "it has more than the limit of %d tools", TC_MAX_MOTION_TOOLS);
        layout->poses[layout->pose_count++] = pose;
        last = group;
    }
    if (!last)
        return TC_REFUSE(error, "no headings say where x, y and z are: give --format, or a mapping such as --columns "
                                "time=1,position=2..4");
    if (layout->pose_count == 1) adopt_unnamed(roles, last);
    for (int i = 0; i < layout->pose_count; i++) TC_TRY(settle_pose(&self, &layout->poses[i], error));
    return settle_clock(&self, roles, layout, error);
}
