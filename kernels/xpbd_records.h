// The records of the XPBD solver, and their number formats.
#pragma once

#include "kernels/limits.h"
#include "kernels/maths/fixed.h"

enum {
    TC_PARITIES = 8,            // Voxels in different cells of one parity along every axis share no node.
    TC_COLOUR_LANES = 16,       // As many as any tile has.
    TC_MOBILITY_BITS = 21,      // Voxels that a unit of force moves a node in one substep: up to 512.
    TC_FULL_MOBILITY_BITS = 28, // That of a full node, whose inverse mass is one.
    TC_MOST_MOBILITY = 2        // The unit of force is chosen to keep it within this.
};

// Where the tetrahedra so far have left a node, in Q24 voxels that may wrap, and then its mobility.
typedef struct tc_guess {
    TC_WRAPPING int32_t word[4];
} tc_guess;

// Voxels of one body that share no node. Its colour's remainder by TC_PARITIES has a bit for each axis along which
// their cells are odd. Lanes past `count` repeat the last, whose vector then writes the same for them.
typedef struct tc_colour_tile {
    TC_INDEX_RANGE int32_t slot[8][TC_COLOUR_LANES];
    TC_INDEX_RANGE int32_t voxel[TC_COLOUR_LANES];
    TC_BODY_RANGE int32_t body;
    TC_UP_TO(INT16_MAX) int16_t colour;
    TC_UP_TO(TC_COLOUR_LANES) int16_t count;
} tc_colour_tile;

// In TC_MODULUS_BITS of the unit of force, before `excess` more bits to the left.
typedef struct tc_long_modulus {
    TC_UP_TO(1 << 30) int32_t mantissa;
    TC_UP_TO(29) int32_t excess;
} tc_long_modulus;

typedef struct tc_xpbd_constants {
    tc_long_modulus shear, lame; // 2 μ and λ, times the two thirds that turn a tetrahedron's stress into force.
    TC_UP_TO(100 << 16) int32_t stiffening; // 2 β, Q16
    TC_UP_TO(TC_MOST_MOBILITY << TC_FULL_MOBILITY_BITS) int32_t full_mobility;
} tc_xpbd_constants;
