#include "api/exports/tracks.h"

#include <math.h>

// Each rotation has the sign that is nearer the last, for programs that blend its parts one by one.
tc_status tc_add_pose(tc_pose_track *track, tc_vec translation, tc_rotation rotation, tc_error *error) {
    const double parts[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    double square = 0, along_last = 0;
    for (int i = 0; i < 4; i++) {
        square += parts[i] * parts[i];
        if (track->count > 0) along_last += parts[i] * track->items[track->count - 1].rotation[i];
    }
    tc_gltf_pose pose = {.translation = {(float)translation.x, (float)translation.y, (float)translation.z}};
    for (int i = 0; i < 4; i++) pose.rotation[i] = (float)(parts[i] / (along_last < 0 ? -sqrt(square) : sqrt(square)));
    TC_APPEND(*track, error, pose);
    return TC_OK;
}

tc_status tc_animate_poses(tc_gltf *gltf, int32_t node, const tc_pose_track *track, const float *times,
                           int32_t *accessor, tc_error *error) {
    float *values = calloc((size_t)track->count, sizeof(float[4]));
    if (!values) return TC_NO_MEMORY(error);
    for (int is_rotation = 0; is_rotation < 2; is_rotation++) {
        const int parts = 3 + is_rotation;
        bool changes = false;
        for (int32_t i = 0; i < track->count * parts; i++) {
            const tc_gltf_pose *pose = &track->items[i / parts];
            values[i] = (is_rotation ? pose->rotation : pose->translation)[i % parts];
            changes |= values[i] != values[i % parts];
        }
        if (!changes) continue;
        if (*accessor < 0) *accessor = tc_gltf_add_accessor(gltf, TC_GLTF_TIMES, times, track->count);
        tc_gltf_animate(
            gltf, node, is_rotation ? "rotation" : "translation", *accessor,
            tc_gltf_add_accessor(gltf, is_rotation ? TC_GLTF_ROTATIONS : TC_GLTF_VECTORS, values, track->count));
    }
    free(values);
    return TC_OK;
}
