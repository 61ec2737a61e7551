// Poses over time, as the keyframes of a glTF node.
#pragma once

#include "formats/gltf_file.h"
#include "trocar.h"

// It is ready when zeroed.
typedef TC_LIST(tc_gltf_pose) tc_pose_track;

tc_status tc_add_pose(tc_pose_track *track, tc_vec translation, tc_rotation rotation, tc_error *error);
// `times` has one for each pose, and `accessor` is theirs, or -1 until a track needs it. What never changes gets no
// keys.
tc_status tc_animate_poses(tc_gltf *gltf, int32_t node, const tc_pose_track *track, const float *times,
                           int32_t *accessor, tc_error *error);
