// Making a body, and making it again.
#pragma once

#include "engine/sim.h"

tc_status tc_add_tissue(tc_sim *sim, const tc_command *command, tc_error *error);
// On a new lattice, uncut and at rest where it was first made. Its pins take their regions again, and forceps let go.
tc_status tc_rebuild_tissue(tc_sim *sim, const tc_rebuild_command *command, tc_error *error);
tc_status tc_find_body(const tc_sim *sim, int64_t index, tc_body **body, tc_error *error);
void tc_body_destroy(tc_body *body);

static inline const tc_mesh *tc_mesh_of(const tc_body *body) { return body->mesh.vertices ? &body->mesh : NULL; }

static inline tc_status tc_need_shell(tc_body *body, tc_error *error) {
    return tc_shell_build(&body->shape, tc_mesh_of(body), &body->shell, error);
}
