// Contact on the host: finding a step's bonds before it, and keeping what they did after it.
#pragma once

#include "engine/sim.h"

static inline bool tc_layers_collide(int64_t layer, int64_t passes, int64_t other_layer, int64_t other_passes) {
    return !(passes >> other_layer & 1) && !(other_passes >> layer & 1);
}

static inline bool tc_bodies_collide(const tc_body *a, const tc_body *b) {
    if (a == b) return a->contact.meets_itself;
    return a->contact.meets_tissue && b->contact.meets_tissue &&
           tc_layers_collide(a->contact.layer, a->contact.passes, b->contact.layer, b->contact.passes);
}

static inline bool tc_tool_collides(const tc_tool_state *tool, const tc_body *body) {
    return tc_is_colliding(tool) && tc_layers_collide(tool->collider.values.layer, tool->collider.values.passes,
                                                      body->contact.layer, body->contact.passes);
}

tc_status tc_search_create(struct tc_search **search, tc_error *error);
void tc_search_destroy(struct tc_search *search);

tc_status tc_set_contact(tc_sim *sim, const tc_set_contact_command *command, tc_error *error);
// Drops the memories of a body's bonds, or of a tool's; -1 is for none.
void tc_forget_bonds(tc_sim *sim, int32_t body, int32_t tool);
// After a cut, a facet can have another shape under the same id, which a remembered foot and normal would not fit.
void tc_forget_idle_bonds(tc_sim *sim, int32_t body);
// With the tools' motions in the scene, and islands joined by all but tissue. It joins the rest.
tc_status tc_find_neighbours(tc_sim *sim, tc_error *error);
// Once islands are awake: puts the bonds in the scene.
tc_status tc_load_bonds(tc_sim *sim, tc_error *error);
// After the step, and before any cut.
tc_status tc_read_bonds(tc_sim *sim, tc_error *error);
// The force of an impulse that a bond has given that piece of the scene in a step.
tc_xyz tc_bond_force(const tc_sim *sim, int32_t piece, tc_xyz impulse);
