// Stitches, slips, measures, and how the tissue was left.
#include <stdio.h>
#include <string.h>

#include "analysis/attempt/reading.h"
#include "api/vectors.h"

typedef struct listener {
    tc_attempt_reader *reader;
    int32_t stitch_of[TC_MAX_TIES]; // One more than an index, or zero.
    int32_t placed;                 // How many stitches the tensions have reached.
    int32_t pieces[TC_MAX_BODIES];
} listener;

static void end_stitch(tc_made_stitch *stitch, const char *fate, tc_instant at) {
    if (!tc_still_holds(stitch)) return;
    TC_SET_TEXT(stitch->fate, fate);
    stitch->ended = at;
}

static tc_made_stitch *stitch_numbered(const listener *self, int64_t id) {
    if (id < 0 || id >= TC_MAX_TIES || self->stitch_of[id] == 0) return NULL;
    return &self->reader->attempt->stitches.items[self->stitch_of[id] - 1];
}

static tc_status add_stitch(listener *self, const cJSON *details, tc_instant at, tc_error *error) {
    tc_attempt *attempt = self->reader->attempt;
    const int32_t id = tc_json_index(details, "stitch", TC_MAX_TIES);
    if (id < 0) return TC_OK;
    // Only a restore frees a number.
    tc_made_stitch *earlier = stitch_numbered(self, id);
    if (earlier) end_stitch(earlier, "undone", at);
    TC_APPEND(attempt->stitches, error,
              (tc_made_stitch){id,
                               at,
                               at,
                               tc_instant_of(self->reader, attempt->last_step),
                               {tc_json_vec(tc_json_field(details, "from")), tc_json_vec(tc_json_field(details, "to"))},
                               .fate = "holding"});
    self->stitch_of[id] = attempt->stitches.count;
    return TC_OK;
}

static tc_status add_slip(tc_attempt *attempt, const cJSON *details, tc_instant at, double force, tc_error *error) {
    tc_measured slip = {.at = at, .value = force};
    TC_SET_TEXT(slip.name, tc_instrument_name(attempt, tc_json_index(details, "tool", TC_MAX_TOOLS), at.step));
    TC_APPEND(attempt->slips, error, slip);
    return TC_OK;
}

static tc_status note_release(const listener *self, const cJSON *details, tc_instant at, tc_error *error) {
    const char *cause = tc_json_text(details, "cause");
    const double force = tc_vec_length(tc_json_vec(tc_json_field(details, "force")));
    tc_made_stitch *stitch = stitch_numbered(self, tc_json_index(details, "stitch", TC_MAX_TIES));
    if (stitch) {
        end_stitch(stitch, cause, at);
        stitch->peak_tension = force;
        stitch->peaked = at;
    }
    return strcmp(cause, "slipped") == 0 ? add_slip(self->reader->attempt, details, at, force, error) : TC_OK;
}

static void note_wounds(tc_attempt *attempt, int32_t body, const cJSON *details) {
    const tc_structure *lesion = &attempt->task.lesion;
    const cJSON *share =
        body == lesion->index ? tc_json_field(tc_json_field(details, "inclusions"), lesion->name) : NULL;
    const double of_lesion = tc_json_value(tc_json_field(share, "removed"), 0);
    if (share) attempt->lesion_removed.value = of_lesion / tc_json_value(tc_json_field(share, "volume"), NAN);
    attempt->healthy_removed.value += fmax(tc_json_value(tc_json_field(details, "removed"), 0) - of_lesion, 0);
    const double gap = tc_json_value(tc_json_field(details, "gap"), NAN);
    if (!(gap <= attempt->gap.value) && !isnan(gap)) attempt->gap_place = tc_json_vec(tc_json_field(details, "gap_at"));
    attempt->gap.value = fmax(attempt->gap.value, gap);
}

