// Pictures of a recording, made by replaying it.
#include "render/renderer.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "api/captures.h"
#include "api/trails.h"
#include "recorder/replayer.h"

typedef struct showing {
    const char *recording;
    const tc_render_def *def;
    tc_render_result *result;
    int64_t first, every, count; // The steps to draw.
    int64_t commands;            // That come before a capture, or -1.
    tc_framing framing;

    // A sequence is replayed twice: once to find what it must fit in, and once to draw.
    bool is_framing, may_seek;
    tc_replayer replayer;
    tc_renderer renderer;
    int64_t shown, commands_seen;
} showing;

tc_render_def tc_default_render_def(void) { return (tc_render_def){.view = tc_default_view(), .step = TC_LAST_STEP}; }

static void warn(const showing *self, const char *message) {
    if (self->def->on_warning) self->def->on_warning(self->def->context, message);
}

static void name_frame(const showing *self, int64_t frame, char path[PATH_MAX]) {
    const char *output = self->def->output;
    const int digits = (int)tc_max(snprintf(NULL, 0, "%" PRId64, self->count - 1), 4);
    if (self->def->every == 0)
        snprintf(path, PATH_MAX, "%s", output);
    else
        snprintf(path, PATH_MAX, "%.*s-%0*" PRId64 ".png", (int)(strlen(output) - strlen(".png")), output, digits,
                 frame);
}

static tc_status show(showing *self, tc_error *error) {
    const tc_render_def *def = self->def;
    const tc_sim *sim = self->replayer.sim;
    char path[PATH_MAX];
    name_frame(self, self->shown++, path);
    if (self->is_framing) return tc_widen_framing(&self->renderer, sim, &def->view, &self->framing, error);
    const int64_t start = tc_nanoseconds();
    TC_TRY(tc_draw_to_png(&self->renderer, sim, &def->view, &self->framing, path, error));
    self->result->seconds += (double)(tc_nanoseconds() - start) / 1e9;
    self->result->pictures++;
    self->result->step = sim->steps;
    if (def->on_picture) def->on_picture(def->context, path);
    return TC_OK;
}

static bool is_due(const showing *self) {
    return self->shown < self->count && self->replayer.sim->steps == self->first + self->shown * self->every;
}

// A capture, or step 0, falls among the commands that lead up to a step. TC_STOPPED saves taking that step for nothing.
static tc_status before_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)row;
    showing *self = context;
    const bool has_all_commands = table == TC_TABLE_STEPS || table == TC_TABLE_ENDING;
    const bool is_at_capture = table == TC_TABLE_COMMANDS && self->commands_seen++ == self->commands;
    if (is_due(self) && (has_all_commands || is_at_capture)) TC_TRY(show(self, error));
    if (self->shown == self->count) return TC_STOPPED;
    return table == TC_TABLE_STEPS ? tc_renderer_follow(&self->renderer, self->replayer.sim, error) : TC_OK;
}

static tc_status skipped_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)row, (void)error;
    ((showing *)context)->commands_seen += table == TC_TABLE_COMMANDS;
    return TC_OK;
}

static tc_status open_replay(showing *self, tc_error *error) {
    tc_replayer *replayer = &self->replayer;
    self->shown = self->commands_seen = 0;
    TC_TRY(tc_replayer_open(replayer, self->recording, self->def->backend, self->def->threads, error));
    replayer->before_row = before_row;
    replayer->skipped_row = skipped_row;
    replayer->context = self;
    const tc_status status =
        self->may_seek ? tc_seek_with_trails(replayer, &self->renderer, self->first, error) : TC_OK;
    if (replayer->passed_over.status != TC_OK && !self->is_framing) warn(self, replayer->passed_over.message);
    return status;
}

static void close_replay(showing *self) {
    tc_renderer_free(&self->renderer);
    tc_replayer_close(&self->replayer);
}

static tc_status check_step(showing *self, tc_error *error) {
    const tc_replayer *replayer = &self->replayer;
    if (self->result->first_divergence > 0) return TC_OK;
    if (!replayer->difference) return replayer->is_intact ? TC_OK : tc_report_broken_link(replayer->reader, error);
    self->result->first_divergence = replayer->sim->steps;
    char message[TC_MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "the replay diverges at step %" PRId64 ", so pictures from there on may not show what was recorded: "
             "'trocar replay' says more",
             replayer->sim->steps);
    warn(self, message);
    return TC_OK;
}

