#include "formats/label_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/file.h"
#include "formats/motion/cells.h"

enum { LARGEST_FILE = 64 << 20, LONGEST_ROW = 1 << 14 };
enum { FILE_COLUMN, TRAINEE_COLUMN, ATTEMPT_COLUMN, LABEL_COLUMNS };

static const char *const label_names[LABEL_COLUMNS] = {"file", "trainee", "attempt"};
static const char *const jigsaws_headings[] = {"file",
                                               "experience",
                                               "GRS",
                                               "respect for tissue",
                                               "suture and needle handling",
                                               "time and motion",
                                               "flow of operation",
                                               "overall performance",
                                               "quality of final product"};

typedef struct table {
    tc_cells *cells;
    int width;
    int columns[LABEL_COLUMNS]; // From 1, or 0 for none.
    bool is_jigsaws;
    char headings[TC_MAX_RATINGS][TC_LABEL_SIZE], texts[TC_MAX_RATINGS][TC_LABEL_SIZE];
} table;

// Spaces that look alike must not make two trainees of one, so each run of them, of any kind, becomes one space.
static void copy_words(tc_slice cell, char text[TC_LABEL_SIZE]) {
    size_t length = 0;
    for (size_t i = 0; i < cell.size; i++) {
        const bool is_no_break = tc_slice_starts(tc_slice_from(cell, i), "\xC2\xA0");
        i += is_no_break;
        if (!is_no_break && (unsigned char)cell.at[i] > ' ')
            text[length++] = cell.at[i];
        else if (length > 0 && text[length - 1] != ' ')
            text[length++] = ' ';
    }
    text[length - (length > 0 && text[length - 1] == ' ')] = '\0';
}

static tc_status copy_cells(const tc_cells *cells, char texts[][TC_LABEL_SIZE], int width, tc_error *error) {
    for (int i = 0; i < width; i++) {
        const tc_slice cell = tc_cell_in_column(cells, i + 1);
        if (cell.size >= TC_LABEL_SIZE) return TC_REFUSE(error, "a cell may have at most %d bytes", TC_LABEL_SIZE - 1);
        copy_words(cell, texts[i]);
    }
    return TC_OK;
}

// A trial is named as Suturing_B001: by its task, its subject's letter, and its number.
static bool split_trial_name(const char *name, char subject[2], char number[TC_LABEL_SIZE]) {
    const char *mark = strrchr(name, '_');
    if (!mark || strlen(mark) != 5 || strspn(mark + 2, "0123456789") != 3) return false;
    snprintf(subject, 2, "%.1s", mark + 1);
    snprintf(number, TC_LABEL_SIZE, "%ld", strtol(mark + 2, NULL, 10));
    return true;
}

static tc_status try_jigsaws(table *self, tc_slice line, tc_error *error) {
    self->cells->separator = ' ';
    TC_TRY(tc_split_line(self->cells, line, error));
    const int width = TC_COUNT_OF(jigsaws_headings);
    self->is_jigsaws = self->cells->width == width && tc_count_numbers(self->cells) == width - 2 &&
                       tc_slice_among(self->cells->items[1], "N I E");
    if (!self->is_jigsaws) return TC_OK;
    self->width = width;
    self->columns[FILE_COLUMN] = 1;
    for (int i = 0; i < width; i++) snprintf(self->headings[i], TC_LABEL_SIZE, "%s", jigsaws_headings[i]);
    return TC_OK;
}

static tc_status take_heading(table *self, tc_error *error) {
    const tc_cells *cells = self->cells;
    if (cells->width > TC_MAX_RATINGS) return TC_REFUSE(error, "it may have at most %d columns", TC_MAX_RATINGS);
    self->width = cells->width;
    TC_TRY(copy_cells(cells, self->headings, self->width, error));
    for (int i = 0; i < self->width; i++) {
        for (int earlier = 0; earlier < i; earlier++)
            if (self->headings[i][0] && strcasecmp(self->headings[i], self->headings[earlier]) == 0)
                return TC_REFUSE(error, "two columns are headed '%s'", self->headings[i]);
        for (int label = 0; label < LABEL_COLUMNS; label++)
            if (tc_slice_is(cells->items[i], label_names[label])) self->columns[label] = i + 1;
    }
    return TC_OK;
}