static tc_status note_details(listener *self, sqlite3_stmt *row, const cJSON *details, tc_error *error) {
    tc_attempt *attempt = self->reader->attempt;
    const char *kind = tc_column_text(row, 1);
    const tc_instant at = tc_instant_of(self->reader, sqlite3_column_int64(row, 0));
    const int32_t body = (int32_t)tc_clamp(sqlite3_column_int64(row, 2), 0, TC_MAX_BODIES - 1);
    const bool is_final = strcmp(kind, "wounds") == 0;
    if (is_final) note_wounds(attempt, body, details);
    if (is_final || strcmp(kind, "pieces") == 0)
        self->pieces[body] = tc_json_index(details, is_final ? "pieces" : "count", TC_MAX_PIECES + 1);
    if (at.step < attempt->first_step) return TC_OK;
    if (strcmp(kind, "stitched") == 0) return add_stitch(self, details, at, error);
    if (strcmp(kind, "released") == 0) return note_release(self, details, at, error);
    if (strcmp(kind, "slipped") == 0)
        return add_slip(attempt, details, at, tc_json_value(tc_json_field(details, "force"), 0), error);
    if (strcmp(kind, "pieces") == 0) attempt->pieces.at = attempt->healthy_removed.at = attempt->lesion_removed.at = at;
    if (strcmp(kind, "fabric_cut") == 0)
        TC_APPEND(attempt->snips, error,
                  (tc_measured){.at = at, .value = tc_json_index(details, "fabric", TC_MAX_FABRICS)});
    return TC_OK;
}

static tc_status note_event(void *context, sqlite3_stmt *row, tc_error *error) {
    cJSON *details = cJSON_Parse(tc_column_text(row, 3));
    const tc_status status =
        details ? note_details(context, row, details, error)
                : TC_FAIL(error, TC_DAMAGED, "the recording is damaged: an event of step %lld cannot be read",
                          sqlite3_column_int64(row, 0));
    cJSON_Delete(details);
    return status;
}

static tc_status note_body(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    listener *self = context;
    self->pieces[tc_clamp(sqlite3_column_int64(row, 0), 0, TC_MAX_BODIES - 1)] = 1;
    return TC_OK;
}

static tc_status note_tension(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    listener *self = context;
    const tc_attempt *attempt = self->reader->attempt;
    const tc_instant at = tc_instant_of(self->reader, sqlite3_column_int64(row, 0));
    for (; self->placed < attempt->stitches.count && attempt->stitches.items[self->placed].placed.step < at.step;
         self->placed++)
        self->stitch_of[attempt->stitches.items[self->placed].id] = self->placed + 1;
    tc_made_stitch *stitch = stitch_numbered(self, sqlite3_column_int64(row, 1));
    if (!stitch) return TC_OK;
    stitch->tension = tc_column_si(row, 2);
    if (stitch->tension > stitch->peak_tension) stitch->peaked = at;
    stitch->peak_tension = fmax(stitch->peak_tension, stitch->tension);
    return TC_OK;
}

static tc_status add_measure(void *context, sqlite3_stmt *row, tc_error *error) {
    const listener *self = context;
    tc_measured measure = {.at = tc_instant_of(self->reader, sqlite3_column_int64(row, 0)),
                           .value = sqlite3_column_double(row, 2)};
    TC_SET_TEXT(measure.name, tc_column_text(row, 1));
    TC_APPEND(self->reader->attempt->measures, error, measure);
    return TC_OK;
}

static tc_status ask(listener *self, const char *sql, tc_result_visitor *visit, tc_error *error) {
    return tc_query_tables(self->reader->database, sqlite3_mprintf("%s", sql), visit, self, error);
}

tc_status tc_read_happenings(tc_attempt_reader *reader, tc_error *error) {
    tc_attempt *attempt = reader->attempt;
    const tc_instant end = tc_instant_of(reader, attempt->last_step);
    // Wounds are described only as a run ends.
    const double nothing = attempt->has_details && reader->header->is_finished ? 0 : NAN;
    attempt->pieces = (tc_measured){.at = end, .value = reader->import ? NAN : 0};
    attempt->healthy_removed = (tc_measured){.at = end, .value = nothing};
    attempt->lesion_removed = (tc_measured){.at = end, .value = attempt->task.lesion.name[0] ? nothing : NAN};
    attempt->gap = (tc_measured){.at = end, .value = NAN};
    listener self = {.reader = reader};
    TC_TRY(ask(&self, "SELECT body FROM bodies", note_body, error));
    TC_TRY(ask(&self,
               "SELECT step, kind, body, text FROM events WHERE kind IN ('stitched', 'released', 'slipped', "
               "'fabric_cut', 'pieces', 'wounds') ORDER BY rowid",
               note_event, error));
    for (int body = 0; body < TC_MAX_BODIES; body++) attempt->pieces.value += self.pieces[body];
    memset(self.stitch_of, 0, sizeof self.stitch_of);
    if (attempt->has_details)
        TC_TRY(ask(&self, "SELECT step, stitch, tension FROM tensions ORDER BY rowid", note_tension, error));
    return ask(&self,
               "SELECT step, name, value FROM measures WHERE rowid IN (SELECT max(rowid) FROM measures GROUP BY name) "
               "ORDER BY rowid",
               add_measure, error);
}
