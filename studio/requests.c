// The page's requests, each checked before it changes anything.
#include <stdio.h>
#include <string.h>

#include "formats/paths.h"
#include "studio/editing.h"
#include "studio/folder.h"
#include "studio/json.h"
#include "studio/session.h"

enum { MOST_SINGLE_STEPS = 600 };

static tc_status browse(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request, (void)error;
    self->order.kind = STUDIO_BROWSE;
    return TC_OK;
}

static tc_status open_scenario(studio_session *self, const cJSON *request, tc_error *error) {
    studio_order order = {.kind = STUDIO_RUN_SCRIPT};
    const char *id, *trainee = "";
    TC_TRY(studio_read_text(request, "scenario", &id, error));
    TC_TRY(studio_find_scenario(&self->gallery, id, &order.scenario, error));
    if (tc_json_field(request, "trainee")) TC_TRY(studio_read_text(request, "trainee", &trainee, error));
    if (tc_json_field(request, "demonstrate"))
        TC_TRY(studio_read_switch(request, "demonstrate", &order.demonstrates, error));
    if (snprintf(order.trainee, sizeof order.trainee, "%s", trainee) >= (int)sizeof order.trainee)
        return TC_REFUSE(error, "a trainee's name must have under %d bytes", STUDIO_NAME_SIZE);
    self->order = order;
    return TC_OK;
}

static tc_status open_mesh(studio_session *self, const cJSON *request, tc_error *error) {
    static const char *const units[] = {"m", "cm", "mm", "um", "in", NULL};
    studio_order order = {.kind = STUDIO_RUN_SCRIPT};
    const char *name;
    char path[PATH_MAX];
    int unit, resolution;
    TC_TRY(studio_read_text(request, "name", &name, error));
    TC_TRY(studio_find_mesh(self->def->folder, name, path, error));
    TC_TRY(studio_read_choice(request, "units", units, &unit, error));
    TC_TRY(studio_read_whole(request, "resolution", 2, TC_MAX_RESOLUTION, &resolution, error));
    TC_TRY(studio_find_scenario(&self->gallery, "practice/organ", &order.scenario, error));
    snprintf(order.scenario.title, sizeof order.scenario.title, "%s", name);
    snprintf(order.scenario.brief, sizeof order.scenario.brief, "Your own mesh, held at its base.");
    snprintf(order.mesh_settings[0], sizeof *order.mesh_settings, "mesh=%s", path);
    snprintf(order.mesh_settings[1], sizeof *order.mesh_settings, "units=%s", units[unit]);
    snprintf(order.mesh_settings[2], sizeof *order.mesh_settings, "resolution=%d", resolution);
    self->order = order;
    return TC_OK;
}

static tc_status reset(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request;
    const bool is_review = self->current.kind == STUDIO_REVIEW;
    if (is_review && !self->current.scenario.path[0])
        return TC_REFUSE(error, "This recording's scenario is not in the gallery: give it to 'trocar studio'");
    self->order = self->current;
    if (is_review) self->order.kind = STUDIO_RUN_SCRIPT;
    return TC_OK;
}

// The recording that was named on the command line may be outside the folder.
static tc_status find_recording(const studio_session *self, const cJSON *request, const char *key, char path[PATH_MAX],
                                tc_error *error) {
    const char *name, *shown = self->current.recordings[0];
    TC_TRY(studio_read_text(request, key, &name, error));
    if (self->current.kind != STUDIO_REVIEW || strcmp(key, "recording") != 0 || strcmp(name, tc_file_name(shown)) != 0)
        return studio_find_recording(self->def->folder, name, path, error);
    snprintf(path, PATH_MAX, "%s", shown);
    return TC_OK;
}

static tc_status review(studio_session *self, const cJSON *request, tc_error *error) {
    char paths[2][PATH_MAX] = {"", ""};
    TC_TRY(find_recording(self, request, "recording", paths[0], error));
    if (tc_json_field(request, "beside")) TC_TRY(find_recording(self, request, "beside", paths[1], error));
    const bool is_same = self->mode == STUDIO_REVIEWING && strcmp(paths[0], self->current.recordings[0]) == 0;
    self->order = is_same ? self->current : (studio_order){.kind = STUDIO_REVIEW};
    self->order.step = is_same ? self->viewers[0].wanted : 0;
    memcpy(self->order.recordings, paths, sizeof paths);
    return TC_OK;
}

static tc_status finish(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request, (void)error;
    self->order.kind = STUDIO_FINISH;
    return TC_OK;
}

static tc_status take_over(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request, (void)error;
    self->order = self->current;
    self->order.kind = self->mode == STUDIO_WATCHING ? STUDIO_STOP_SCRIPT : STUDIO_BRANCH;
    self->order.step = self->viewers[0].wanted;
    return TC_OK;
}

