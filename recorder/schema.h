// A recording's tables, listed once for the writer and the reader, and the hash chain that runs through their rows.
//
// Rows are only ever appended. Each table has a running digest of its rows, and each step stores a link: a hash of the
// link before, of those digests and of the step's own hashes. The end marker holds one last link.
#pragma once

#include "engine/sim.h"

// The application id spells "TROC".
enum { TC_APPLICATION_ID = 0x54524F43, TC_FORMAT_VERSION = 3, TC_MAX_COLUMNS = 17, TC_HASH_TEXT_SIZE = 17 };

typedef enum tc_table {
    TC_TABLE_SCENARIO,
    TC_TABLE_PARAMETERS,
    TC_TABLE_COMMANDS,
    TC_TABLE_BODIES,
    TC_TABLE_TOOLS,
    TC_TABLE_POSES,
    TC_TABLE_WRENCHES,
    TC_TABLE_MEASURES,
    TC_TABLE_EVENTS,
    TC_TABLE_STROKES,
    TC_TABLE_STROKE_REGIONS,
    TC_TABLE_CUTS,
    TC_TABLE_TENSIONS,
    TC_TABLE_CLOCK,
    TC_DIGESTED_TABLES,
    TC_TABLE_STEPS = TC_DIGESTED_TABLES,
    TC_TABLE_ENDING,
    TC_TABLE_META, // When and where it was made, which is outside the chain so that equal runs have equal links.
    TC_TABLES
} tc_table;

typedef struct tc_table_info {
    const char *name;
    const char *columns;    // For SELECT. The first is the step.
    const char *definition; // For CREATE TABLE.
    const char *order;
    int column_count;
    int lag;   // 1 if a row is written after its step, and so belongs to the next link.
    int since; // The first format that has it, or 0 for all.
} tc_table_info;

extern const tc_table_info tc_tables[TC_TABLES];
extern const char *const tc_views;

// The first event of a recording that holds imported motion, in which nothing was simulated.
#define TC_IMPORTED_EVENT "imported"

// SQL for the time of a row of `table`. Imported motion has a clock, and so have the steps that a person worked.
#define TC_TIME_OF(table)                                                                      \
    "coalesce((SELECT nanoseconds / 1e9 FROM clock WHERE clock.step = " table ".step), " table \
    ".step * 1.0 / (SELECT value FROM meta WHERE key = 'rate')) AS time"

typedef enum tc_cell_type { TC_CELL_NULL, TC_CELL_INTEGER, TC_CELL_REAL, TC_CELL_TEXT, TC_CELL_BLOB } tc_cell_type;

typedef struct tc_cell {
    tc_cell_type type;
    int64_t integer;
    double real;
    const char *bytes; // Text also ends in a zero.
    size_t size;
} tc_cell;

typedef struct tc_row {
    tc_cell cells[TC_MAX_COLUMNS];
} tc_row;

tc_cell tc_integer_cell(int64_t value);
tc_cell tc_real_cell(double value);
// NULL gives SQL's NULL.
tc_cell tc_text_cell(const char *text);
static inline tc_cell tc_blob_cell(const void *bytes, size_t size) {
    return (tc_cell){.type = TC_CELL_BLOB, .bytes = bytes, .size = size};
}

typedef struct tc_chain {
    uint64_t digests[TC_DIGESTED_TABLES];
    uint64_t link;
} tc_chain;

uint64_t tc_digest_row(uint64_t digest, tc_table table, const tc_row *row);
// For a row of steps or the end marker, whose last column is the link. It writes that link as text.
void tc_chain_advance(tc_chain *chain, tc_table table, const tc_row *row, char link[TC_HASH_TEXT_SIZE]);
void tc_format_hash(uint64_t hash, char text[TC_HASH_TEXT_SIZE]);
// A run's hash, after one more row of steps.
uint64_t tc_continue_run_hash(uint64_t hash, const tc_row *step);

enum { TC_COMMON_META = 5 };
// The rows of meta that every recording starts with. They point into `created`.
void tc_list_meta(const char *scenario, const char *backend, char created[TC_NAME_SIZE], tc_row rows[TC_COMMON_META]);

// A tool's row of poses or wrenches for the step just taken.
tc_row tc_tool_row(const tc_sim *sim, tc_table table, int32_t tool);
