// A world as named meshes, in the shapes that pictures give them.
#pragma once

#include "api/exports/playback.h"

typedef enum tc_figure_kind {
    TC_FIGURE_BODY,
    TC_FIGURE_STITCHES,
    TC_FIGURE_TOOL, // In the tool's own frame. A pin or a frame has no faces.
    TC_FIGURE_CLOTH,
    TC_FIGURE_STRAND // Each vertex's `value` is the particle that carries it.
} tc_figure_kind;

typedef struct tc_figure {
    tc_figure_kind kind;
    int32_t index; // Among the world's bodies, tools or fabrics.
    const char *name;
    tc_range vertices, faces; // On the stage.
} tc_figure;

// It is ready when zeroed.
typedef struct tc_scenery {
    tc_stage stage;
    TC_LIST(tc_figure) figures;
    tc_camera ground; // Where floors are drawn, and how wide. It is settled once there is something to stand on them.
    bool has_ground;
} tc_scenery;

// Replaces the figures with those of one part of the scene, which is not its voxels.
tc_status tc_set_scenery(tc_scenery *scenery, const tc_replay_moment *moment, tc_scene_part part, tc_error *error);
void tc_scenery_free(tc_scenery *scenery);