static tc_status save_lua(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request;
    const char *recording = self->world ? self->recording : self->current.recordings[0];
    char path[PATH_MAX];
    if (self->world) TC_TRY(tc_world_commit(self->world, error));
    TC_TRY(studio_name_file(self->def->folder, tc_file_name(recording), ".lua", path, error));
    tc_export_def def = tc_default_export_def();
    def.output = path;
    TC_TRY(tc_export(recording, &def, &(tc_export_result){0}, error));
    tc_error news;
    tc_describe(&news, TC_OK, "Saved as %s", path);
    studio_tell(self, "info", news.message);
    studio_resume_pace(&self->pacer, tc_nanoseconds());
    return TC_OK;
}

static tc_status pace(studio_session *self, const cJSON *request, tc_error *error) {
    studio_pacer pacer = self->pacer;
    if (tc_json_field(request, "paused")) TC_TRY(studio_read_switch(request, "paused", &pacer.is_paused, error));
    if (tc_json_field(request, "speed")) TC_TRY(studio_read_number(request, "speed", 0.05, 1, &pacer.speed, error));
    const studio_viewer *viewer = &self->viewers[0];
    if (self->mode == STUDIO_REVIEWING && self->pacer.is_paused && !pacer.is_paused && viewer->wanted == viewer->steps)
        studio_seek(self, viewer->first_step);
    pacer.single_steps = 0;
    pacer.simulated = pacer.wall = 0;
    self->pacer = pacer;
    return TC_OK;
}

static tc_status step_once(studio_session *self, const cJSON *request, tc_error *error) {
    (void)request, (void)error;
    self->pacer.is_paused = true;
    self->pacer.single_steps += self->pacer.single_steps < MOST_SINGLE_STEPS;
    return TC_OK;
}

static tc_status seek(studio_session *self, const cJSON *request, tc_error *error) {
    int step;
    TC_TRY(studio_read_whole(request, "step", 0, INT32_MAX, &step, error));
    studio_seek(self, step);
    return TC_OK;
}

static tc_status view(studio_session *self, const cJSON *request, tc_error *error) {
    studio_look look = self->look;
    const cJSON *layers = tc_json_field(request, "layers"), *item;
    if (tc_json_field(request, "colour"))
        TC_TRY(studio_read_choice(request, "colour", studio_colour_names, &look.colour, error));
    if (look.colour == STUDIO_COLOUR_DISTANCE && !studio_can_compare(self))
        return TC_REFUSE(error, "Distances need a second recording, of the same tissue, beside this one");
    if (tc_json_field(request, "surface")) TC_TRY(studio_read_switch(request, "surface", &look.surface, error));
    if (layers && !cJSON_IsArray(layers)) return TC_REFUSE(error, "layers must be a list");
    if (layers) look.layers = 0;
    cJSON_ArrayForEach(item, layers) {
        int layer;
        TC_TRY(studio_choose(item, "layer", studio_layer_names, &layer, error));
        look.layers |= 1U << layer;
    }
    if (look.colour != self->look.colour) look.peak = 0;
    self->look = look;
    return TC_OK;
}

static tc_status camera(studio_session *self, const cJSON *request, tc_error *error) {
    studio_look look = self->look;
    double focal;
    TC_TRY(studio_read_place(request, "eye", &look.eye, error));
    TC_TRY(studio_read_place(request, "target", &look.target, error));
    TC_TRY(studio_read_number(request, "focal", 1, 1e6, &focal, error));
    look.focal = (float)focal;
    self->look = look;
    return TC_OK;
}

static tc_status instrument(studio_session *self, const cJSON *request, tc_error *error) {
    int chosen;
    TC_TRY(studio_read_choice(request, "name", studio_instrument_names, &chosen, error));
    if (chosen == STUDIO_NEEDLE && cJSON_GetArraySize(tc_json_field(self->task.details, "marks")) > 0)
        studio_tell(self, "warning", "This task counts only stitches: the needle's bites are not graded.");
    return studio_hands_choose(&self->hands, (studio_instrument)chosen, error);
}

static tc_status set(studio_session *self, const cJSON *request, tc_error *error) {
    int key;
    TC_TRY(studio_read_choice(request, "key", studio_setting_keys, &key, error));
    return studio_read_number(request, "value", studio_settings[key].least, studio_settings[key].most,
                              &self->hands.settings[key], error);
}

