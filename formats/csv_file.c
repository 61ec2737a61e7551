#include "formats/csv_file.h"

#include <csv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/numbers.h"

static void begin_cell(tc_csv *csv) {
    if (csv->is_in_row) fputc(',', csv->stream);
    csv->is_in_row = true;
}

void tc_csv_text(tc_csv *csv, const char *text) {
    begin_cell(csv);
    if (!text) return;
    const char first = text[strspn(text, " ")];
    const bool is_formula = first != '\0' && strchr("=+-@\t\r\n", first);
    char *cell;
    const int length = asprintf(&cell, "%s%s", is_formula ? "'" : "", text);
    csv->is_out_of_memory |= length < 0;
    if (length < 0) return;
    csv_fwrite(csv->stream, cell, (size_t)length);
    free(cell);
}

void tc_csv_number(tc_csv *csv, double value) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value, text);
    begin_cell(csv);
    fputs(text, csv->stream);
}

void tc_csv_integer(tc_csv *csv, int64_t value) {
    begin_cell(csv);
    fprintf(csv->stream, "%" PRId64, value);
}

tc_status tc_csv_end_row(tc_csv *csv, tc_error *error) {
    fputc('\n', csv->stream);
    csv->is_in_row = false;
    return csv->is_out_of_memory ? TC_NO_MEMORY(error) : TC_OK;
}
