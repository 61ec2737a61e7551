#include "recorder/schema.h"

#include <string.h>
#include <time.h>

#include "engine/hash.h"

#define POSE_COLUMNS "x, y, z, qw, qx, qy, qz"
#define POSE_DEFINITION "x INTEGER, y INTEGER, z INTEGER, qw INTEGER, qx INTEGER, qy INTEGER, qz INTEGER"

const tc_table_info tc_tables[TC_TABLES] = {
    [TC_TABLE_SCENARIO] = {"scenario", "step, seed, source", "(step INTEGER, seed INTEGER, source TEXT) STRICT",
                           "rowid", 3, 1, 0},
    [TC_TABLE_PARAMETERS] = {"parameters", "step, name, value", "(step INTEGER, name TEXT, value ANY) STRICT", "rowid",
                             3, 1, 0},
    [TC_TABLE_COMMANDS] = {"commands", "step, kind, name, fields, mesh",
                           "(step INTEGER, kind TEXT, name TEXT, fields TEXT, mesh BLOB) STRICT", "rowid", 5, 0, 0},
    [TC_TABLE_BODIES] = {"bodies", "step, body, name, voxels, nodes",
                         "(step INTEGER, body INTEGER, name TEXT, voxels INTEGER, nodes INTEGER) STRICT", "rowid", 5, 1,
                         0},
    [TC_TABLE_TOOLS] = {"tools", "step, tool, " POSE_COLUMNS ", name, kind",
                        "(step INTEGER, tool INTEGER, " POSE_DEFINITION ", name TEXT, kind TEXT) STRICT", "rowid", 11,
                        1, 0},
    [TC_TABLE_POSES] = {"poses", "step, tool, " POSE_COLUMNS,
                        "(step INTEGER, tool INTEGER, " POSE_DEFINITION
                        ", PRIMARY KEY (step, tool)) STRICT, WITHOUT ROWID",
                        "step, tool", 9, 0, 0},
    [TC_TABLE_WRENCHES] =
        {"wrenches", "step, tool, fx, fy, fz, tx, ty, tz, cx, cy, cz",
         "(step INTEGER, tool INTEGER, fx INTEGER, fy INTEGER, fz INTEGER, tx INTEGER, ty INTEGER, tz INTEGER, "
         "cx INTEGER, cy INTEGER, cz INTEGER, PRIMARY KEY (step, tool)) STRICT, WITHOUT ROWID",
         "step, tool", 11, 0, 0},
    [TC_TABLE_MEASURES] = {"measures", "step, name, value", "(step INTEGER, name TEXT, value REAL) STRICT", "rowid", 3,
                           1, 0},
    [TC_TABLE_EVENTS] = {"events", "step, kind, body, text",
                         "(step INTEGER, kind TEXT, body INTEGER, text TEXT) STRICT", "rowid", 4, 1, 0},
    [TC_TABLE_STROKES] =
        {"strokes",
         "step, stroke, first_step, tool, body, length, depth, area, start_x, start_y, start_z, end_x, end_y, end_z, "
         "centre_x, centre_y, centre_z",
         "(step INTEGER, stroke INTEGER, first_step INTEGER, tool INTEGER, body INTEGER, length INTEGER, depth "
         "INTEGER, area INTEGER, start_x INTEGER, start_y INTEGER, start_z INTEGER, end_x INTEGER, end_y INTEGER, "
         "end_z INTEGER, centre_x INTEGER, centre_y INTEGER, centre_z INTEGER) STRICT",
         "rowid", 17, 1, 2},
    [TC_TABLE_STROKE_REGIONS] = {"stroke_regions", "step, stroke, region, name, area",
                                 "(step INTEGER, stroke INTEGER, region INTEGER, name TEXT, area INTEGER) STRICT",
                                 "rowid", 5, 1, 2},
    [TC_TABLE_CUTS] =
        {"cuts", "step, tool, body, surface_ends, regions, from_x, from_y, from_z, to_x, to_y, to_z",
         "(step INTEGER, tool INTEGER, body INTEGER, surface_ends INTEGER, regions INTEGER, from_x INTEGER, from_y "
         "INTEGER, from_z INTEGER, "
         "to_x INTEGER, to_y INTEGER, to_z INTEGER) STRICT",
         "rowid", 11, 1, 3},
    [TC_TABLE_TENSIONS] = {"tensions", "step, stitch, tension",
                           "(step INTEGER, stitch INTEGER, tension INTEGER) STRICT", "rowid", 3, 1, 3},
    [TC_TABLE_CLOCK] = {"clock", "step, nanoseconds", "(step INTEGER PRIMARY KEY, nanoseconds INTEGER) STRICT", "step",
                        2, 0, 3},
    [TC_TABLE_STEPS] =
        {"steps", "step, position_hash, state_hash, substeps, link",
         "(step INTEGER PRIMARY KEY, position_hash TEXT, state_hash TEXT, substeps INTEGER, link TEXT) STRICT", "step",
         5, 0, 0},
    [TC_TABLE_ENDING] = {"ending", "step, outcome, hash, link",
                         "(step INTEGER, outcome TEXT, hash TEXT, link TEXT) STRICT", "rowid", 4, 0, 0},
    [TC_TABLE_META] = {"meta", "key, value", "(key TEXT PRIMARY KEY, value ANY) STRICT", "key", 2, 0, 0},
};

