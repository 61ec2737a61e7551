// The inside of a tc_reader, shared by reader.c, which opens it, and links.c, which follows its hash chain.
#pragma once

#include <sqlite3.h>

#include "recorder/reader.h"
#include "recorder/seals.h"

struct tc_reader {
    sqlite3 *database;
    tc_header header;
    sqlite3_stmt *cursors[TC_TABLES];
    bool has_row[TC_TABLES];
    tc_chain chain;
    tc_seal seal;
    int64_t links_read;
    double commanded_rate;            // NAN if the commands so far leave it in doubt.
    char damage[TC_DAMAGE_TEXT_SIZE]; // In the first link that was not intact.
};

// Moves a table's cursor on to its next row.
tc_status tc_reader_advance(tc_reader *reader, tc_table table, tc_error *error);
