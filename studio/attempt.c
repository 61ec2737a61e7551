// One recording, from its script or its parent, through operating, to its end.
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "analysis/attempt/attempt.h"
#include "formats/file.h"
#include "formats/paths.h"
#include "studio/folder.h"
#include "studio/session.h"

enum { CHECKPOINT_STEPS = 60 };

static void on_warning(void *context, const char *message) { studio_tell(context, "warning", message); }

static bool on_event(void *context, const tc_event *event) {
    if (event->type == TC_ON_RELEASED && strcmp(event->release.cause, "tore") == 0)
        studio_tell(context, "warning", "A stitch tore out");
    return true;
}

static void on_input(void *context, const char *name) {
    studio_session *self = context;
    char path[PATH_MAX];
    if (tc_path_beside(self->current.scenario.path, name, path)) studio_watch_file(self, path);
}

static void on_abandon(void *context, const tc_error *error) {
    studio_session *self = context;
    tc_world_finish(self->world, TC_ABORTED, NULL);
    self->def->on_abandon(self->def->context, error);
}

// A script's steps are shown as they are taken, but those that only set up a task, or lead to a branch, are not.
static bool on_step(void *context, int64_t steps, int64_t total) {
    (void)steps, (void)total;
    studio_session *self = context;
    if (self->mode == STUDIO_OPERATING) return true;
    if (self->mode == STUDIO_LOADING && self->script &&
        (self->current.demonstrates || !tc_script_asked_for(self->script, "attempt_by")))
        studio_set_mode(self, STUDIO_WATCHING);
    if (self->mode == STUDIO_LOADING) {
        studio_attend(self);
        return self->order.kind == STUDIO_CARRY_ON;
    }
    const double spent = tc_world_get_stats(self->world).seconds;
    studio_note_step(&self->pacer, spent - self->seconds_stepping);
    self->seconds_stepping = spent;
    self->has_new_frame = true;
    return studio_await_turn(self, tc_world_settings(self->world).rate, &(double){0});
}

static tc_status create_world(studio_session *self, const char *source, int64_t seed, tc_error *error) {
    const studio_order *current = &self->current;
    const char *origin = current->scenario.path[0] ? current->scenario.path : current->recordings[0];
    if (current->mesh_settings[0][0]) origin = current->scenario.title;
    TC_TRY(studio_name_file(self->def->folder, tc_file_name(origin), ".trocar", self->recording, error));
    tc_world_def def = tc_default_world_def();
    def.backend = self->def->backend;
    def.threads = self->def->threads;
    def.recording = self->recording;
    def.scenario_name = origin;
    def.source = source;
    def.seed = seed;
    def.on_step = on_step;
    def.on_warning = def.on_failed_expectation = on_warning;
    def.context = self;
    def.checkpoint_every = CHECKPOINT_STEPS;
    def.parent = source ? NULL : current->recordings[0];
    def.parent_step = current->step;
    return tc_world_create(&def, &self->world, error);
}

static int list_settings(const studio_session *self, const char **settings) {
    const studio_order *current = &self->current;
    int count = 0;
    settings[count++] = current->demonstrates ? "attempt_by=script" : "attempt_by=nobody";
    for (int i = 0; i < STUDIO_MESH_SETTINGS && current->mesh_settings[i][0]; i++)
        settings[count++] = current->mesh_settings[i];
    for (int i = 0; i < self->def->setting_count && strcmp(current->scenario.kind, "own") == 0; i++)
        settings[count++] = self->def->settings[i];
    return count;
}

static tc_status run_script(studio_session *self, const tc_file *source, const char **settings, tc_error *error) {
    uint32_t drawn = 0;
    if (getentropy(&drawn, sizeof drawn) != 0) return TC_FAIL(error, TC_IO_FAILED, "cannot draw a seed");
    const tc_script_def def = {.path = self->current.scenario.path,
                               .source = source->bytes,
                               .size = source->size,
                               .seed = self->def->seed < 0 ? drawn >> 1 : self->def->seed,
                               .settings = settings,
                               .setting_count = list_settings(self, settings),
                               .optional_settings = 1,
                               .output = stderr,
                               .interrupt = self->def->interrupt,
                               .on_abandon = on_abandon,
                               .on_warning = on_warning,
                               .on_input = on_input,
                               .context = self};
    TC_TRY(tc_script_create(&def, &self->script, error));
    TC_TRY(create_world(self, source->bytes, def.seed, error));
    const tc_status status = tc_script_run(self->script, self->world, error);
    if (self->order.kind != STUDIO_STOP_SCRIPT) return status;
    self->order.kind = STUDIO_CARRY_ON;
    return TC_OK;
}

static tc_status set_scene(studio_session *self, tc_error *error) {
    if (self->current.kind == STUDIO_BRANCH) return create_world(self, NULL, 0, error);
    studio_watch_file(self, self->current.scenario.path);
    tc_file source;
    const char **settings = calloc((size_t)self->def->setting_count + 1 + STUDIO_MESH_SETTINGS, sizeof *settings);
    tc_status status = tc_read_file(self->current.scenario.path, TC_SCRIPT_SOURCE_LIMIT, &source, error);
    if (status == TC_OK) status = settings ? run_script(self, &source, settings, error) : TC_NO_MEMORY(error);
    // Whoever loads a mesh has no use for the line of the script that read it.
    const bool is_of_mesh = status == TC_BAD_INPUT && self->script && self->current.mesh_settings[0][0];
    if (is_of_mesh && tc_script_refusal(self->script)) *error = *tc_script_refusal(self->script);
    if (self->world) tc_world_listen(self->world, NULL, NULL);
    tc_script_destroy(self->script);
    self->script = NULL;
    free(settings);
    free(source.block);
    return status;
}

