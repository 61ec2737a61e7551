#include "formats/motion/row.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/motion/attitudes.h"
#include "formats/motion/statuses.h"

// NDI writes -3.697314E28 for a tool that it has lost.
static const double least_sentinel = 1e20;

// Beside 0.5, 1,234 is more than a thousand, and beside 0,5 so is 1.234. Neither is guessed at.
static tc_status check_mark(const tc_decimal *number, tc_slice cell, int column, tc_motion_row *row, tc_error *error) {
    if (!row->mark) row->mark = number->mark;
    if (!number->mark || number->mark == row->mark) return TC_OK;
    return TC_REFUSE(error,
                     "column %d has '%.*s', where other numbers have a decimal %s: write them all one way, with "
                     "no marks for thousands",
                     column, TC_SHOWN(cell), row->mark == '.' ? "point" : "comma");
}

// It is NaN if there is none.
static tc_status read_number(const tc_cells *cells, int column, tc_motion_row *row, double *value, tc_error *error) {
    const tc_slice cell = tc_cell_in_column(cells, column);
    tc_decimal number;
    *value = NAN;
    if (!tc_scan_decimal(cell, &number))
        return tc_is_no_value(cell)
                   ? TC_OK
                   : TC_REFUSE(error, "column %d has '%.*s', which is not a number", column, TC_SHOWN(cell));
    const double read = tc_decimal_value(&number);
    if (fabs(read) < least_sentinel) *value = read;
    return check_mark(&number, cell, column, row, error);
}

static tc_status read_time(const tc_cells *cells, const tc_row_layout *layout, tc_motion_row *row, tc_error *error) {
    row->time = 0;
    row->is_wall_clock = layout->clock_count > 1;
    for (int i = 0; i < layout->clock_count; i++) {
        const int column = layout->clock[i].column;
        const tc_slice cell = tc_cell_in_column(cells, column);
        tc_decimal number;
        tc_stamp part;
        if (tc_scan_decimal(cell, &number) && tc_stamp_of(&number, layout->clock[i].unit, &part))
            TC_TRY(check_mark(&number, cell, column, row, error));
        else if (tc_scan_clock(cell, &part))
            row->is_wall_clock = true;
        else
            return TC_REFUSE(error, "column %d has '%.*s', which is not a time such as 1.25 or 04:15:52.821", column,
                             TC_SHOWN(cell));
        row->time += part;
    }
    return TC_OK;
}

static bool is_flagged_lost(const tc_cells *cells, const tc_column_group *group, int shift, tc_motion_row *row) {
    const int status = group->of[TC_ROLE_STATUS], valid = group->of[TC_ROLE_VALID];
    if (valid > 0 && tc_slice_among(tc_cell_in_column(cells, valid + shift), "0 0.0 0,0 false no n")) return true;
    if (status == 0) return false;
    const tc_slice cell = tc_cell_in_column(cells, status + shift);
    const tc_status_sense sense = tc_read_status(cell);
    if (sense == TC_SAYS_LOST) return true;
    if (sense == TC_SAYS_OTHER && row->odd_status.column == 0 && cell.size > 0) {
        row->odd_status.column = status;
        snprintf(row->odd_status.text, sizeof row->odd_status.text, "%.*s", TC_SHOWN(cell));
    }
    row->odd_status.has_rival |= !tc_slice_is(cell, row->odd_status.text);
    return false;
}

// Such as -999 or 9999 on every axis.
static bool is_all_nines(const double position[3]) {
    if (position[0] != position[1] || position[0] != position[2]) return false;
    const double size = fabs(position[0]);
    return size == 999 || size == 9999 || size == 99999 || size == 999999;
}

static tc_status read_pose(const tc_cells *cells, const tc_pose_layout *pose, int shift, tc_motion_row *row, int tool,
                           tc_error *error) {
    double values[3 + TC_BY_MATRIX] = {0};
    bool is_whole = true, is_turned = pose->form <= TC_BY_ANGLES;
    if (is_flagged_lost(cells, pose->group, shift, row)) return TC_OK;
    for (int i = 0; i < 3 + (int)pose->form; i++) {
        TC_TRY(read_number(cells, pose->columns[i] + shift, row, &values[i], error));
        is_whole &= !isnan(values[i]);
        is_turned |= i >= 3 && values[i] != 0;
    }
    if (!is_whole || !is_turned || is_all_nines(values)) return TC_OK;
    for (int i = 0; i < 3 + (int)pose->form; i++) values[i] *= pose->scales[i];
    tc_motion_sample *sample = &row->samples[tool];
    *sample = (tc_motion_sample){{values[0], values[1], values[2]}, {1, 0, 0, 0}, 0, 0};
    if (pose->form == TC_BY_ANGLES) tc_attitude_of_angles(values + 3, pose->axes, sample->attitude);
    if (pose->form == TC_BY_QUATERNION && !tc_attitude_of_quaternion(values + 3, sample->attitude))
        return TC_REFUSE(error, "the quaternion with its w in column %d is far from unit length",
                         pose->columns[3] + shift);
    if (pose->form == TC_BY_MATRIX && !tc_attitude_of_matrix(values + 3, sample->attitude))
        return TC_REFUSE(error, "the matrix from column %d is not a rotation", pose->columns[3] + shift);
    // A gripper's column may hold words, and the pose is good without it.
    tc_decimal angle;
    const int gripper = pose->group->of[TC_ROLE_GRIPPER];
    if (gripper > 0 && tc_scan_decimal(tc_cell_in_column(cells, gripper + shift), &angle))
        sample->gripper = fmax(fmin(tc_decimal_value(&angle), least_sentinel), -least_sentinel);
    row->is_seen[tool] = true;
    return TC_OK;
}

// How far the next tool's cells have moved, because this one has other markers than the header gave it.
static int shift_by_markers(const tc_cells *cells, const tc_column_group *group, int shift) {
    enum { CELLS_A_MARKER = 4 };
    tc_decimal count;
    if (group->markers == 0 || !tc_scan_decimal(tc_cell_in_column(cells, group->markers + shift), &count)) return 0;
    return CELLS_A_MARKER * (int)fmin(fabs(tc_decimal_value(&count)), TC_MAX_MOTION_COLUMNS) - group->marker_cells;
}

tc_status tc_read_motion_row(const tc_cells *cells, const tc_row_layout *layout, int header_width, tc_motion_row *row,
                             tc_error *error) {
    int shift = 0;
    row->is_short = false;
    for (int tool = 0; tool < layout->pose_count; tool++) {
        const tc_pose_layout *pose = &layout->poses[tool];
        // Some programs leave out the empty cells at the end of a row, so a later tool may be missing altogether.
        const bool is_left_out =
            tool > 0 && pose->first + shift > cells->width && cells->separator != ' ' && pose->group->markers == 0;
        row->is_short = pose->last + shift > cells->count && !is_left_out;
        if (row->is_short) return TC_REFUSE(error, "it has %d columns, and needs %d", cells->count, pose->last + shift);
        row->is_seen[tool] = false;
        TC_TRY(read_pose(cells, pose, shift, row, tool, error));
        if (cells->width != header_width) shift += shift_by_markers(cells, pose->group, shift);
    }
    row->is_void = layout->clock_count > 0 && tc_is_no_value(tc_cell_in_column(cells, layout->clock[0].column));
    for (int tool = 0; tool < layout->pose_count; tool++) row->is_void &= !row->is_seen[tool];
    return row->is_void ? TC_OK : read_time(cells, layout, row, error);
}
