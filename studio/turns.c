// The waits between steps, in which the page is heard and shown.
#include <stdio.h>
#include <sys/stat.h>

#include "studio/session.h"

enum { LOOK_UP_NANOSECONDS = 100000000, MOST_REQUESTS_A_TURN = 256 };

static struct timespec time_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_mtim : (struct timespec){0};
}

void studio_watch_file(studio_session *self, const char *path) {
    if (self->watched_count == STUDIO_MOST_WATCHED) return;
    studio_watched_file *file = &self->watched[self->watched_count++];
    snprintf(file->path, sizeof file->path, "%s", path);
    file->modified = time_of(path);
}

// An editor may take the file away for a moment as it saves.
static void reload_if_changed(studio_session *self) {
    for (studio_watched_file *file = self->watched; file < self->watched + self->watched_count; file++) {
        const struct timespec now = time_of(file->path);
        // One that was not there for a script that works is a blueprint, which the script has baked.
        if (file->modified.tv_sec == 0 && self->mode != STUDIO_FAILED) file->modified = now;
        if (now.tv_sec == 0 || (now.tv_sec == file->modified.tv_sec && now.tv_nsec == file->modified.tv_nsec)) continue;
        self->order = self->current;
        studio_tell(self, "info", "The script has changed, so it starts again.");
        return;
    }
}

static void pause_for_absence(studio_session *self) {
    if (self->mode != STUDIO_OPERATING || !self->task.has_started) return;
    tc_error error;
    self->hands.pointer.shift = true; // What is held stays held.
    studio_report(self, studio_hands_release(&self->hands, &error), &error);
    self->pacer.is_paused = self->has_left = true;
}

static void hear(studio_session *self, studio_news news, cJSON *request) {
    tc_error error;
    if (request) studio_report(self, studio_obey(self, request, &error), &error);
    cJSON_Delete(request);
    if (news == STUDIO_REQUEST) return;
    if (self->has_tab) pause_for_absence(self);
    self->has_tab = news == STUDIO_JOINED;
    if (self->has_tab) studio_greet(self);
}

static void attend(studio_session *self, int64_t until) {
    studio_show(self);
    for (int i = 0; i < MOST_REQUESTS_A_TURN && self->order.kind == STUDIO_CARRY_ON; i++) {
        cJSON *request;
        const studio_news news = studio_link_receive(self->link, i == 0 ? until : 0, &request);
        if (news == STUDIO_NO_NEWS) break;
        hear(self, news, request);
    }
    const int64_t now = tc_nanoseconds();
    if (now - self->watch_time > LOOK_UP_NANOSECONDS && self->order.kind == STUDIO_CARRY_ON) {
        self->watch_time = now;
        reload_if_changed(self);
    }
    if (*self->def->interrupt) self->order.kind = STUDIO_END;
}

void studio_attend(studio_session *self) { attend(self, 0); }

void studio_await_order(studio_session *self) {
    while (self->order.kind == STUDIO_CARRY_ON) attend(self, tc_nanoseconds() + LOOK_UP_NANOSECONDS);
}

// Nothing happens unseen, unless a tracker is the one who acts.
static bool is_held(const studio_session *self) {
    return (self->pacer.is_paused && self->pacer.single_steps == 0) || !(self->has_tab || self->tracking.tracker);
}

bool studio_await_turn(studio_session *self, int rate, double *seconds) {
    for (bool has_committed = false;;) {
        const bool was_held = is_held(self);
        // A failure halts the world, and its next step reports that.
        if (was_held && self->world && !has_committed) has_committed = tc_world_commit(self->world, NULL) == TC_OK;
        const int64_t before = tc_nanoseconds(), latest = before + LOOK_UP_NANOSECONDS;
        attend(self, was_held ? latest : self->pacer.due <= before ? 0 : tc_min(self->pacer.due, latest));
        const int64_t now = tc_nanoseconds();
        if (was_held || self->pacer.is_paused) studio_resume_pace(&self->pacer, now);
        if (self->order.kind != STUDIO_CARRY_ON || studio_is_seeking(self)) return false;
        if (is_held(self) || now < self->pacer.due) continue;
        *seconds = studio_take_turn(&self->pacer, rate, now);
        return true;
    }
}

void studio_set_mode(studio_session *self, studio_mode mode) {
    self->mode = mode;
    self->has_new_state = self->has_new_frame = true;
    if (mode == STUDIO_BROWSING || mode == STUDIO_REVIEWING)
        studio_link_send_json(self->link, studio_describe_gallery(&self->gallery, self->def->folder));
    studio_show(self);
    studio_resume_pace(&self->pacer, tc_nanoseconds());
}
