#include <stdio.h>
#include <string.h>

#include "formats/file.h"
#include "formats/paths.h"
#include "studio/folder.h"
#include "studio/session.h"
#include "studio/web/server.h"

static const studio_look usual_look = {.surface = true, .eye = {0.1F, 0.15F, 0.2F}, .focal = 1500};

static tc_status check_recording(const char *path, tc_error *error) {
    tc_reader *reader;
    const tc_status status = tc_reader_open_simulated(path, &reader, error);
    tc_reader_close(reader);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}

// What is wrong with the command line is said there. A script's own mistakes are shown in the page, until it is mended.
static tc_status prepare(studio_session *self, tc_error *error) {
    const studio_def *def = self->def;
    const bool is_review = def->file && tc_has_extension(def->file, ".trocar"), is_own = def->file && !is_review;
    if (def->setting_count > 0 && !is_own) return TC_REFUSE(error, "--set is for a scenario: name one");
    if (!def->folder[0]) return TC_REFUSE(error, "--folder needs a name");
    tc_world_def trial = tc_default_world_def();
    trial.backend = def->backend;
    trial.threads = def->threads;
    tc_world *world;
    TC_TRY(tc_world_create(&trial, &world, error));
    tc_world_destroy(world);
    tc_file source = {0};
    const tc_status status = is_own ? tc_read_file(def->file, TC_SCRIPT_SOURCE_LIMIT, &source, error) : TC_OK;
    free(source.block);
    TC_TRY(status);
    if (is_review) TC_TRY(check_recording(def->file, error));
    TC_TRY(studio_list_scenarios(&self->gallery, is_own ? def->file : NULL, error));
    self->order.kind = is_own ? STUDIO_RUN_SCRIPT : is_review ? STUDIO_REVIEW : STUDIO_BROWSE;
    if (is_own) self->order.scenario = self->gallery.items[0];
    if (is_review) snprintf(self->order.recordings[0], PATH_MAX, "%s", def->file);
    if (def->tracker) TC_TRY(studio_tracker_start(def->tracker, &self->tracking.tracker, error));
    return studio_link_create(&self->link, error);
}

static void follow_order(studio_session *self) {
    self->current = self->order;
    self->order.kind = STUDIO_CARRY_ON;
    self->problem = (tc_error){0};
    self->watched_count = 0;
    self->serial++;
    self->look.peak = 0;
    if (self->look.colour == STUDIO_COLOUR_DISTANCE) self->look.colour = TC_COLOUR_TISSUE;
    tc_error error;
    tc_status status = TC_OK;
    if (self->current.kind == STUDIO_REVIEW) status = studio_run_review(self, &error);
    if (self->current.kind == STUDIO_RUN_SCRIPT || self->current.kind == STUDIO_BRANCH)
        status = studio_run_attempt(self, &error);
    for (size_t i = 0; i < TC_COUNT_OF(self->panes); i++) studio_pane_free(&self->panes[i]);
    if (self->order.kind != STUDIO_CARRY_ON) {
        if (status != TC_STOPPED) studio_report(self, status, &error);
        return;
    }
    if (status != TC_OK) {
        self->problem = error;
        self->def->on_news(self->def->context, error.message);
    }
    studio_set_mode(self, status == TC_OK ? STUDIO_BROWSING : STUDIO_FAILED);
    studio_await_order(self);
}

tc_status studio_serve(const studio_def *def, tc_error *error) {
    studio_session *self = calloc(1, sizeof *self);
    if (!self) return TC_NO_MEMORY(error);
    self->def = def;
    self->look = usual_look;
    self->pacer.speed = def->speed > 0 ? def->speed : 1;
    studio_hands_init(&self->hands);
    studio_server *server = NULL;
    tc_status status = prepare(self, error);
    if (status == TC_OK) status = studio_server_start(def->port, def->folder, self->link, &server, error);
    if (status == TC_OK) {
        def->on_ready(def->context, studio_server_url(server));
        while (self->order.kind != STUDIO_END) follow_order(self);
        studio_link_end(self->link, "The studio was stopped from its terminal. Every attempt is saved.");
    }
    studio_server_stop(server);
    studio_link_destroy(self->link);
    studio_tracker_stop(self->tracking.tracker);
    studio_packet_free(&self->packet);
    cJSON_free(self->state);
    free(self->gallery.items);
    free(self);
    return status;
}
