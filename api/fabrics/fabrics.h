// What the API's files on fabrics share.
#pragma once

#include "api/world.h"
#include "engine/fabrics/fabric.h"

// What the API keeps beside the engine's fabric.
typedef struct tc_fabric_notes {
    tc_mesh first_pose;       // Its vertices as it was made.
    tc_rotation earlier_turn; // How far its roots turned it before the present one.
    tc_motion motion;         // Of its pose: only the steps and the ease.
    tc_mesh from, to;
} tc_fabric_notes;

void tc_fabric_notes_free(tc_fabric_notes *notes);
// Free the copy even after a failure.
tc_status tc_fabric_notes_copy(const tc_fabric_notes *notes, tc_fabric_notes *copy, tc_error *error);

tc_status tc_world_find_fabric(const tc_world *world, tc_fabric_id fabric, const tc_fabric **found, tc_error *error);
// From an id to an index. `made` of the `count` are those from which a negative id counts back.
tc_status tc_find_index(const char *what, int32_t id, int32_t count, int32_t made, int32_t *index, tc_error *error);
tc_status tc_world_find_particle(const tc_world *world, tc_fabric_id fabric, int32_t particle, const tc_fabric **found,
                                 int32_t *index, tc_error *error);
static inline tc_vec tc_position_of(const tc_fabric *fabric, int64_t particle) {
    return tc_real_vec(fabric->particles.items[particle].position, TC_LENGTH_BITS);
}

// holding.c
// A target as commands have it.
typedef struct tc_fixed_target {
    int64_t tool; // Or -1.
    bool is_in_tissue;
    tc_tie_end point;
} tc_fixed_target;

tc_status tc_quantise_target(const tc_world *world, tc_target target, tc_fixed_target *fixed, tc_error *error);
tc_status tc_submit_root(tc_world *world, const tc_fabric *fabric, const tc_fixed_target *root, tc_error *error);
tc_status tc_submit_hold(tc_world *world, const tc_fabric *fabric, int32_t particle, int64_t holder, int64_t tool,
                         tc_error *error);
tc_status tc_submit_tie(tc_world *world, const tc_fabric *fabric, int32_t particle, const tc_tie_end *point,
                        tc_error *error);

// rotations.c
// How far its roots have turned its pose since it was made.
tc_rotation tc_root_turn(const tc_world *world, const tc_fabric *fabric);
