// Strokes, the regions that they cut, and the blade's path through them.
#include <stdio.h>

#include "analysis/attempt/reading.h"
#include "api/vectors.h"

typedef struct cut_reader {
    tc_attempt_reader *reader;
    tc_map stroke_of_number;
} cut_reader;

static double area_in(sqlite3_stmt *row, int column) {
    return ldexp((double)sqlite3_column_int64(row, column), -TC_AREA_BITS);
}

static tc_status add_stroke(void *context, sqlite3_stmt *row, tc_error *error) {
    cut_reader *self = context;
    tc_attempt *attempt = self->reader->attempt;
    tc_made_stroke stroke = {.tool_number = sqlite3_column_int(row, 3),
                             .body = sqlite3_column_int(row, 4),
                             .began =
                                 tc_instant_of(self->reader, tc_max(sqlite3_column_int64(row, 2), attempt->first_step)),
                             .ended = tc_instant_of(self->reader, sqlite3_column_int64(row, 0)),
                             .length = tc_column_si(row, 5),
                             .depth = tc_column_si(row, 6),
                             .area = area_in(row, 7),
                             .start = tc_column_vec(row, 8),
                             .end = tc_column_vec(row, 11),
                             .centre = tc_column_vec(row, 14)};
    TC_SET_TEXT(stroke.tool, tc_instrument_name(attempt, stroke.tool_number, stroke.began.step));
    TC_TRY(tc_map_set(&self->stroke_of_number, (uint64_t)sqlite3_column_int64(row, 1), attempt->strokes.count, error));
    TC_APPEND(attempt->strokes, error, stroke);
    return TC_OK;
}

static tc_status add_area(void *context, sqlite3_stmt *row, tc_error *error) {
    cut_reader *self = context;
    tc_region_area area = {.stroke = tc_map_find(&self->stroke_of_number, (uint64_t)sqlite3_column_int64(row, 1)),
                           .region = sqlite3_column_int(row, 2),
                           .area = area_in(row, 4)};
    TC_SET_TEXT(area.name, tc_column_text(row, 3));
    if (area.stroke >= 0) TC_APPEND(self->reader->attempt->areas, error, area);
    return TC_OK;
}

static tc_status add_cut(void *context, sqlite3_stmt *row, tc_error *error) {
    const cut_reader *self = context;
    tc_attempt *attempt = self->reader->attempt;
    const int surface_ends = sqlite3_column_int(row, 3);
    const tc_vec ends[] = {tc_column_vec(row, 5), tc_column_vec(row, 8)};
    const int upper = surface_ends != 1 && tc_vec_dot(tc_vec_sub(ends[1], ends[0]), attempt->task.up) > 0;
    TC_APPEND(attempt->cuts, error,
              (tc_cut_sample){.at = tc_instant_of(self->reader, sqlite3_column_int64(row, 0)),
                              .tool = sqlite3_column_int(row, 1),
                              .body = sqlite3_column_int(row, 2),
                              .regions = (uint64_t)sqlite3_column_int64(row, 4),
                              .is_at_surface = surface_ends > 0,
                              .upper = ends[upper],
                              .lower = ends[1 - upper]});
    return TC_OK;
}

static uint64_t pair_of(int32_t tool, int32_t body) { return (uint64_t)(uint32_t)tool << 32 | (uint32_t)body; }

// Backwards, since a stroke is written as it ends.
static tc_status assign_cuts(tc_attempt *attempt, tc_map *open, tc_error *error) {
    const tc_made_stroke *strokes = attempt->strokes.items;
    int32_t next = attempt->strokes.count - 1;
    for (int32_t i = attempt->cuts.count - 1; i >= 0; i--) {
        tc_cut_sample *cut = &attempt->cuts.items[i];
        for (; next >= 0 && strokes[next].ended.step >= cut->at.step; next--)
            TC_TRY(tc_map_set(open, pair_of(strokes[next].tool_number, strokes[next].body), next, error));
        cut->stroke = tc_map_find(open, pair_of(cut->tool, cut->body));
        if (cut->stroke >= 0 && strokes[cut->stroke].began.step > cut->at.step) cut->stroke = -1;
    }
    return TC_OK;
}

static tc_status read_table(cut_reader *self, tc_table table, tc_result_visitor *visit, tc_error *error) {
    const tc_table_info *info = &tc_tables[table];
    if (info->since > self->reader->header->format) return TC_OK;
    char *sql = sqlite3_mprintf("SELECT %s FROM %s WHERE step > %lld ORDER BY rowid", info->columns, info->name,
                                (long long)self->reader->attempt->first_step);
    return tc_query_tables(self->reader->database, sql, visit, self, error);
}

static tc_status add_region(void *context, sqlite3_stmt *row, tc_error *error) {
    tc_attempt *attempt = context;
    tc_measured region = {0};
    TC_SET_TEXT(region.name, tc_column_text(row, 0));
    TC_APPEND(attempt->regions, error, region);
    return TC_OK;
}

// Layers and inclusions are added with their body, and one with no name is called by its place there.
static const char regions[] =
    "SELECT name FROM bodies UNION SELECT coalesce(name, substr(kind, 5) || row_number() OVER (PARTITION BY kind, "
    "json_extract(fields, '$.body') ORDER BY rowid)) FROM commands WHERE kind IN ('add_layer', 'add_inclusion') AND "
    "rowid < coalesce((SELECT rowid FROM commands WHERE step - 1 > (SELECT max(step) FROM bodies) LIMIT 1), 1e18)";

tc_status tc_read_cuts(tc_attempt_reader *reader, tc_error *error) {
    cut_reader self = {.reader = reader};
    tc_map open = {0};
    tc_status status = read_table(&self, TC_TABLE_STROKES, add_stroke, error);
    if (status == TC_OK) status = read_table(&self, TC_TABLE_STROKE_REGIONS, add_area, error);
    if (status == TC_OK) status = read_table(&self, TC_TABLE_CUTS, add_cut, error);
    if (status == TC_OK && reader->attempt->has_strokes)
        status = tc_query_tables(reader->database, sqlite3_mprintf("%s", regions), add_region, reader->attempt, error);
    if (status == TC_OK) status = assign_cuts(reader->attempt, &open, error);
    tc_map_free(&self.stroke_of_number);
    tc_map_free(&open);
    return status;
}
