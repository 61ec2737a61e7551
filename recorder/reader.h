// Reads a recording, which may be damaged or hostile: it never writes to it, and runs none of its views or triggers.
#pragma once

#include "recorder/schema.h"

enum { TC_HEADER_TEXT_SIZE = 256, TC_DAMAGE_TEXT_SIZE = 128 };

typedef struct tc_header {
    int64_t format, physics, rate, steps;
    bool is_finished, has_checkpoints;
    bool is_imported;           // From a motion file, so it has poses and a clock, and no world.
    char outcome[TC_NAME_SIZE]; // Empty if it is unfinished.
    char version[TC_NAME_SIZE], backend[TC_NAME_SIZE], created[TC_NAME_SIZE], scenario[TC_HEADER_TEXT_SIZE];
    char parent[TC_HEADER_TEXT_SIZE]; // Empty unless it is a branch.
} tc_header;

typedef struct tc_reader tc_reader;

// Messages from a reader do not name the file: its caller does.
tc_status tc_reader_open(const char *path, tc_reader **result, tc_error *error);
void tc_reader_close(tc_reader *reader);
const tc_header *tc_reader_header(const tc_reader *reader);

// Refuses imported motion.
tc_status tc_check_simulated(const tc_reader *reader, tc_error *error);
// Opens it, and does that. Close it even after a failure.
tc_status tc_reader_open_simulated(const char *path, tc_reader **result, tc_error *error);
// Refuses a step that it does not have. Step 0 is before the first.
tc_status tc_check_step(const tc_header *header, int64_t step, tc_error *error);

// The row lasts until the visitor returns.
typedef tc_status tc_row_visitor(void *context, tc_table table, const tc_row *row, tc_error *error);

// Visits the rows of the next link, table by table, ending with its row of steps. After the last step comes the link of
// the end marker, if there is one. `is_intact` says whether the stored link matches those rows.
tc_status tc_read_link(tc_reader *reader, tc_row_visitor *visit, void *context, bool *is_intact, tc_error *error);
// These go on to link `last`, or to the end, and fail at the first that is not intact.
tc_status tc_read_links(tc_reader *reader, int64_t last, tc_row_visitor *visit, void *context, tc_error *error);
tc_status tc_read_all(tc_reader *reader, tc_row_visitor *visit, void *context, tc_error *error);
// The row of seals that suits a link, for the visitor of that link's last row.
tc_row tc_reader_seal(const tc_reader *reader);
// What was done to the first link that was not intact, or "".
const char *tc_reader_damage(const tc_reader *reader);
// The failure for a link that is not intact.
tc_status tc_report_broken_link(const tc_reader *reader, tc_error *error);

// For the tables outside the chain. It binds `values`, and visits the first row if there is one.
typedef tc_status tc_answer_visitor(void *context, const tc_row *row, tc_error *error);
tc_status tc_reader_query(tc_reader *reader, const char *sql, const tc_row *values, tc_answer_visitor *visit,
                          void *context, tc_error *error);
struct sqlite3 *tc_reader_database(const tc_reader *reader);

// The text of a cell, or "" if it is not text.
const char *tc_cell_text(const tc_cell *cell);
