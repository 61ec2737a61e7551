#include "formats/motion/table.h"

#include <stdio.h>
#include <string.h>

#include "formats/motion/rows.h"

typedef struct table {
    tc_cells *cells;
    tc_table_survey survey;
    tc_column_roles roles;
    tc_row_layout layout;
} table;

// So that the user can write a mapping.
static void list_columns(const table *self, tc_error *error) {
    const tc_table_survey *survey = &self->survey;
    const bool has_header = survey->headings.count > 0;
    const int count = has_header ? survey->headings.count : self->cells->width;
    char *text = error->message, *end = text + sizeof error->message - TC_MESSAGE_SIZE / 4;
    text += strlen(text);
    for (int i = 0; i < count && text < end; i++) {
        const tc_slice cell = has_header ? tc_slice_of(survey->headings.items[i].text) : self->cells->items[i];
        if (i == 0) text += sprintf(text, ". Its %d columns %s", count, has_header ? "are" : "start with");
        text += sprintf(text, "%s %d '%.*s'", i > 0 ? "," : "", i + 1, TC_SHOWN(cell));
        if (text >= end && i + 1 < count) text += sprintf(text, " and so on");
    }
}

static tc_status plan(table *self, tc_tracking *tracking, tc_error *error) {
    const tc_table_survey *survey = &self->survey;
    if (!tracking->format[0])
        snprintf(tracking->format, sizeof tracking->format, "%s",
                 survey->is_ros             ? "ros"
                 : tc_is_ndi_header(survey) ? "ndi"
                                            : "csv");
    TC_TRY(tc_name_columns(tracking->format, survey, self->cells, &self->roles, error));
    TC_TRY(tc_map_columns(survey, &self->roles, error));
    return tc_settle_layout(survey, &self->roles, &self->layout, tracking, error);
}

static tc_status read_table(table *self, tc_slice text, tc_tracking *tracking, tc_error *error) {
    tc_table_survey *survey = &self->survey;
    const bool is_headless = tc_slice_among(tc_slice_of(tracking->format), "jigsaws tum");
    TC_TRY(tc_survey_table(text, self->roles.def.columns, is_headless, self->cells, survey, error));
    if (survey->width == 0 && (is_headless || survey->header_line == 0 || survey->rows.rest.size == 0))
        return tc_blame_line(TC_REFUSE(error, "the trial is empty: it has no rows of numbers"),
                             tc_max(survey->header_line, 1), error);
    if (is_headless) survey->headings.count = 0;
    TC_TRY(tc_split_line(self->cells, survey->width > 0 ? survey->example : tc_slice_of(""), error));
    const tc_status status = plan(self, tracking, error);
    if (status == TC_BAD_INPUT && error && !is_headless) list_columns(self, error);
    TC_TRY(status);
    return tc_read_motion_rows(survey, &self->roles, &self->layout, self->cells, tracking, error);
}

tc_status tc_read_motion_table(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    table self = {.cells = tc_cells_create(), .roles = {.def = *def}};
    const tc_status status = self.cells ? read_table(&self, text, tracking, error) : TC_NO_MEMORY(error);
    tc_cells_destroy(self.cells);
    free(self.survey.headings.items);
    free(self.roles.groups.items);
    return status;
}
