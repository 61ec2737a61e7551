// What the page may change in a world besides its instruments: colliders, flows, materials and curves.
#pragma once

#include "studio/hands/hands.h"

// `world` may be NULL.
void studio_describe_editables(const tc_world *world, const studio_hands *hands, cJSON *state);

// Each takes the request of that name.
tc_status studio_add_thing(studio_hands *hands, const cJSON *request, tc_error *error);
tc_status studio_place_thing(studio_hands *hands, const cJSON *request, tc_error *error);
tc_status studio_remove_thing(studio_hands *hands, const cJSON *request, tc_error *error);
tc_status studio_edit_material(tc_world *world, const cJSON *request, tc_error *error);
tc_status studio_edit_curve(tc_world *world, const cJSON *request, tc_error *error);

// For editing.c.
void studio_list_placed(const tc_world *world, const studio_hands *hands, cJSON *list);
