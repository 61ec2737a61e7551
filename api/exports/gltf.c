// A range of steps as a glTF animation. Each body, tool and fabric is a node with its name, and its takes are under it.
#include <string.h>

#include "api/exports/takes.h"
#include "api/quantise.h"
#include "recorder/utf8.h"

// A figure, for as long as it is in every frame.
typedef struct actor {
    tc_figure_kind kind;
    int32_t index, first_frame, frames;
    char name[TC_NAME_SIZE];
    tc_pose_track poses;
    tc_take take;
    tc_indices takes; // The nodes of those that are over.
} actor;

typedef struct filming {
    tc_export_job *job;
    tc_film film;
    tc_scenery scenery;
    TC_LIST(actor) actors;
} filming;

static void name_in_utf8(const char *name, char result[TC_NAME_SIZE]) {
    snprintf(result, TC_NAME_SIZE, "%s", name);
    tc_force_utf8(result);
}

static tc_status end_take(const filming *self, actor *who, tc_error *error) {
    if (!who->take.bound) return TC_OK;
    char name[TC_NAME_SIZE];
    name_in_utf8(who->name, name);
    int32_t node;
    TC_TRY(tc_write_take(&who->take, &self->film, name, &node, error));
    tc_take_free(&who->take);
    TC_APPEND(who->takes, error, node);
    return TC_OK;
}

static tc_status write_actor(const filming *self, actor *who, tc_error *error) {
    TC_TRY(end_take(self, who, error));
    char name[TC_NAME_SIZE];
    name_in_utf8(who->name, name);
    const tc_gltf_node parent = {.name = name,
                                 .pose = who->poses.items,
                                 .children = who->takes.items,
                                 .child_count = who->takes.count,
                                 .is_root = true};
    const int32_t node = tc_gltf_add_node(self->film.gltf, &parent);
    if (who->poses.count == 0) return TC_OK;
    return tc_animate_poses(self->film.gltf, node, &who->poses, self->film.times.items + who->first_frame,
                            &(int32_t){-1}, error);
}

static void free_actor(actor *who) {
    tc_take_free(&who->take);
    free(who->poses.items);
    free(who->takes.items);
}

// Those that were not in the latest frame, or else all.
static tc_status dismiss_actors(filming *self, bool is_over, tc_status status, tc_error *error) {
    int32_t kept = 0;
    TC_EACH(actor, who, self->actors) {
        if (!is_over && who->first_frame + who->frames == self->film.times.count) {
            self->actors.items[kept++] = *who;
            continue;
        }
        if (status == TC_OK) status = write_actor(self, who, error);
        free_actor(who);
    }
    self->actors.count = kept;
    return status == TC_OK ? tc_gltf_check(self->film.gltf, error) : status;
}

// By name as well as number, since a restore may give a number to something else.
static tc_status cast_figure(filming *self, const tc_figure *figure, actor **found, tc_error *error) {
    TC_EACH(actor, who, self->actors) {
        *found = who;
        if (who->kind == figure->kind && who->index == figure->index && strcmp(who->name, figure->name) == 0)
            return TC_OK;
    }
    actor newcomer = {.kind = figure->kind, .index = figure->index, .first_frame = self->film.times.count - 1};
    snprintf(newcomer.name, sizeof newcomer.name, "%s", figure->name);
    TC_APPEND(self->actors, error, newcomer);
    *found = &self->actors.items[self->actors.count - 1];
    return TC_OK;
}

static tc_status film_figure(filming *self, const tc_replay_moment *moment, const tc_figure *figure, tc_error *error) {
    actor *who;
    TC_TRY(cast_figure(self, figure, &who, error));
    who->frames++;
    if (figure->kind == TC_FIGURE_TOOL) {
        const tc_placement *placement = &moment->sim->tools[figure->index].placement;
        TC_TRY(tc_add_pose(&who->poses, tc_real_vec(placement->position, TC_LENGTH_BITS),
                           tc_real_rotation(placement->rotation), error));
    }
    const tc_stage *stage = &self->scenery.stage;
    if (who->take.bound && !tc_take_fits(&who->take, moment, stage, figure)) TC_TRY(end_take(self, who, error));
    if (figure->faces.first == figure->faces.end) return TC_OK;
    return tc_extend_take(&who->take, &self->film, moment, stage, figure, error);
}

static tc_status film_frame(void *context, const tc_replay_moment *moment, tc_error *error) {
    filming *self = context;
    const tc_export_job *job = self->job;
    tc_film *film = &self->film;
    float time = (float)((double)(moment->sim->steps - job->result->first) / (double)job->recording.header.rate);
    // Late in a long range, a float may not tell two steps apart.
    if (film->times.count > 0) time = fmaxf(time, nextafterf(film->times.items[film->times.count - 1], INFINITY));
    TC_APPEND(film->times, error, time);
    for (int part = TC_PART_SURFACE; part < TC_PARTS; part++) {
        if (!tc_wants_part(job, part)) continue;
        TC_TRY(tc_set_scenery(&self->scenery, moment, (tc_scene_part)part, error));
        TC_EACH(const tc_figure, figure, self->scenery.figures) TC_TRY(film_figure(self, moment, figure, error));
    }
    return dismiss_actors(self, false, TC_OK, error);
}

tc_status tc_export_gltf(tc_export_job *job, tc_error *error) {
    filming self = {.job = job};
    TC_TRY(tc_gltf_create(&self.film.gltf, error));
    tc_status status = dismiss_actors(&self, true, tc_play_frames(job, film_frame, &self, error), error);
    if (status == TC_OK) status = tc_draft_set_begin(&job->files, job->def->output, error);
    if (status == TC_OK) {
        const bool is_binary = strcasecmp(job->extension, ".glb") == 0;
        status = tc_draft_set_end(&job->files, tc_gltf_write(self.film.gltf, is_binary, job->files.open.stream, error),
                                  error);
    }
    tc_gltf_destroy(self.film.gltf);
    tc_scenery_free(&self.scenery);
    free(self.film.times.items);
    free(self.actors.items);
    return status;
}
