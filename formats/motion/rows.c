#include "formats/motion/rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/motion/endings.h"
#include "formats/motion/row.h"

enum { MOST_STRAYS = 16 };

typedef struct reading {
    const tc_table_survey *survey;
    const tc_column_roles *roles;
    const tc_row_layout *layout;
    tc_cells *cells;
    tc_tracking *tracking;
    tc_lines lines;
    tc_motion_row row;
    tc_stamp days, last_time;
    int64_t rows;
    // Lines that are not rows are forgiven before a header or the end, where a logger stopped, and nowhere else.
    int strays;
    tc_error first_stray;
    int64_t forgiven, first_forgiven_line;
    tc_row_endings endings;
} reading;

static tc_status add_tool(reading *self, tc_slice name, const tc_pose_layout *pose, int *index, tc_error *error) {
    TC_TRY(tc_add_tracked_tool(self->tracking, name, index, error));
    tc_tracked_tool *tool = &self->tracking->tools[*index];
    tool->has_rotation = pose->form != TC_NO_ATTITUDE;
    tool->can_be_all_zeros = pose->form <= TC_BY_ANGLES;
    tool->has_gripper = pose->group->of[TC_ROLE_GRIPPER] > 0;
    tool->is_held = pose->group->is_held;
    return TC_OK;
}

// Rows that each hold one pose may say whose it is.
static bool has_tool_column(const reading *self) {
    return self->roles->of[TC_ROLE_TOOL] > 0 && self->layout->pose_count == 1;
}

static tc_slice name_of(const tc_pose_layout *pose) {
    return tc_slice_of(pose->group->name[0] ? pose->group->name : "tool");
}

static tc_status find_row_tool(reading *self, int *tool, tc_error *error) {
    tc_slice name = tc_cell_in_column(self->cells, self->roles->of[TC_ROLE_TOOL]);
    if (name.size == 0) name = name_of(self->layout->poses);
    *tool = tc_find_tracked_tool(self->tracking, name);
    return *tool >= 0 ? TC_OK : add_tool(self, name, self->layout->poses, tool, error);
}

// With no clock, the tracker's own frame number shows where rows are missing.
static tc_status count_frame(const reading *self, int tool, tc_stamp *count, tc_error *error) {
    const int32_t frames = self->tracking->times.count;
    const int column = self->roles->of[TC_ROLE_COUNTER];
    *count = frames - (self->tracking->tools[tool].frames_heard < frames);
    tc_decimal number;
    const tc_slice cell = tc_cell_in_column(self->cells, column);
    if (column == 0 || (tc_scan_decimal(cell, &number) && tc_stamp_of(&number, 1, count))) return TC_OK;
    return TC_REFUSE(error, "column %d has '%.*s', which is not a frame's number", column, TC_SHOWN(cell));
}

static tc_status add_row(reading *self, tc_error *error) {
    const tc_motion_row *row = &self->row;
    int first_tool = 0;
    if (has_tool_column(self)) TC_TRY(find_row_tool(self, &first_tool, error));
    for (int i = 0; i < self->layout->pose_count && row->is_void; i++) self->tracking->tools[first_tool + i].lost++;
    if (row->is_void) return TC_OK;
    tc_stamp time = row->time;
    if (self->layout->clock_count == 0) TC_TRY(count_frame(self, first_tool, &time, error));
    const bool is_past_midnight =
        row->is_wall_clock && self->last_time < TC_DAY && self->last_time - time > TC_DAY / 24 * 23;
    if (is_past_midnight) self->days += TC_DAY;
    self->last_time = time;
    TC_TRY(tc_begin_frame(self->tracking, time + self->days, self->lines.number, error));
    for (int i = 0; i < self->layout->pose_count; i++)
        TC_TRY(tc_add_motion_sample(self->tracking, first_tool + i, row->is_seen[i] ? &row->samples[i] : NULL, error));
    self->rows++;
    return TC_OK;
}

static tc_status parse_row(reading *self, tc_error *error) {
    const tc_table_survey *survey = self->survey;
    const int width = survey->headings.count > 0 ? survey->headings.count : survey->width;
    TC_TRY(tc_read_motion_row(self->cells, self->layout, width, &self->row, error));
    // NDI's rows are as wide as their markers make them.
    if (self->layout->poses[0].group->markers > 0) return TC_OK;
    // Otherwise numbers that a comma has split would pass for other columns.
    if (self->cells->width > width && tc_scan_decimal(tc_cell_in_column(self->cells, width + 1), &(tc_decimal){0}))
        return TC_REFUSE(error, "it has %d columns, and %s %d", self->cells->width,
                         survey->headings.count > 0 ? "the header has" : "other rows have", width);
    if (self->lines.is_unended && tc_is_cut_short(&self->endings, self->cells))
        return TC_REFUSE(error, "it is cut short");
    tc_note_ending(&self->endings, self->cells);
    return TC_OK;
}

