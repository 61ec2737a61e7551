// Which parts of a blade are in tissue, at one moment. The edge is sampled eight times a voxel.
#pragma once

#include "engine/tissue/places.h"

// A copy that the blade passes through or near, in the blade's frame, where its edge is on the z axis.
typedef struct tc_passed_copy {
    int32_t copy;
    tc_xyz before[8], after[8];
    tc_xyz blade_motion; // How far the blade itself goes there.
    tc_cell_map map;     // After.
    bool is_mapped;
} tc_passed_copy;

typedef struct tc_blade_moment {
    const tc_tool_state *tool;
    tc_frame frame; // After.
    int64_t parts;  // How many moments the step has.
    bool is_loaded; // By the body's toughness, in this step.
    TC_LIST(tc_passed_copy) copies;
} tc_blade_moment;

// A stretch of the edge that is in tissue. Its vectors are at rest, but for `direction`.
typedef struct tc_engaged_sample {
    tc_xyz place;
    tc_xyz span;      // The stretch itself.
    tc_xyz advance;   // How far it went through the tissue in this moment.
    tc_xyz normal;    // Of the cut.
    tc_xyz direction; // In which it pushes, in the world.
    int64_t length;   // Of the stretch, in the world.
    bool is_old;      // It is following an earlier cut.
} tc_engaged_sample;

typedef struct tc_engagement {
    bool is_within;                               // The body, if only between the walls of a cut.
    bool is_buried[2];                            // Whether each end of the edge is within tissue.
    TC_LIST(tc_engaged_sample) samples;           // In order along the edge.
    TC_LIST(struct tc_sample_sighting) sightings; // Scratch.
} tc_engagement;

// `last_direction` is the one in which it last pushed, or zero.
tc_status tc_engage(const tc_body *body, const tc_blade_moment *moment, tc_xyz last_direction,
                    tc_engagement *engagement, tc_error *error);
void tc_engagement_free(tc_engagement *engagement);
// The normal at rest, of any length, of a cut that advances along `direction` in the blade's frame.
tc_xyz tc_cut_normal(const tc_cell_map *map, tc_xyz direction);