#define Q30(column) ", r." #column " / 1073741824.0 AS " #column
#define Q40(column) ", r." #column " / 1099511627776.0 AS " #column
#define Q48(column) ", r." #column " / 281474976710656.0 AS " #column
// A restore lists the tools again, since a number may then stand for another.
#define TOOL_NAME \
    "(SELECT name FROM tools WHERE tool = r.tool AND step < r.step ORDER BY step DESC, rowid DESC LIMIT 1)"
#define TOOL_VIEW(table, columns)                                                                           \
    "CREATE VIEW " table "_si AS SELECT r.step, " TC_TIME_OF("r") ", r.tool, " TOOL_NAME " AS name" columns \
                                                                  " FROM " table " r;"

// clang-format off
const char *const tc_views =
    "CREATE INDEX tools_by_step ON tools (tool, step);"
    TOOL_VIEW("poses", Q40(x) Q40(y) Q40(z) Q30(qw) Q30(qx) Q30(qy) Q30(qz))
    TOOL_VIEW("wrenches", Q40(fx) Q40(fy) Q40(fz) Q48(tx) Q48(ty) Q48(tz) Q40(cx) Q40(cy) Q40(cz))
    TOOL_VIEW("strokes", ", r.stroke, r.first_step, r.body" Q40(length) Q40(depth) Q48(area)
        Q40(start_x) Q40(start_y) Q40(start_z) Q40(end_x) Q40(end_y) Q40(end_z)
        Q40(centre_x) Q40(centre_y) Q40(centre_z))
    "CREATE VIEW stroke_regions_si AS SELECT stroke, region, name" Q48(area) " FROM stroke_regions r;"
    TOOL_VIEW("cuts", ", r.body, r.surface_ends, r.regions" Q40(from_x) Q40(from_y) Q40(from_z)
              Q40(to_x) Q40(to_y) Q40(to_z))
    "CREATE VIEW tensions_si AS SELECT step, " TC_TIME_OF("r") ", stitch" Q40(tension) " FROM tensions r;"
    "CREATE VIEW measures_si AS SELECT step, " TC_TIME_OF("measures") ", name, value FROM measures;"
    "CREATE VIEW events_si AS SELECT step, " TC_TIME_OF("events") ", kind, body, text FROM events;";
// clang-format on

tc_cell tc_integer_cell(int64_t value) { return (tc_cell){.type = TC_CELL_INTEGER, .integer = value}; }

// SQLite does not keep the sign of a zero, so neither may the digest.
tc_cell tc_real_cell(double value) { return (tc_cell){.type = TC_CELL_REAL, .real = value == 0 ? 0 : value}; }

