#include "formats/motion/survey.h"

#include <string.h>

enum { MOST_LINES = 1000, MOST_WORDS = 1 << 16, ENOUGH_ROWS = 32, LEAST_CELLS = 3 };

// What one separator makes of the start of the file.
typedef struct view {
    char separator;
    int rows, widths[ENOUGH_ROWS];
    tc_lines before[ENOUGH_ROWS];
    int words, header_score;
    tc_lines header; // Just before the line most like one.
} view;

static int score_header(const tc_cells *cells, const char *columns) {
    int score = 0;
    for (int i = 0; i < cells->width; i++) {
        const tc_heading heading = tc_read_heading(cells->items[i]);
        const bool is_mapped = columns && heading.text[0] && strcasestr(columns, heading.text);
        score += is_mapped || (heading.role != TC_ROLE_NONE && heading.role < TC_ROLE_STATUS) ? 2
                 : heading.role == TC_ROLE_TIME                                               ? 1
                                                                                              : 0;
    }
    return score;
}

static tc_status look(tc_slice text, const char *columns, tc_cells *cells, view *self, tc_error *error) {
    cells->separator = self->separator;
    tc_lines lines = {.rest = text}, before = lines;
    for (tc_slice line; lines.number < MOST_LINES && self->rows < ENOUGH_ROWS && tc_take_line(&lines, &line);
         before = lines) {
        if (lines.number == 1 && memchr(line.at, 0, line.size)) return TC_REFUSE(error, "it is not text in UTF-8");
        const bool is_comment = tc_take_comment_mark(&line);
        TC_TRY(tc_blame_line(tc_split_line(cells, line, error), lines.number, error));
        const int numbers = tc_count_numbers(cells);
        if (numbers >= LEAST_CELLS && !is_comment) {
            self->widths[self->rows] = cells->width;
            self->before[self->rows++] = before;
        }
        if (numbers >= LEAST_CELLS || cells->width < LEAST_CELLS || self->words > MOST_WORDS) continue;
        self->words += cells->width;
        const int score = score_header(cells, columns);
        if (score > self->header_score && score >= 2 * LEAST_CELLS) self->header_score = score, self->header = before;
    }
    return TC_OK;
}

// The first row of the commonest width.
static int find_usual_row(const view *self) {
    int best = 0, most = 0;
    for (int row = 0; row < self->rows; row++) {
        int count = 0;
        for (int other = 0; other < self->rows; other++) count += self->widths[other] == self->widths[row];
        if (count > most || (count == most && self->widths[row] > self->widths[best])) best = row, most = count;
    }
    return best;
}

static tc_status keep_header(tc_lines *lines, tc_cells *cells, tc_table_survey *survey, tc_error *error) {
    tc_slice line = {"", 0};
    tc_take_line(lines, &line);
    survey->header_line = lines->number;
    tc_take_comment_mark(&line);
    TC_TRY(tc_split_line(cells, line, error));
    for (int i = 0; i < cells->width; i++) {
        TC_APPEND(survey->headings, error, tc_read_heading(cells->items[i]));
        survey->is_ros |= tc_slice_starts(cells->items[i], "field.");
    }
    return TC_OK;
}

// A second line of the header may give the units.
static tc_status take_units(tc_cells *cells, tc_table_survey *survey, tc_error *error) {
    tc_lines lines = survey->rows;
    for (tc_slice line; tc_take_line(&lines, &line); survey->rows = lines) {
        const bool is_comment = tc_take_comment_mark(&line);
        TC_TRY(tc_blame_line(tc_split_line(cells, line, error), lines.number, error));
        if (!is_comment && tc_count_numbers(cells) > 0) break;
        for (int i = 0; i < cells->width && i < survey->headings.count && !is_comment; i++) {
            const tc_named_unit *unit = tc_find_unit(cells->items[i]);
            tc_heading *heading = &survey->headings.items[i];
            if (!heading->unit) heading->unit = unit ? unit : tc_read_heading(cells->items[i]).unit;
        }
    }
    return TC_OK;
}

// Headings that mean nothing to us are still shown to the user: they are the last line above that is as wide as a row.
static tc_status find_unknown_header(tc_slice text, tc_cells *cells, tc_table_survey *survey, tc_error *error) {
    tc_lines lines = {.rest = text}, before = lines, found = {0};
    for (tc_slice line; lines.number < survey->rows.number && tc_take_line(&lines, &line); before = lines) {
        tc_take_comment_mark(&line);
        TC_TRY(tc_split_line(cells, line, error));
        if (cells->width == survey->width && tc_count_numbers(cells) == 0) found = before;
    }
    return found.rest.size > 0 ? keep_header(&found, cells, survey, error) : TC_OK;
}

tc_status tc_survey_table(tc_slice text, const char *columns, bool prefers_blanks, tc_cells *cells,
                          tc_table_survey *survey, tc_error *error) {
    *survey = (tc_table_survey){0};
    view best = {.rows = -1};
    // A comma can be a decimal mark and a space can be padding, so each of those wins only if it finds more rows.
    for (const char *separator = prefers_blanks ? " ;|," : "\t;|, "; *separator; separator++) {
        view seen = {.separator = *separator};
        TC_TRY(look(text, columns, cells, &seen, error));
        const bool finds_header = seen.rows == 0 && best.rows == 0 && best.header_score == 0 && seen.header_score > 0;
        if (seen.rows > best.rows + best.rows / 2 || finds_header) best = seen;
    }
    cells->separator = best.separator;
    survey->rows = (tc_lines){.rest = text};
    if (best.rows > 0) {
        const int usual = find_usual_row(&best);
        survey->width = best.widths[usual];
        survey->rows = best.before[usual];
        tc_take_line(&best.before[usual], &survey->example);
    }
    if (best.header_score == 0) return find_unknown_header(text, cells, survey, error);
    survey->rows = best.header;
    TC_TRY(keep_header(&survey->rows, cells, survey, error));
    return take_units(cells, survey, error);
}
