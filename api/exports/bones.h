// A strand's skeleton: a bone at each particle, which points along its own y to the next. It lasts until a cut.
#pragma once

#include "api/exports/tracks.h"
#include "engine/fabrics/fabric.h"

// It is ready when zeroed.
typedef struct tc_skeleton {
    struct tc_bone *bones;
    int32_t count;
    int32_t inverse_binds; // An accessor.
    int64_t root_tool;
    tc_rotation root_rotation;
} tc_skeleton;

// Adds a keyframe. The first is the pose that the mesh is bound in.
tc_status tc_pose_skeleton(tc_skeleton *skeleton, tc_gltf *gltf, const tc_sim *sim, const tc_fabric *fabric,
                           tc_error *error);
// Adds the bones, their keys at `times` and their skin. `roots` gets those that have no parent.
tc_status tc_write_skeleton(const tc_skeleton *skeleton, tc_gltf *gltf, const char *name, const float *times,
                            tc_indices *roots, int32_t *skin, tc_error *error);
void tc_skeleton_free(tc_skeleton *skeleton);
