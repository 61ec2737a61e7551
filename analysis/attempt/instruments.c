// Which tools are instruments, where their tips are, and which of them the trainee holds.
#include <stdio.h>
#include <string.h>

#include "analysis/attempt/tracks.h"
#include "api/vectors.h"

enum { MOST_INSTRUMENTS = 4096 };

typedef struct listing_reader {
    tc_attempt_reader *reader;
    tc_listings listings;
    int64_t last_listed; // The tool of the row before.
} listing_reader;

// An import lists names, and a task numbers.
static bool is_listed(const cJSON *list, const tc_instrument *instrument) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (cJSON_IsString(item) ? strcmp(item->valuestring, instrument->name) == 0
                                 : item->valuedouble == instrument->number)
            return true;
    }
    return false;
}

static const cJSON *held_tools(const tc_attempt_reader *reader) {
    return reader->import ? tc_json_field(reader->import, "held") : tc_json_field(reader->task, "tools");
}

static tc_status find_instrument(tc_attempt_reader *reader, sqlite3_stmt *row, int32_t *index, tc_error *error) {
    tc_attempt *attempt = reader->attempt;
    tc_instrument fresh = {.number = sqlite3_column_int(row, 1),
                           .first_step = sqlite3_column_int64(row, 0),
                           .axis = {0, -1, 0},
                           .has_rotation = true};
    TC_SET_TEXT(fresh.name, tc_column_text(row, 9));
    TC_SET_TEXT(fresh.kind, tc_column_text(row, 10));
    fresh.is_held = is_listed(held_tools(reader), &fresh);
    *index = -1;
    if (strcmp(fresh.kind, "pin") == 0 && !fresh.is_held) return TC_OK;
    for (*index = 0; *index < attempt->instruments.count; ++*index) {
        const tc_instrument *known = &attempt->instruments.items[*index];
        if (known->number == fresh.number && strcmp(known->name, fresh.name) == 0) return TC_OK;
    }
    if (*index == MOST_INSTRUMENTS) return TC_REFUSE(error, "an attempt may have %d instruments", MOST_INSTRUMENTS);
    if (reader->import) {
        const cJSON *source = cJSON_GetArrayItem(tc_json_field(reader->import, "tools"), fresh.number);
        fresh.axis = tc_json_vec(tc_json_field(reader->import, "axis"));
        fresh.has_rotation = !cJSON_IsFalse(tc_json_field(source, "has_rotation"));
    }
    TC_APPEND(attempt->instruments, error, fresh);
    return TC_OK;
}

static tc_status add_listing(void *context, sqlite3_stmt *row, tc_error *error) {
    listing_reader *self = context;
    const int64_t tool = sqlite3_column_int64(row, 1);
    if (tool < 0 || tool >= TC_MAX_TOOLS)
        return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: it lists a tool that cannot exist");
    tc_listing listing = {.step = sqlite3_column_int64(row, 0), .tool = (int32_t)tool, .pose = tc_column_pose(row)};
    // Numbers start again only after a restore.
    self->reader->attempt->provenance.restores += tool <= self->last_listed;
    self->last_listed = tool;
    TC_TRY(find_instrument(self->reader, row, &listing.instrument, error));
    TC_APPEND(self->listings, error, listing);
    return TC_OK;
}

static double length_in(const cJSON *fields, const char *key) {
    return tc_json_value(tc_json_field(fields, key), 0) * 0x1p-40;
}

static tc_vec vector_in(const cJSON *fields, const char *key) {
    return tc_vec_scale(tc_json_vec(tc_json_field(fields, key)), 0x1p-40);
}

// As a mount takes them: the end of a blade, a jaw or a capsule.
static void find_tip(const cJSON *fields, tc_instrument *instrument) {
    instrument->is_free = length_in(fields, "mass") > 0;
    if (strcmp(instrument->kind, "scalpel") == 0) {
        instrument->tip = vector_in(fields, "tip");
        instrument->axis = tc_vec_sub(instrument->tip, vector_in(fields, "heel"));
    } else if (strcmp(instrument->kind, "probe") != 0) {
        instrument->tip.x = length_in(fields, "reach") + vector_in(fields, "half_size").x;
        instrument->axis = (tc_vec){1, 0, 0};
    } else if (tc_json_index(fields, "solid", TC_SOLID_PLANE) == TC_SOLID_CAPSULE) {
        instrument->tip.y = -vector_in(fields, "half_size").y - length_in(fields, "radius");
    }
}

