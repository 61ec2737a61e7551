// A body's visible surface as contact sees it: flat facets, a normal for each point, and both of those gathered into
// patches. It is in rest coordinates, and follows from the topology alone.
#pragma once

#include "engine/list.h"
#include "kernels/facets.h"

typedef struct tc_facet {
    int32_t copy;
    tc_facet_shape shape;
    int16_t normal[3]; // In TC_NORMAL_BITS.
    uint8_t ordinal;   // Among its copy's, of which there are at most eight.
} tc_facet;

typedef struct tc_point_normal {
    int16_t normal[3]; // Likewise, or zero if its copy has no facet.
    bool is_flat;      // It is not on an edge.
} tc_point_normal;

// Facets, or else points, of one piece that are in one brick of cells and look much the same way.
typedef struct tc_patch {
    int32_t first, end;           // In `members`.
    int32_t first_node, end_node; // Likewise: the nodes of their copies.
    int32_t piece, sample;        // The sample is one of those copies.
    int32_t spread;               // How far a member's normal strays from the patch's, in TC_NORMAL_BITS.
    int32_t relief;               // How far a member is in front of its centre or behind it, in lattice coordinates.
    bool has_points, is_flat;
    tc_xyz centre, normal;
} tc_patch;

// It is empty when zeroed.
typedef struct tc_boundary {
    TC_LIST(tc_facet) facets; // In the order of their cells.
    TC_LIST(tc_point_normal) normals;
    TC_LIST(tc_patch) patches;
    tc_indices members;
    bool has_facets, has_patches;
} tc_boundary;

struct tc_body;
// Builds whatever is missing or out of date.
tc_status tc_need_boundary(struct tc_body *body, tc_error *error);
// After a cut beside those cells, which are in order.
tc_status tc_revise_boundary(struct tc_body *body, const tc_indices *cells, tc_error *error);
void tc_boundary_free(tc_boundary *boundary);

static inline tc_xyz tc_short_vector(const int16_t parts[3]) { return tc_xyz_of(parts[0], parts[1], parts[2]); }

// In lattice coordinates from its cell.
static inline tc_xyz tc_facet_centre(const tc_facet *facet) {
    return tc_xyz_scale(tc_short_vector(facet->shape.centre), 1 << (TC_PLACE_BITS - TC_FACET_BITS), 0);
}

// A place, in lattice coordinates from the facet's cell, against the facet at rest.
static inline tc_sight tc_rest_sight(const tc_facet *facet, tc_xyz place) {
    const tc_xyz offset = tc_xyz_sub(place, tc_facet_centre(facet));
    const tc_xyz normal = tc_short_vector(facet->normal);
    const int64_t height = tc_xyz_dot(normal, offset, TC_SLOPE_BITS);
    const tc_xyz foot = tc_xyz_sub(offset, tc_xyz_scale(normal, height, TC_SLOPE_BITS));
    return (tc_sight){foot.e[(facet->shape.across + 1) % 3], foot.e[(facet->shape.across + 2) % 3], height};
}