static tc_status take_step(studio_session *self, double seconds, tc_error *error) {
    const int64_t start = tc_nanoseconds();
    self->input_taken = self->input;
    studio_report(self, studio_hands_advance(&self->hands, error), error);
    studio_report(self, studio_follow_tracker(&self->tracking, self->world, &self->task, error), error);
    TC_TRY(tc_step_timed(self->world, seconds, error));
    studio_return_forces(&self->tracking, self->world);
    studio_note_step(&self->pacer, (double)(tc_nanoseconds() - start) / 1e9);
    if (self->task.has_started || self->task.is_under_way) self->clock += seconds;
    self->has_new_frame = true;
    return TC_OK;
}

static bool is_at_work(const studio_session *self) {
    TC_EACH(const tc_tie, tie, self->world->sim->ties) {
        if (tie->tool < 0 && tie->is_holding && tie->length > tie->goal) return true;
    }
    return studio_hands_are_busy(&self->hands);
}

// What the trainee has asked of the instruments is done before it is graded, unless they give another order.
static tc_status wind_down(studio_session *self, int rate, tc_error *error) {
    studio_report(self, studio_hands_release(&self->hands, error), error);
    if (!is_at_work(self)) return TC_OK;
    studio_tell(self, "info", "The instruments are catching up. Finish again to stop them where they are.");
    self->order.kind = STUDIO_CARRY_ON;
    self->is_finishing = self->has_new_state = true;
    self->pacer.is_paused = false;
    studio_resume_pace(&self->pacer, tc_nanoseconds());
    for (double seconds; is_at_work(self) && studio_await_turn(self, rate, &seconds);)
        TC_TRY(take_step(self, seconds, error));
    if (self->order.kind == STUDIO_CARRY_ON) self->order.kind = STUDIO_FINISH;
    return TC_OK;
}

// A task that was under way has had some time already.
static double time_so_far(const studio_session *self) {
    tc_attempt attempt = {0};
    const bool has_some = self->task.is_under_way && tc_read_attempt(self->recording, &attempt, NULL) == TC_OK;
    const double seconds = has_some ? attempt.duration : 0;
    tc_attempt_free(&attempt);
    return seconds;
}

static tc_status operate(studio_session *self, tc_error *error) {
    const int rate = tc_world_settings(self->world).rate;
    self->mode = STUDIO_OPERATING;
    tc_world_listen(self->world, on_event, self);
    if (self->current.trainee[0] && !self->current.demonstrates)
        TC_TRY(tc_note_text(self->world, "trainee", self->current.trainee, error));
    if (tc_now(self->world) == 0) TC_TRY(tc_step(self->world, error));
    TC_TRY(tc_world_commit(self->world, error));
    studio_task_read(&self->task, self->world);
    TC_TRY(studio_stage_world(self, error));
    studio_hands_begin(&self->hands, self->world, &self->panes[0], &self->task);
    if (self->tracking.tracker) self->hands.chosen = STUDIO_INSTRUMENTS;
    self->clock = time_so_far(self);
    studio_set_mode(self, STUDIO_OPERATING);
    for (double seconds; studio_await_turn(self, rate, &seconds);) TC_TRY(take_step(self, seconds, error));
    return self->order.kind == STUDIO_FINISH ? wind_down(self, rate, error) : TC_OK;
}

// A recording in which nobody did anything is not kept, unless they asked to review it.
static tc_status conclude(studio_session *self, tc_status status, tc_error *error) {
    const bool is_finished = self->order.kind == STUDIO_FINISH, has_failed = status != TC_OK && status != TC_STOPPED;
    const bool is_kept = is_finished || self->task.has_started || self->is_altered;
    const tc_outcome outcome = has_failed ? TC_ABORTED : is_finished && status == TC_OK ? TC_COMPLETED : TC_INTERRUPTED;
    const tc_status saving = tc_world_finish(self->world, outcome, has_failed ? NULL : error);
    if (tc_now(self->world) > 0 && !is_kept) unlink(self->recording);
    if (is_kept && saving == TC_OK) {
        tc_error news;
        tc_describe(&news, TC_OK, "The attempt is saved as %s", self->recording);
        self->def->on_news(self->def->context, news.message);
        studio_tell(self, "info", news.message);
    }
    if (is_finished) {
        self->order = self->current;
        self->order.kind = STUDIO_REVIEW;
        self->order.step = 0;
        snprintf(self->order.recordings[0], PATH_MAX, "%s", self->recording);
        self->order.recordings[1][0] = '\0';
    }
    return has_failed || saving == TC_OK ? status : saving;
}

tc_status studio_run_attempt(studio_session *self, tc_error *error) {
    self->pacer = (studio_pacer){.speed = self->pacer.speed};
    self->is_altered = self->is_finishing = self->has_left = false;
    self->clock = self->seconds_stepping = 0;
    self->recording[0] = '\0';
    studio_set_mode(self, STUDIO_LOADING);
    tc_status status = set_scene(self, error);
    if (status == TC_OK) status = operate(self, error);
    if (self->world) status = conclude(self, status, error);
    if (*self->def->interrupt) self->order.kind = STUDIO_END;
    studio_hands_end(&self->hands);
    studio_forget_tracked(&self->tracking);
    studio_task_free(&self->task);
    tc_world_destroy(self->world);
    self->world = NULL;
    return status;
}