static tc_status point(studio_session *self, const cJSON *request, tc_error *error) {
    static const char *const phases[] = {[STUDIO_DOWN] = "down", [STUDIO_MOVE] = "move", [STUDIO_UP] = "up", NULL};
    studio_pointer pointer;
    int phase;
    TC_TRY(studio_read_choice(request, "phase", phases, &phase, error));
    TC_TRY(studio_read_place(request, "from", &pointer.ray.from, error));
    TC_TRY(studio_read_direction(request, "along", &pointer.ray.along, error));
    TC_TRY(studio_read_direction(request, "right", &pointer.right, error));
    TC_TRY(studio_read_switch(request, "shift", &pointer.shift, error));
    TC_TRY(studio_read_number(request, "serial", 0, 1e15, &self->input, error));
    // The page cannot know the moment at which operating ends.
    if (self->mode != STUDIO_OPERATING || self->is_finishing) return TC_OK;
    return studio_hands_point(&self->hands, (studio_phase)phase, &pointer, error);
}

static tc_status turn(studio_session *self, const cJSON *request, tc_error *error) {
    tc_float3 axis;
    double degrees;
    TC_TRY(studio_read_direction(request, "axis", &axis, error));
    TC_TRY(studio_read_number(request, "degrees", -90, 90, &degrees, error));
    return studio_turn_held(&self->hands, (tc_turn){studio_vec(axis), degrees}, error);
}

static tc_status act(studio_session *self, const cJSON *request, tc_error *error) {
    static const char *const names[] = {"let_go", "lock_thread", "new_thread", NULL};
    static tc_status (*const actions[])(studio_hands *, tc_error *) = {studio_let_go, studio_lock_thread,
                                                                       studio_leave_thread};
    int action;
    TC_TRY(studio_read_choice(request, "action", names, &action, error));
    TC_TRY(actions[action](&self->hands, error));
    if (actions[action] == studio_lock_thread)
        studio_tell(self, "info", "The thread is locked where it last came out.");
    return TC_OK;
}

#define EDITOR(name, function, subject)                                                  \
    static tc_status name(studio_session *self, const cJSON *request, tc_error *error) { \
        TC_TRY(function(subject, request, error));                                       \
        self->is_altered = true;                                                         \
        return TC_OK;                                                                    \
    }
EDITOR(add, studio_add_thing, &self->hands)
EDITOR(place, studio_place_thing, &self->hands)
EDITOR(discard, studio_remove_thing, &self->hands)
EDITOR(material, studio_edit_material, self->world)
EDITOR(curve, studio_edit_curve, self->world)

enum {
    OPERATING = 1 << STUDIO_OPERATING,
    LIVE = OPERATING | 1 << STUDIO_WATCHING,
    REVIEWING = 1 << STUDIO_REVIEWING,
    ANY = 2 * (1 << STUDIO_FAILED) - 1
};

// X(type, its handler, the modes that take it)
#define REQUESTS(X)                                           \
    X(gallery, browse, ANY)                                   \
    X(open, open_scenario, ANY)                               \
    X(open_mesh, open_mesh, ANY)                              \
    X(reset, reset, ANY & ~(1 << STUDIO_BROWSING))            \
    X(review, review, ANY)                                    \
    X(finish, finish, LIVE)                                   \
    X(take_over, take_over, REVIEWING | 1 << STUDIO_WATCHING) \
    X(save_lua, save_lua, LIVE | REVIEWING)                   \
    X(pace, pace, ANY)                                        \
    X(step, step_once, LIVE | REVIEWING)                      \
    X(seek, seek, REVIEWING)                                  \
    X(view, view, ANY)                                        \
    X(camera, camera, ANY)                                    \
    X(instrument, instrument, ANY)                            \
    X(set, set, ANY)                                          \
    X(pointer, point, ANY)                                    \
    X(turn, turn, OPERATING)                                  \
    X(act, act, OPERATING)                                    \
    X(add, add, OPERATING)                                    \
    X(place, place, OPERATING)                                \
    X(remove, discard, OPERATING)                             \
    X(material, material, LIVE)                               \
    X(curve, curve, LIVE)
#define NAME(type, handler, modes) #type,
#define HANDLER(type, handler, modes) {handler, modes},

tc_status studio_obey(studio_session *self, const cJSON *request, tc_error *error) {
    static const char *const types[] = {REQUESTS(NAME) NULL};
    static const struct {
        tc_status (*obey)(studio_session *self, const cJSON *request, tc_error *error);
        int modes;
    } handlers[] = {REQUESTS(HANDLER)};
    int type;
    TC_TRY(studio_read_choice(request, "type", types, &type, error));
    if (!(handlers[type].modes >> self->mode & 1)) return TC_REFUSE(error, "'%s' cannot be done just now", types[type]);
    const tc_status status = handlers[type].obey(self, request, error);
    const bool is_pointer = handlers[type].obey == point;
    self->has_new_state |= !is_pointer;
    self->has_new_frame |= self->pacer.is_paused && (!is_pointer || self->hands.gesture.is_down);
    return status;
}
