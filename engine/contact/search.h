// The host's search, before each step, for the bonds that the step might need. Nothing in it lasts from one step to the
// next but its room. Positions are in TC_POSITION_BITS, and a way is how far something would coast in the step.
#pragma once

#include "engine/sim.h"

typedef struct tc_span_box {
    tc_xyz lower, upper;
} tc_span_box;

// A patch as it now is.
typedef struct tc_live_patch {
    tc_span_box box; // Around wherever it might go.
    tc_xyz normal;
    const tc_body *body;
    const tc_patch *patch;
    int32_t first_facet; // Among the live facets, or -1 until they are needed.
} tc_live_patch;

typedef struct tc_live_facet {
    tc_span_box box;
    tc_facet_frame frame;
    const tc_facet *facet;
    tc_xyz rest;   // Its centre, in lattice coordinates.
    tc_xyz lie;    // As a tc_bond_facet's, or zero until it is needed.
    int32_t index; // In the scene, or -1 until some bond has it.
} tc_live_facet;

typedef struct tc_patch_pair {
    int32_t points, facets;
} tc_patch_pair;

// A point or a bead.
typedef struct tc_feeler {
    tc_xyz position, way;
    int64_t radius;
} tc_feeler;

// How far from its way something might stray in the step: toward what it meets, and along it.
typedef struct tc_slack {
    int64_t toward, along;
} tc_slack;

// A facet that a point might meet.
typedef struct tc_sighting {
    int64_t gap, way;           // As an option's; and as tc_way_to_meet gives it.
    int32_t point, facet, pair; // In its body, and among the live facets and the pairs.
    bool is_option;             // Not if the two are as close as they were made.
} tc_sighting;

// Threads share the pairs out, and each share's sightings are in order.
enum { TC_SEARCH_SHARES = 32 };

typedef struct tc_search {
    int64_t step_time;            // In TC_SUBSTEP_BITS.
    int64_t pace[TC_MAX_BODIES];  // How far each body's surface might stray.
    int64_t depth[TC_MAX_BODIES]; // The deepest that any of its points or facets already is.
    tc_range patches_of[TC_MAX_BODIES];
    TC_LIST(tc_live_patch) patches;
    TC_LIST(tc_live_facet) live_facets;
    TC_LIST(tc_patch_pair) pairs; // In order.
    TC_LIST(tc_sighting) sightings[TC_SEARCH_SHARES];
    tc_map memory_of_key;

    // What it has found, as the scene will have it.
    TC_LIST(tc_bond) bonds;
    TC_LIST(uint64_t) keys; // For each bond.
    TC_LIST(tc_bond_option) options;
    TC_LIST(tc_bond_facet) facets;
    TC_LIST(tc_ball) beads;
    TC_LIST(tc_bond_node) nodes;
    tc_indices node_of_slot; // Plus one.
} tc_search;

// nearby.c
// Adds the body's live patches, if it has none yet.
tc_status tc_survey_body(tc_sim *sim, tc_body *body, tc_error *error);
// How far the body's patches might stray from their ways.
int64_t tc_margin_of(const tc_search *search, const tc_body *body);
tc_status tc_need_live_facets(const tc_sim *sim, tc_live_patch *patch, tc_error *error);
// The same for every patch that an awake one is paired with.
tc_status tc_need_paired_facets(const tc_sim *sim, tc_error *error);
// A normal at rest in a copy, as it now is. Both are in TC_NORMAL_BITS.
tc_xyz tc_present_normal(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz normal);
tc_slack tc_slack_of(int64_t pace, int64_t voxel);
tc_span_box tc_feeler_box(const tc_feeler *feeler, int64_t margin);
// How far a feeler goes against a facet that it might meet, or else -1. `deepest` is how far behind that it may be.
int64_t tc_way_to_meet(const tc_search *search, const tc_feeler *feeler, const tc_live_facet *facet, int64_t voxel,
                       tc_slack slack, int64_t deepest);
// Asks for enough rounds to follow such a way.
void tc_follow_way(tc_sim *sim, int64_t way, int64_t voxel);
// Both of those.
bool tc_might_meet(tc_sim *sim, const tc_feeler *feeler, const tc_live_facet *facet, int64_t voxel, tc_slack slack,
                   int64_t deepest);

static inline bool tc_spans_meet(const tc_span_box *a, const tc_span_box *b) {
    // One test of the signs, because six would be guessed wrong.
    int64_t overlaps = 0;
    for (int axis = 0; axis < 3; axis++)
        overlaps |= (a->upper.e[axis] - b->lower.e[axis]) | (b->upper.e[axis] - a->lower.e[axis]);
    return overlaps >= 0;
}

static inline int64_t tc_way_of(const tc_search *search, int64_t velocity) {
    return tc_mul_shift(velocity, search->step_time, TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_POSITION_BITS);
}

// pairs.c
// Lists the patches of tissue that might meet, and joins their bodies' islands.
tc_status tc_pair_patches(tc_sim *sim, tc_error *error);

// drafts.c
// `id` is a point's, a facet's or a tie's.
uint64_t tc_bond_key(tc_bond_kind kind, int32_t body, int32_t tool, int32_t jaw, int64_t id);
static inline int32_t tc_body_of_key(uint64_t key) { return (int32_t)(key >> 48 & 0xFF); }
static inline int64_t tc_facet_id(const tc_facet *facet) { return 8 * (int64_t)facet->copy + facet->ordinal; }
tc_bond_memory tc_recall(const tc_sim *sim, uint64_t key);
tc_status tc_draft_end(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz place, tc_bond_end *end,
                       tc_error *error);
// Gives it an index.
tc_status tc_draft_facet(const tc_sim *sim, const tc_body *body, tc_live_facet *facet, tc_error *error);
// Its options are those from its `first_option` to the last so far.
tc_status tc_draft_bond(const tc_sim *sim, uint64_t key, tc_bond *bond, tc_error *error);
void tc_find_lightness(const tc_sim *sim, int32_t first_piece, int32_t second_piece, int32_t lightness[2]);

// lies.c
// Sets the `lie` of a live facet of that body. It may add others, and so move it.
tc_status tc_need_lie(const tc_sim *sim, const tc_body *body, int32_t number, tc_error *error);

// touches.c, dents.c and overlaps.c
tc_status tc_draft_touches(tc_sim *sim, tc_error *error);
tc_status tc_draft_dents(tc_sim *sim, tc_error *error);
// For a body that has not yet taken a step: remembers how deep other bodies start in it, so that they ease out.
tc_status tc_remember_overlaps(tc_sim *sim, tc_body *body, tc_error *error);
