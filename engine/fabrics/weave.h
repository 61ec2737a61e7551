// How a fabric is joined up. It follows from the segments, the triangles and where the particles were made.
#pragma once

#include "engine/fabrics/fabric.h"

enum { TC_MAX_VALENCE = 256 };
#define TC_UNREACHED TC_ONE(60)

// A segment, or a side of a triangle.
typedef struct tc_link {
    int32_t ends[2];               // The lower first.
    int32_t triangles[2], borders; // The first two of so many that have it as a side.
    int32_t segment;               // Or -1.
    bool is_diagonal;              // It runs across a square, and so resists shear.
    int64_t length;                // In the pose.
    int64_t area;                  // Of its triangles, in TC_AREA_BITS.
} tc_link;

// Links in a row, which become a tc_fabric_line.
typedef struct tc_path {
    int32_t first_stop, links, colour;
    int32_t first_segment; // Or -1 if it is not a chain.
} tc_path;

typedef struct tc_stop {
    int32_t particle, link; // The link to the next stop, or -1.
} tc_stop;

typedef struct tc_weave {
    TC_LIST(tc_link) links; // In order of their ends.
    tc_indices first_spoke; // For each particle and one more: where its links start in `spokes`.
    tc_indices spokes;
    tc_indices first_member, members; // Likewise, the particles of each piece.
    TC_LIST(tc_path) paths;           // The chains come first, in order.
    TC_LIST(tc_stop) stops;
    TC_LIST(int64_t) extents;  // Each particle's share of a chain's length, or of a sheet's area.
    int32_t colours, hinges;   // The latter are links between two triangles that are not cut apart.
    int32_t folds;             // As many, or none if it is limp.
    int64_t spacing;           // The mean length of a link.
    int32_t first[TC_DOMAINS]; // Where it is in the scene.

    // As it was last tuned.
    int64_t neighbourhood, thickest;
    int64_t fold_rate; // The substeps a second at which a typical fold has its true stiffness.
    bool has_partial_inertia, feels_own_wind;
    TC_LIST(int64_t) masses; // Of each particle, without ballast.

    // For the step that is being taken.
    TC_LIST(int64_t) strains;
    int64_t travel;       // How far any of it might go,
    int64_t shear_travel; // and against the others and what it might touch.
    int64_t grain;        // The least of its spacing and the voxels that are near it.
    int64_t voxel;        // The least of those voxels, or zero.
    uint64_t bodies[TC_MASK_WORDS], tools[TC_MASK_WORDS];
    tc_xyz facets_lower, facets_upper;

} tc_weave;

#define TC_EACH_LINK(link, weave, particle)                                                  \
    for (const int32_t *link = (weave)->spokes.items + (weave)->first_spoke.items[particle]; \
         (link) < (weave)->spokes.items + (weave)->first_spoke.items[(particle) + 1]; (link)++)

static inline int32_t tc_other_end(const tc_link *link, int32_t particle) {
    return link->ends[0] + link->ends[1] - particle;
}

static inline bool tc_might_touch_body(const tc_weave *weave, int32_t body) {
    return weave->bodies[body / 64] >> body % 64 & 1;
}

// Replaces its weave, and counts its pieces.
tc_status tc_weave_fabric(tc_fabric *fabric, tc_error *error);
void tc_weave_destroy(tc_weave *weave);
// The side of the triangle that the link is: the one from that corner to the next.
int tc_side_of(const tc_triangle *triangle, const tc_link *link);
bool tc_is_hinge(const tc_triangle *triangles, const tc_link *link);
// The shortest ways along links from the particles whose `distances` are zero, to those that are TC_UNREACHED.
// `sources` may be NULL, and is otherwise spread with them.
tc_status tc_spread_distances(const tc_weave *weave, int64_t *distances, int32_t *sources, tc_error *error);
