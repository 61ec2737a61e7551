#include "recorder/seals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const row_names[TC_DIGESTED_TABLES] = {[TC_TABLE_SCENARIO] = "the scenario",
                                                          [TC_TABLE_PARAMETERS] = "a parameter",
                                                          [TC_TABLE_COMMANDS] = "a command",
                                                          [TC_TABLE_BODIES] = "a body",
                                                          [TC_TABLE_TOOLS] = "a tool",
                                                          [TC_TABLE_POSES] = "a pose",
                                                          [TC_TABLE_WRENCHES] = "a wrench",
                                                          [TC_TABLE_MEASURES] = "a measure",
                                                          [TC_TABLE_EVENTS] = "an event",
                                                          [TC_TABLE_STROKES] = "a stroke",
                                                          [TC_TABLE_STROKE_REGIONS] = "a stroke's region",
                                                          [TC_TABLE_CUTS] = "a cut",
                                                          [TC_TABLE_TENSIONS] = "a tension",
                                                          [TC_TABLE_CLOCK] = "the time"};

void tc_close_seal(tc_seal *seal, const tc_chain *chain) {
    for (int table = 0; table < TC_DIGESTED_TABLES; table++)
        memcpy(seal->tables[table].digest, &chain->digests[table], sizeof seal->tables[table].digest);
}

void tc_describe_damage(const tc_seal *found, const tc_cell *stored, int64_t link, tc_table last, char *text,
                        size_t size) {
    const int64_t step = link - (last == TC_TABLE_ENDING);
    tc_seal written = {0}; // An older format's lacks the last tables.
    if (stored->type != TC_CELL_BLOB || stored->size == 0 || stored->size > sizeof written) {
        snprintf(text, size, "some row of step %" PRId64 " was edited, removed or added", step);
        return;
    }
    memcpy(&written, stored->bytes, stored->size);
    for (int table = 0; table < TC_DIGESTED_TABLES; table++) {
        if (memcmp(&found->tables[table], &written.tables[table], sizeof written.tables[table]) == 0) continue;
        const uint8_t excess = (uint8_t)(found->tables[table].rows - written.tables[table].rows);
        snprintf(text, size, "%s of step %" PRId64 " %s (table %s)", row_names[table], link - tc_tables[table].lag,
                 excess == 0          ? "was edited"
                 : excess <= INT8_MAX ? "was added"
                                      : "is missing",
                 tc_tables[table].name);
        return;
    }
    snprintf(text, size, "%s of step %" PRId64 " was edited (table %s)",
             last == TC_TABLE_ENDING ? "the end marker" : "a hash or count", step, tc_tables[last].name);
}