// A command does not say which number its tool took, but the tool is listed at once, where the command put it.
static tc_status match_command(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    listing_reader *self = context;
    cJSON *fields = cJSON_Parse(tc_column_text(row, 2));
    const tc_vec place = vector_in(fields, "position");
    TC_EACH(tc_listing, listing, self->listings) {
        if (listing->instrument < 0 || listing->is_matched || listing->step != sqlite3_column_int64(row, 0)) continue;
        tc_instrument *instrument = &self->reader->attempt->instruments.items[listing->instrument];
        listing->is_matched = strcmp(instrument->kind, tc_column_text(row, 1)) == 0 &&
                              tc_vec_length(tc_vec_sub(place, listing->pose.tip)) == 0;
        if (!listing->is_matched) continue;
        find_tip(fields, instrument);
        break;
    }
    cJSON_Delete(fields);
    return TC_OK;
}

static tc_status find_tips(listing_reader *self, tc_error *error) {
    if (self->listings.count == 0) return TC_OK;
    char *sql = sqlite3_mprintf("SELECT step - 1, substr(kind, 5), fields FROM commands WHERE rowid < coalesce((SELECT "
                                "rowid FROM commands WHERE step - 1 > %lld LIMIT 1), 1e18) AND kind IN ('add_scalpel', "
                                "'add_scissors', 'add_grasper', 'add_probe') ORDER BY rowid",
                                (long long)self->listings.items[self->listings.count - 1].step);
    TC_TRY(tc_query_tables(self->reader->database, sql, match_command, self, error));
    TC_EACH(tc_instrument, each, self->reader->attempt->instruments) {
        const double length = tc_vec_length(each->axis);
        each->axis = length > 0 ? tc_vec_scale(each->axis, 1 / length) : (tc_vec){0, 0, 1};
    }
    return TC_OK;
}

static bool moves(const tc_instrument *instrument) {
    TC_EACH(const tc_tip_sample, sample, instrument->samples) {
        if (sample->is_after_break) continue;
        const tc_rotation now = sample->rotation, before = sample[-1].rotation;
        if (tc_vec_length(tc_vec_sub(sample->tip, sample[-1].tip)) > 0 || now.w != before.w || now.x != before.x ||
            now.y != before.y || now.z != before.z)
            return true;
    }
    return false;
}

// Metrics go by name, so the second of two tools with one name is NAME#2.
static void part_namesakes(tc_attempt *attempt) {
    for (int32_t i = attempt->instruments.count - 1; i > 0; i--) {
        char *name = attempt->instruments.items[i].name;
        int count = 1;
        for (int32_t earlier = 0; earlier < i; earlier++)
            count += strcmp(attempt->instruments.items[earlier].name, name) == 0;
        const size_t kept = strnlen(name, TC_NAME_SIZE - sizeof "#4096");
        if (count > 1) snprintf(name + kept, TC_NAME_SIZE - kept, "#%d", count);
    }
}

tc_status tc_read_instruments(tc_attempt_reader *reader, tc_error *error) {
    listing_reader self = {reader, .last_listed = -1};
    tc_status status = tc_query_tables(
        reader->database, sqlite3_mprintf("SELECT %s FROM tools ORDER BY rowid", tc_tables[TC_TABLE_TOOLS].columns),
        add_listing, &self, error);
    if (status == TC_OK) status = find_tips(&self, error);
    if (status == TC_OK) status = tc_read_tracks(reader, &self.listings, error);
    free(self.listings.items);
    TC_TRY(status);
    if (cJSON_GetArraySize(held_tools(reader)) == 0)
        TC_EACH(tc_instrument, each, reader->attempt->instruments) each->is_held = !each->is_free && moves(each);
    part_namesakes(reader->attempt);
    return tc_read_last_press(reader, error);
}

const char *tc_instrument_name(const tc_attempt *attempt, int64_t tool, int64_t step) {
    const char *name = "";
    TC_EACH(const tc_instrument, each, attempt->instruments) {
        if (each->number == tool && each->first_step <= step) name = each->name;
    }
    return name;
}