static tc_status play(showing *self, tc_error *error) {
    const tc_render_def *def = self->def;
    const tc_sim *sim = self->replayer.sim;
    const int64_t last = self->first + (self->count - 1) * self->every, passes = def->every > 0 ? 2 : 1;
    self->result->backend = sim->backend->name;
    if (sim->steps > 0 && is_due(self) && !def->capture) TC_TRY(show(self, error));
    while (self->shown < self->count) {
        const tc_status status = tc_replayer_step(&self->replayer, error);
        if (status == TC_STOPPED) break;
        TC_TRY(status);
        TC_TRY(check_step(self, error));
        if (is_due(self) && !def->capture) TC_TRY(show(self, error));
        const int64_t done = sim->steps + (self->is_framing ? 0 : (passes - 1) * last);
        if (def->on_step && !def->on_step(def->context, done, passes * last)) return TC_STOP(error);
    }
    return TC_OK;
}

static tc_status replay(showing *self, bool is_framing, tc_error *error) {
    self->is_framing = is_framing;
    tc_status status = open_replay(self, error);
    // If the rows that a seek passed over were altered, only a replay from the start can show what that does.
    if (status == TC_DAMAGED && self->may_seek) {
        close_replay(self);
        self->may_seek = false;
        status = open_replay(self, error);
    }
    if (status == TC_OK) {
        status = play(self, error);
        if (status == TC_DAMAGED) tc_locate(error, self->recording);
    }
    close_replay(self);
    return status;
}

static tc_status choose_steps(showing *self, tc_error *error) {
    const tc_render_def *def = self->def;
    tc_reader *reader;
    TC_TRY(tc_reader_open(self->recording, &reader, error));
    const tc_header header = *tc_reader_header(reader);
    const tc_status status = tc_check_simulated(reader, error);
    tc_reader_close(reader);
    TC_TRY(status);
    if (!header.is_finished) warn(self, "the recording is unfinished, so it ends at its last commit");
    tc_capture_record moment = {.step = def->step == TC_LAST_STEP ? header.steps : def->step, .commands = -1};
    if (def->capture) TC_TRY(tc_find_capture(self->recording, def->capture, &moment, error));
    TC_TRY(tc_check_step(&header, moment.step, error));
    if (def->first > moment.step)
        return TC_REFUSE(error, "the first step, %" PRId64 ", is after the last, %" PRId64, def->first, moment.step);
    self->commands = moment.commands;
    self->every = def->every;
    self->first = def->every > 0 ? def->first : moment.step;
    self->count = def->every > 0 ? (moment.step - def->first) / def->every + 1 : 1;
    return TC_OK;
}

static tc_status check_def(const tc_render_def *def, tc_error *error) {
    TC_TRY(tc_check_png_name(def->output, error));
    if (def->every < 0 || def->first < 0) return TC_REFUSE(error, "every and first must not be negative");
    if (def->first > 0 && def->every == 0) return TC_REFUSE(error, "first is for a sequence, which needs every");
    if (def->capture && (def->every > 0 || def->step != TC_LAST_STEP))
        return TC_REFUSE(error, "give a capture or steps, not both");
    return tc_check_view(&def->view, error);
}

tc_status tc_render(const char *recording, const tc_render_def *def, tc_render_result *result, tc_error *error) {
    *result = (tc_render_result){0};
    TC_TRY(check_def(def, error));
    showing self = {.recording = recording,
                    .def = def,
                    .result = result,
                    .framing = tc_empty_framing(&def->view),
                    .may_seek = true};
    const tc_status status = choose_steps(&self, error);
    if (status != TC_OK) tc_locate(error, recording);
    TC_TRY(status);
    // Before the long wait, and before any frame is written.
    for (int64_t frame = 0; frame < self.count; frame++) {
        char path[PATH_MAX];
        name_frame(&self, frame, path);
        TC_TRY(tc_check_png_path(path, error));
    }
    if (def->every > 0) TC_TRY(replay(&self, true, error));
    return replay(&self, false, error);
}