// The heading is the first line that has a column of files, by whichever separator.
static tc_status try_heading(table *self, tc_slice line, tc_error *error) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        self->cells->separator = *separator;
        TC_TRY(tc_split_line(self->cells, line, error));
        for (int i = 0; i < self->cells->width && self->cells->width > 1; i++)
            if (tc_slice_is(self->cells->items[i], label_names[FILE_COLUMN])) return take_heading(self, error);
    }
    return try_jigsaws(self, line, error);
}

static tc_status read_row(table *self, tc_slice line, int64_t number, tc_label_visitor *visit, void *context,
                          tc_error *error) {
    TC_TRY(tc_split_line(self->cells, line, error));
    if (self->cells->width == 0) return TC_OK;
    if (self->cells->width > self->width)
        return TC_REFUSE(error,
                         "it has more cells than the heading: put quotes round one that has the separator in it");
    TC_TRY(copy_cells(self->cells, self->texts, self->width, error));
    const char *labels[LABEL_COLUMNS];
    for (int i = 0; i < LABEL_COLUMNS; i++) labels[i] = self->columns[i] > 0 ? self->texts[self->columns[i] - 1] : "";
    if (strcasecmp(labels[FILE_COLUMN], label_names[FILE_COLUMN]) == 0) return TC_OK;
    tc_label_row row = {number, labels[FILE_COLUMN], labels[TRAINEE_COLUMN], labels[ATTEMPT_COLUMN], .rating_count = 0};
    char subject[2], trial[TC_LABEL_SIZE];
    if (self->is_jigsaws && split_trial_name(row.file, subject, trial)) {
        row.trainee = subject;
        row.attempt = trial;
    }
    for (int i = 0; i < self->width; i++) {
        const char *text = self->texts[i];
        if (!text[0] || text == labels[FILE_COLUMN] || text == row.trainee || text == row.attempt) continue;
        if (!self->headings[i][0]) return TC_REFUSE(error, "column %d has a rating, but no heading", i + 1);
        row.rating_names[row.rating_count] = self->headings[i];
        row.ratings[row.rating_count++] = text;
    }
    return visit(context, &row, error);
}

static bool is_in_quotes(tc_slice row, char separator) {
    bool is_quoted = false, may_open = true;
    for (size_t i = 0; i < row.size; i++) {
        const bool is_quote = row.at[i] == '"', closes = is_quote && is_quoted;
        if (is_quote && (is_quoted || may_open)) is_quoted = !is_quoted;
        may_open = closes || row.at[i] == separator || (may_open && row.at[i] == ' ');
    }
    return is_quoted;
}

// A cell in quotes may go on over several lines.
static tc_status extend_row(tc_lines *lines, char separator, tc_slice *row, tc_error *error) {
    for (tc_slice next; is_in_quotes(*row, separator); row->size = (size_t)(next.at + next.size - row->at))
        if (row->size > LONGEST_ROW || !tc_take_line(lines, &next)) return TC_REFUSE(error, "a quote is not closed");
    return TC_OK;
}

static tc_status read_lines(table *self, const tc_file *file, tc_label_visitor *visit, void *context, tc_error *error) {
    if (memchr(file->bytes, '\0', file->size))
        return TC_REFUSE(error, "it is not text in UTF-8: if it is a workbook or in UTF-16, save it as CSV in UTF-8");
    tc_lines lines = {.rest = {file->bytes, file->size}};
    for (tc_slice line; tc_take_line(&lines, &line);) {
        if (self->width == 0) TC_TRY(tc_blame_line(try_heading(self, line, error), lines.number, error));
        if (self->width == 0) continue;
        const int64_t number = lines.number;
        TC_TRY(tc_blame_line(extend_row(&lines, self->cells->separator, &line, error), number, error));
        TC_TRY(tc_blame_line(read_row(self, line, number, visit, context, error), number, error));
    }
    return self->width > 0 ? TC_OK : TC_REFUSE(error, "it has no heading, such as file,trainee,attempt");
}

tc_status tc_read_labels(const char *path, tc_label_visitor *visit, void *context, tc_error *error) {
    tc_file file;
    table *self = calloc(1, sizeof *self);
    tc_cells *cells = tc_cells_create();
    tc_status status = tc_read_file(path, LARGEST_FILE, &file, error);
    if (status == TC_OK && (!self || !cells)) status = TC_NO_MEMORY(error);
    if (status == TC_OK) {
        self->cells = cells;
        status = read_lines(self, &file, visit, context, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    free(file.block);
    tc_cells_destroy(cells);
    free(self);
    return status;
}
