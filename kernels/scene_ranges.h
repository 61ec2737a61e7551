// The stated ranges that have no record to go in. Only the prover reads these two structures.
#pragma once

#include "kernels/scene.h"

// How many elements each domain may have, in the order of tc_domain.
struct tc_domain_ranges {
    TC_UP_TO(TC_MOST_ITEMS) int32_t voxels;
    TC_UP_TO(TC_MOST_ITEMS / TC_TILE) int32_t voxel_tiles;
    TC_UP_TO(8 * TC_MOST_ITEMS) int32_t links;
    TC_UP_TO(TC_MOST_ITEMS / TC_TILE) int32_t coloured;
    TC_UP_TO(TC_MOST_ITEMS) int32_t guesses, grains, nodes;
    TC_UP_TO(TC_MOST_ITEMS / TC_TILE) int32_t node_tiles;
    TC_UP_TO(TC_MOST_ITEMS) int32_t points, holds, bites;
    TC_UP_TO(TC_MOST_ITEMS) int32_t bonds;
    TC_UP_TO(16 * TC_MOST_ITEMS) int32_t options;
    TC_UP_TO(TC_MOST_ITEMS) int32_t facets, beads, bond_nodes;
    TC_UP_TO(TC_MAX_DISTANCES) int32_t distances;
    TC_UP_TO(TC_MOST_ITEMS) int32_t feet;
    TC_UP_TO(TC_RESTS_A_BODY *TC_MAX_TOOLS) int32_t rests;
    TC_UP_TO(TC_MAX_PIECES) int32_t pieces;
    TC_UP_TO(TC_MAX_BODIES) int32_t bodies;
    TC_UP_TO(TC_MAX_TOOLS) int32_t tools;
    TC_UP_TO(TC_MAX_PIECES *TC_MAX_TOOLS) int32_t piece_tools;
    TC_UP_TO(TC_MAX_BODIES *TC_MAX_TOOLS) int32_t body_tools;
    TC_UP_TO(TC_MAX_TOOLS *TC_MAX_TOOLS) int32_t tool_pairs;
    TC_UP_TO(TC_MAX_FABRICS) int32_t fabrics;
    TC_UP_TO(TC_MAX_FABRICS *TC_MAX_TOOLS) int32_t fabric_tools;
    TC_UP_TO(TC_MAX_PARTICLES) int32_t particles;
    TC_UP_TO(TC_MOST_ITEMS) int32_t lines, stays, edges, faces, folds, fold_terms;
    TC_UP_TO(2 * TC_MAX_FABRIC_CONTACTS) int32_t eyelets;
    TC_UP_TO(TC_MAX_FLOWS) int32_t flows;
    TC_UP_TO(4 * TC_MOST_ITEMS) int32_t bins;
    TC_UP_TO(TC_MAX_FABRIC_CONTACTS) int32_t grazes;
    TC_RANGE(1, 1) int32_t clocks;
};

// The arrays of plain integers. One that is left out may hold anything.
struct tc_array_ranges {
    TC_UP_TO(1 << TC_FILL_BITS) int32_t fill;
    TC_UP_TO(TC_MOST_ITEMS - 1) int32_t links;
    TC_UP_TO(1 << TC_FIRMNESS_BITS) int32_t firmness;
    TC_RANGE(-TC_PRESTRETCH_LIMIT - (1 << TC_PRESTRETCH_BITS), TC_PRESTRETCH_LIMIT)
    int32_t first_prestretch, prestretch;
    // Eight voxels, and the floor under the fill of each of their copies.
    TC_UP_TO(10 << TC_FILL_BITS) int32_t mass;
    TC_UP_TO(1 << (TC_INVERSE_MASS_BITS + 8)) int32_t inverse_mass;
    TC_RANGE(TC_NODE_PADDING, TC_MAX_TOOLS) int32_t holder;
    TC_WITHIN(TC_STATE_LIMIT) int32_t position, velocity;
    TC_WRAPPING int32_t sample;
    // A voxel adds seven entries of its stress to each corner, and a node has eight voxels. At the tip of a cut it has
    // more copies than that, but they share the tissue of eight, and so its stress.
    TC_SUM(8, -56 * TC_STRESS_LIMIT, 56 * TC_STRESS_LIMIT) int32_t force;
    TC_BOOLEAN int32_t near, pushed;
    TC_WITHIN(TC_MOST_SPAN) int64_t anchor;
    // A term for each fabric's contact or eyelet, or for each jaw against each of the points around the node.
    TC_SUM(2 * TC_MAX_FABRIC_CONTACTS, -INT64_MAX, INT64_MAX) int64_t push;
    TC_WITHIN(2048 << TC_FIELD_BITS) int32_t distances; // More than a field's diagonal.
    TC_WITHIN(TC_MOST_ITEMS) int32_t bins;
    TC_SUM(TC_ONE(30), -TC_ONE(54), TC_ONE(54)) int64_t node_leaning;
    TC_PULL_SUM int64_t tensions;
    TC_WITHIN(TC_LOWER_JAW + TC_MAX_TOOLS) int32_t touch;
    TC_UP_TO(TC_NO_CONTACT) int64_t allowance;
};