tc_cell tc_text_cell(const char *text) {
    return text ? (tc_cell){.type = TC_CELL_TEXT, .bytes = text, .size = strlen(text)}
                : (tc_cell){.type = TC_CELL_NULL};
}

static uint64_t digest_cells(uint64_t digest, const tc_cell *cells, int count) {
    for (const tc_cell *cell = cells; cell < cells + count; cell++) {
        digest += cell->type;
        if (cell->type == TC_CELL_INTEGER)
            digest = tc_hash_bytes(digest, &cell->integer, sizeof cell->integer);
        else if (cell->type == TC_CELL_REAL)
            digest = tc_hash_bytes(digest, &cell->real, sizeof cell->real);
        else
            digest = tc_hash_bytes(digest, cell->bytes, cell->size);
    }
    return digest;
}

uint64_t tc_digest_row(uint64_t digest, tc_table table, const tc_row *row) {
    return digest_cells(digest, row->cells, tc_tables[table].column_count);
}

void tc_chain_advance(tc_chain *chain, tc_table table, const tc_row *row, char link[TC_HASH_TEXT_SIZE]) {
    for (int i = 0; i < TC_DIGESTED_TABLES; i++)
        if (chain->digests[i] != 0)
            chain->link =
                tc_hash_bytes(tc_hash_text(chain->link, tc_tables[i].name), &chain->digests[i], sizeof(uint64_t));
    chain->link = digest_cells(chain->link, row->cells, tc_tables[table].column_count - 1);
    tc_format_hash(chain->link, link);
}

void tc_format_hash(uint64_t hash, char text[TC_HASH_TEXT_SIZE]) {
    text[TC_HASH_TEXT_SIZE - 1] = '\0';
    for (int i = TC_HASH_TEXT_SIZE - 2; i >= 0; i--, hash >>= 4) text[i] = "0123456789abcdef"[hash & 15];
}

uint64_t tc_continue_run_hash(uint64_t hash, const tc_row *step) {
    const tc_cell *cell = &step->cells[2];
    const uint64_t state = cell->type == TC_CELL_TEXT ? strtoull(cell->bytes, NULL, 16) : 0;
    return tc_hash_bytes(hash, &state, sizeof state);
}

void tc_list_meta(const char *scenario, const char *backend, char created[TC_NAME_SIZE], tc_row rows[TC_COMMON_META]) {
    const time_t now = time(NULL);
    struct tm parts;
    strftime(created, TC_NAME_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    rows[0] = (tc_row){{tc_text_cell("created"), tc_text_cell(created)}};
    rows[1] = (tc_row){{tc_text_cell("version"), tc_text_cell(TC_VERSION)}};
    rows[2] = (tc_row){{tc_text_cell("physics"), tc_integer_cell(TC_PHYSICS_REVISION)}};
    rows[3] = (tc_row){{tc_text_cell("scenario"), tc_text_cell(scenario)}};
    rows[4] = (tc_row){{tc_text_cell("backend"), tc_text_cell(backend)}};
}

tc_row tc_tool_row(const tc_sim *sim, tc_table table, int32_t tool) {
    const tc_placement *placement = &sim->tools[tool].placement;
    const tc_tool_wrench *wrench = &sim->tools[tool].wrench;
    tc_row row = {{tc_integer_cell(sim->steps), tc_integer_cell(tool)}};
    if (table == TC_TABLE_POSES) {
        for (int i = 0; i < 3; i++) row.cells[2 + i] = tc_integer_cell(placement->position.e[i]);
        for (int i = 0; i < 4; i++) row.cells[5 + i] = tc_integer_cell(placement->rotation.e[i]);
        return row;
    }
    for (int i = 0; i < 3; i++) {
        row.cells[2 + i] = tc_integer_cell(wrench->force.e[i]);
        row.cells[5 + i] = tc_integer_cell(wrench->torque.e[i]);
        row.cells[8 + i] = tc_integer_cell(placement->position.e[i] + wrench->lever.e[i]);
    }
    return row;
}
