// The explicit solver on the benchmark block in float32, to show what fixed point costs. It has the passes' maths, lane
// width and rows, and leaves out only their range checks. No simulation uses it.
#pragma once

#include <stdbool.h>

enum {
    FLOAT_WIDTH = 32, // In voxels, along x and z.
    FLOAT_HEIGHT = 16,
    FLOAT_ROW = FLOAT_WIDTH + 1,
    FLOAT_SHEET = FLOAT_ROW * FLOAT_ROW,
    FLOAT_NODES = FLOAT_SHEET * (FLOAT_HEIGHT + 1),
    FLOAT_SLOTS = (FLOAT_NODES / 16 + 2) * 16 // A vector may run past the last node.
};

typedef struct float_material {
    double voxel, density, young, poisson, stiffening, gravity, drag;
} float_material;

// Lengths are in voxels, and moduli are scaled so that a force over a mass is an acceleration.
typedef struct float_block {
    _Alignas(64) float position[3][FLOAT_SLOTS], velocity[3][FLOAT_SLOTS], sample[3][FLOAT_SLOTS];
    float force[6][FLOAT_SLOTS], inverse_mass[FLOAT_SLOTS], is_free[FLOAT_SLOTS];
    float fill[FLOAT_WIDTH * FLOAT_HEIGHT * FLOAT_WIDTH];
    float shear, bulk, stiffening, hourglass, gravity, drag;
    float stiffness;  // The peak of the last survey, which would set the next step's substeps.
    bool needs_guard; // The rare path, which the block never takes, is not written.
} float_block;

typedef struct float_loops {
    void (*elements)(float_block *block, bool surveying);
    // Velocities change over `kick` seconds, and positions over `substep`.
    void (*integrate)(float_block *block, float kick, float substep);
} float_loops;

extern const float_loops float_loops_avx2, float_loops_avx512, float_loops_neon;

// NULL unless that backend is a vector layer.
const float_loops *float_loops_like(const char *backend);
// At rest, on a pinned base. NULL if there is no memory. The caller frees it.
float_block *float_block_create(const float_material *material);
// Of the middle of the top, in voxels.
double float_block_sag(const float_block *block);
