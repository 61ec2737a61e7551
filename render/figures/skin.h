// A body's surface, ready to be lit. A vertex on a crease is split, one for each side. Creases are found in the rest
// shape, so they do not come and go as the tissue bends, and a skin lasts until its body's next revision.
#pragma once

#include "engine/surfaces/surface.h"
#include "render/stage.h"

typedef struct tc_skin_edge {
    int32_t vertex[2];
} tc_skin_edge;

typedef struct tc_skin {
    tc_body_surface surface;
    TC_LIST(tc_skin_edge) rim; // Where walls meet the mesh.
    uint8_t *regions;          // For each vertex.
    int64_t revision;
    uint64_t shape_hash;
    int32_t region_count; // Zero until it is built.
} tc_skin;

// Builds it, unless it is still right for the body.
tc_status tc_update_skin(const tc_body *body, tc_skin *skin, tc_error *error);
void tc_skin_free(tc_skin *skin);

// Fills in each vertex's position, normal and rest position, as the body is now.
tc_status tc_pose_skin(const tc_sim *sim, const tc_body *body, const tc_skin *skin, tc_vertex *vertices,
                       tc_error *error);

static inline int32_t tc_piece_id_of_copy(const tc_body *body, int32_t copy) {
    return body->topology.pieces.items[tc_piece_of_copy(&body->topology, copy)].id;
}