static bool is_header(const reading *self) {
    const tc_table_survey *survey = self->survey;
    if (survey->headings.count != self->cells->width) return false;
    for (int i = 1; i < survey->headings.count; i++)
        if (!tc_slice_starts(self->cells->items[i], survey->headings.items[i].text)) return false;
    return true;
}

static void forgive_strays(reading *self) {
    self->forgiven += self->strays;
    self->strays = 0;
}

static tc_status refuse_strays(const reading *self, tc_error *error) {
    return TC_REFUSE(error, "%s", self->first_stray.message);
}

static tc_status read_line(reading *self, tc_slice line, tc_error *error) {
    const int64_t number = self->lines.number;
    const bool is_comment = tc_take_comment_mark(&line);
    TC_TRY(tc_blame_line(tc_split_line(self->cells, line, error), number, error));
    if (self->cells->width == 0) return TC_OK;
    if (is_header(self)) {
        forgive_strays(self);
        return TC_OK;
    }
    if (is_comment) return TC_OK;
    tc_error cause;
    self->row.is_short = false;
    if (tc_blame_line(parse_row(self, &cause), number, &cause) == TC_OK)
        return self->strays > 0 ? refuse_strays(self, error) : tc_blame_line(add_row(self, error), number, error);
    const bool is_stray = self->row.is_short || self->lines.is_unended || tc_count_numbers(self->cells) < 2;
    if (self->strays++ == 0) self->first_stray = cause;
    if (self->first_forgiven_line == 0) self->first_forgiven_line = number;
    return is_stray && self->strays <= MOST_STRAYS ? TC_OK : refuse_strays(self, error);
}

// No tracker takes seconds over a sample, so such times are in some smaller unit.
static tc_status check_time_unit(const reading *self, tc_error *error) {
    int64_t interval;
    if (!self->layout->is_time_unit_assumed || self->row.is_wall_clock) return TC_OK;
    TC_TRY(tc_median_interval(self->tracking, NULL, &interval, error));
    if (interval >= 2 * TC_SECOND || self->tracking->origin > (tc_stamp)100 * TC_SECOND * TC_SECOND)
        return TC_REFUSE(error, "its times go up by %g a row, and it does not say in what unit: give %s",
                         (double)interval / 1e9, tc_unit_advice(TC_OF_TIME));
    if (interval < TC_SECOND) return TC_OK;
    return tc_tracking_warn(self->tracking, error,
                            "its times were read as seconds, which makes its rows %g s apart: "
                            "if they are not, give --time-unit",
                            (double)interval / 1e9);
}

static tc_status finish(reading *self, tc_error *error) {
    if (self->rows == 0 && self->strays > 0) return refuse_strays(self, error);
    if (self->rows == 0)
        return tc_blame_line(TC_REFUSE(error, "the trial is empty: it has no rows"), self->lines.number, error);
    forgive_strays(self);
    if (self->forgiven == 1)
        TC_TRY(tc_tracking_warn(self->tracking, error, "line %" PRId64 " is not a whole row, and was left out",
                                self->first_forgiven_line));
    if (self->forgiven > 1)
        TC_TRY(tc_tracking_warn(self->tracking, error,
                                "%" PRId64 " lines are not whole rows, and were left out: the first is line %" PRId64,
                                self->forgiven, self->first_forgiven_line));
    if (self->row.odd_status.column > 0 && self->row.odd_status.has_rival)
        TC_TRY(tc_tracking_warn(self->tracking, error,
                                "column %d has statuses such as '%s', which were taken as tracked: if they are not, "
                                "change them to 'lost'",
                                self->row.odd_status.column, self->row.odd_status.text));
    if (self->layout->clock_count > 0) return check_time_unit(self, error);
    return tc_time_by_rate(self->tracking, self->roles->def.rate, error);
}

tc_status tc_read_motion_rows(const tc_table_survey *survey, const tc_column_roles *roles, const tc_row_layout *layout,
                              tc_cells *cells, tc_tracking *tracking, tc_error *error) {
    reading self = {survey, roles, layout, cells, tracking, .lines = survey->rows};
    for (int i = 0, tool; i < layout->pose_count && !has_tool_column(&self); i++)
        TC_TRY(add_tool(&self, name_of(&layout->poses[i]), &layout->poses[i], &tool, error));
    for (tc_slice line; tc_take_line(&self.lines, &line);) TC_TRY(read_line(&self, line, error));
    return finish(&self, error);
}
