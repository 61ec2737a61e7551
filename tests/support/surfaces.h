// Measures of a body's visible surface, worked out apart from the code that builds it.
#pragma once

#include "engine/surfaces/surface.h"

// At rest, in SI units.
typedef struct surface_facts {
    double volumes[TC_MAX_PIECES];
    double volume, wall_area, shell_area;
    double longest_gain; // The most, in voxels, by which an edge is now longer than at rest.
} surface_facts;

// Fails unless each face is of one piece, and each edge is used as often in one direction as in the other.
surface_facts check_surface(const tc_sim *sim, const tc_body *body);

// A ring about y, in metres. With `has_gap`, some of its faces are missing.
enum { RING_STEPS = 24, RING_VERTICES = RING_STEPS * RING_STEPS };
typedef struct ring_mesh {
    double vertices[RING_VERTICES][3];
    int32_t triangles[2 * RING_VERTICES][3];
    int32_t triangle_count;
} ring_mesh;
void make_ring(double radius, double thickness, bool has_gap, ring_mesh *ring);
