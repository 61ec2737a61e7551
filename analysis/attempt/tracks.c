#include "analysis/attempt/tracks.h"

#include "analysis/metrics/arithmetic.h"
#include "api/rotations.h"

static const double default_max_gap = 0.5, most_jitter = 1.5;

typedef struct follower {
    tc_attempt_reader *reader;
    const tc_listings *listings;
    bool is_of_poses;
    int32_t listed; // How many have taken effect.
    int32_t instrument_of[TC_MAX_TOOLS];
} follower;

tc_tip_sample tc_column_pose(sqlite3_stmt *row) {
    double q[4], size = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = (double)sqlite3_column_int64(row, 5 + i);
        size += q[i] * q[i];
    }
    const double scale = size > 0 ? 1 / sqrt(size) : 0;
    return (tc_tip_sample){.tip = tc_column_vec(row, 2),
                           .rotation = {size > 0 ? q[0] * scale : 1, q[1] * scale, q[2] * scale, q[3] * scale}};
}

static tc_status add_sample(const follower *self, int32_t index, int64_t step, tc_tip_sample sample, tc_error *error) {
    tc_instrument *instrument = &self->reader->attempt->instruments.items[index];
    const tc_instant at = tc_instant_of(self->reader, step);
    sample.time = at.time;
    sample.step = (int32_t)at.step;
    sample.tip = tc_vec_add(sample.tip, tc_turned(sample.rotation, instrument->tip));
    sample.is_after_break |= instrument->samples.count == 0;
    TC_APPEND(instrument->samples, error, sample);
    return TC_OK;
}

// A tool that is made or restored starts from where it is listed, but one that is tracked has only its samples.
static tc_status follow_listings(follower *self, int64_t step, tc_error *error) {
    for (; self->listed < self->listings->count && self->listings->items[self->listed].step < step; self->listed++) {
        tc_listing listing = self->listings->items[self->listed];
        self->instrument_of[listing.tool] = listing.instrument;
        listing.pose.is_after_break = true;
        if (self->is_of_poses && !self->reader->import && listing.instrument >= 0 &&
            listing.step >= self->reader->attempt->first_step)
            TC_TRY(add_sample(self, listing.instrument, listing.step, listing.pose, error));
    }
    return TC_OK;
}

static tc_status add_row(void *context, sqlite3_stmt *row, tc_error *error) {
    follower *self = context;
    const int64_t step = sqlite3_column_int64(row, 0), tool = sqlite3_column_int64(row, 1);
    TC_TRY(follow_listings(self, step, error));
    const int32_t index = tool >= 0 && tool < TC_MAX_TOOLS ? self->instrument_of[tool] : -1;
    if (index < 0) return TC_OK;
    if (self->is_of_poses) return add_sample(self, index, step, tc_column_pose(row), error);
    TC_APPEND(self->reader->attempt->instruments.items[index].forces, error,
              (tc_force_sample){tc_instant_of(self->reader, step), tc_vec_length(tc_column_vec(row, 2))});
    return TC_OK;
}

static tc_status follow(tc_attempt_reader *reader, const tc_listings *listings, bool is_of_poses, tc_error *error) {
    follower self = {reader, listings, is_of_poses, 0, {0}};
    for (int i = 0; i < TC_MAX_TOOLS; i++) self.instrument_of[i] = -1;
    // SQLite passes over a row much faster than it gives one.
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "SELECT %s FROM %s WHERE step >= %lld AND +tool IN (-1",
                        is_of_poses ? tc_tables[TC_TABLE_POSES].columns : "step, tool, fx, fy, fz",
                        is_of_poses ? "poses" : "wrenches", (long long)reader->attempt->first_step + !is_of_poses);
    TC_EACH(const tc_instrument, each, reader->attempt->instruments) sqlite3_str_appendf(sql, ", %d", each->number);
    sqlite3_str_appendall(sql, ") ORDER BY step, tool");
    return tc_query_tables(reader->database, sqlite3_str_finish(sql), add_row, &self, error);
}

// A slow tracker's usual interval is no gap, however long it is.
static tc_status split_at_gaps(tc_instrument *instrument, double max_gap, tc_error *error) {
    const int32_t count = instrument->samples.count - 1;
    if (count < 1) return TC_OK;
    tc_tip_sample *samples = instrument->samples.items;
    double *intervals = malloc((size_t)count * sizeof *intervals);
    if (!intervals) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) intervals[i] = samples[i + 1].time - samples[i].time;
    instrument->interval = tc_median(intervals, count);
    free(intervals);
    // The clock counts nanoseconds, so half of one settles a gap that is just the limit.
    const double longest = fmax(max_gap, most_jitter * instrument->interval) + 0.5e-9;
    for (int32_t i = 1; i <= count; i++) samples[i].is_after_break |= samples[i].time - samples[i - 1].time > longest;
    return TC_OK;
}

tc_status tc_read_tracks(tc_attempt_reader *reader, const tc_listings *listings, tc_error *error) {
    TC_TRY(follow(reader, listings, true, error));
    TC_TRY(follow(reader, listings, false, error));
    reader->attempt->max_gap = tc_json_value(tc_json_field(reader->import, "max_gap"), default_max_gap);
    TC_EACH(tc_instrument, each, reader->attempt->instruments) {
        each->interval = 1 / (double)reader->header->rate;
        // A simulated tool is never lost, however long a step took.
        if (reader->clock.count > 0)
            TC_TRY(split_at_gaps(each, reader->import ? reader->attempt->max_gap : INFINITY, error));
    }
    return TC_OK;
}

static tc_status note_press(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    *(tc_vec *)context = tc_column_vec(row, 0);
    return TC_OK;
}

tc_status tc_read_last_press(tc_attempt_reader *reader, tc_error *error) {
    tc_attempt *attempt = reader->attempt;
    attempt->last_pressed = (tc_instant){NAN, -1};
    int32_t tool = -1;
    TC_EACH(const tc_instrument, each, attempt->instruments) {
        const tc_force_sample *forces = each->forces.items;
        int32_t hardest = each->is_held ? each->forces.count - 1 : -1;
        while (hardest >= 0 && forces[hardest].force == 0) hardest--;
        for (int32_t i = hardest; i >= 0 && forces[i].force > 0; i--)
            if (forces[i].force > forces[hardest].force) hardest = i;
        if (hardest < 0 || forces[hardest].at.step <= attempt->last_pressed.step) continue;
        attempt->last_pressed = forces[hardest].at;
        tool = each->number;
    }
    return tc_query_tables(reader->database,
                           sqlite3_mprintf("SELECT cx, cy, cz FROM wrenches WHERE step = %lld AND tool = %d",
                                           (long long)attempt->last_pressed.step, tool),
                           note_press, &attempt->last_press, error);
}
