// A glTF mesh cannot change its triangles. So a figure has a mesh for each run of frames in which they stay the same,
// which is a take, and each is shown in its turn. Within a take it moves by morph targets, or a strand by its bones.
#pragma once

#include "api/exports/bones.h"
#include "api/exports/scenery.h"

// The frames so far, of which the last is the present one.
typedef struct tc_film {
    tc_gltf *gltf;
    TC_LIST(float) times;
} tc_film;

// It is empty when zeroed.
typedef struct tc_take {
    tc_vertex *bound, *shown; // As they first were, and as the latest target has them.
    int32_t vertex_count, first_frame;
    int64_t first_step;
    uint64_t makeup; // A hash of all that cannot change within it.
    tc_gltf_mesh mesh;
    tc_indices targets; // The one that each frame shows, or -1.
    tc_skeleton skeleton;
} tc_take;

// Whether the figure can be its next frame.
bool tc_take_fits(const tc_take *take, const tc_replay_moment *moment, const tc_stage *stage, const tc_figure *figure);
// The figure has faces, and either fits or is the first.
tc_status tc_extend_take(tc_take *take, const tc_film *film, const tc_replay_moment *moment, const tc_stage *stage,
                         const tc_figure *figure, tc_error *error);
// Adds its nodes to the film, and gives the top one.
tc_status tc_write_take(const tc_take *take, const tc_film *film, const char *name, int32_t *node, tc_error *error);
// Leaves it empty.
void tc_take_free(tc_take *take);
