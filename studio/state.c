// The message that has all that changes slowly.
#include <string.h>

#include "formats/paths.h"
#include "studio/editing.h"
#include "studio/folder.h"
#include "studio/json.h"
#include "studio/session.h"

const char *const studio_colour_names[] = {"tissue", "piece", "strain", "stress", "speed", "fill", "distance", NULL};
// In the order of their bits.
const char *const studio_layer_names[] = {"lattice", "nodes",     "broken_edges", "forces", "sweep",
                                          "bounds",  "particles", "axes",         NULL};

static void add_look(const studio_look *look, cJSON *state) {
    cJSON_AddStringToObject(state, "colour", studio_colour_names[look->colour]);
    cJSON_AddBoolToObject(state, "surface", look->surface);
    cJSON *layers = cJSON_AddArrayToObject(state, "layers");
    for (int i = 0; layers && studio_layer_names[i]; i++)
        if (look->layers >> i & 1) cJSON_AddItemToArray(layers, cJSON_CreateString(studio_layer_names[i]));
}

static void add_instruments(const studio_hands *hands, cJSON *state) {
    cJSON_AddStringToObject(state, "instrument", studio_instrument_names[hands->chosen]);
    cJSON *suggested = cJSON_AddArrayToObject(state, "suggested"),
          *settings = cJSON_AddArrayToObject(state, "settings");
    for (studio_instrument i = 0; suggested && i < STUDIO_INSTRUMENTS; i++)
        if (studio_is_suggested(hands, i))
            cJSON_AddItemToArray(suggested, cJSON_CreateString(studio_instrument_names[i]));
    for (int i = 0; i < STUDIO_SETTING_COUNT; i++) {
        cJSON *item = tc_append_object(settings);
        cJSON_AddStringToObject(item, "key", studio_setting_keys[i]);
        cJSON_AddStringToObject(item, "instrument", studio_instrument_names[studio_settings[i].instrument]);
        cJSON_AddStringToObject(item, "label", studio_settings[i].label);
        cJSON_AddStringToObject(item, "unit", studio_settings[i].unit);
        studio_add_number(item, "value", hands->settings[i]);
        studio_add_number(item, "least", studio_settings[i].least);
        studio_add_number(item, "most", studio_settings[i].most);
    }
}

cJSON *studio_describe_state(const studio_session *self) {
    static const char *const modes[] = {"gallery", "loading", "watching", "operating", "reviewing", "failed"};
    const studio_order *current = &self->current;
    const bool has_scenario = self->mode != STUDIO_BROWSING;
    const char *recording = tc_file_name(current->kind == STUDIO_REVIEW ? current->recordings[0] : self->recording);
    const char *title = current->scenario.title[0] ? current->scenario.title : tc_file_name(current->recordings[0]);
    cJSON *state = studio_message("state");
    cJSON_AddStringToObject(state, "mode", modes[self->mode]);
    cJSON_AddNumberToObject(state, "serial", self->serial);
    cJSON_AddStringToObject(state, "title", has_scenario ? title : "");
    cJSON_AddStringToObject(state, "brief", has_scenario ? current->scenario.brief : "");
    cJSON_AddStringToObject(state, "problem", self->problem.message);
    cJSON_AddStringToObject(state, "recording", has_scenario ? recording : "");
    cJSON_AddBoolToObject(state, "has_task",
                          self->task.details ||
                              (has_scenario && current->scenario.kind && strcmp(current->scenario.kind, "task") == 0));
    cJSON_AddBoolToObject(state, "paused", self->pacer.is_paused);
    studio_add_number(state, "speed", self->pacer.speed);
    add_look(&self->look, state);
    add_instruments(&self->hands, state);
    studio_describe_editables(self->world, &self->hands, state);
    cJSON_AddStringToObject(state, "tracker", self->tracking.tracker ? self->tracking.status : "");
    return state;
}
