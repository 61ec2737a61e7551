// Writes a whole recording at once, from rows that no world made. It has no checkpoints and no seals.
#pragma once

#include "recorder/loader.h"

enum { TC_BULK_ROWS = 64 };

// One statement inserts many rows, which saves most of SQLite's work on each.
typedef struct tc_batch {
    sqlite3_stmt *insert;
    int rows;
    tc_cell cells[TC_BULK_ROWS * TC_MAX_COLUMNS];
} tc_batch;

typedef struct tc_bulk {
    tc_loader loader;
    tc_chain chain;
    int64_t steps;
    uint64_t hash; // Of the run.
    tc_batch poses, clock, links;
    char hashes[TC_BULK_ROWS][3][TC_HASH_TEXT_SIZE];
} tc_bulk;

// For the empty file at `path`. Close it even after a failure. Messages name no file.
tc_status tc_bulk_open(tc_bulk *bulk, const char *path, tc_error *error);
void tc_bulk_close(tc_bulk *bulk);
// Of any table but steps and the end marker, in the order of the chain.
tc_status tc_bulk_append(tc_bulk *bulk, tc_table table, const tc_row *row, tc_error *error);
tc_status tc_bulk_step(tc_bulk *bulk, uint64_t position_hash, uint64_t state_hash, tc_error *error);
tc_status tc_bulk_finish(tc_bulk *bulk, tc_error *error);
