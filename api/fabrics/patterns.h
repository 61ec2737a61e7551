// A fabric that is yet to be made. All of it is checked before the first command, so a refusal leaves nothing behind.
#pragma once

#include "api/fabrics/fabrics.h"
#include "api/fabrics/styles.h"

typedef struct tc_corners {
    int32_t e[3];
} tc_corners;

typedef struct tc_planned_hold {
    int64_t holder, tool;
    bool is_tied;
    tc_tie_end point;
} tc_planned_hold;

typedef struct tc_own_trait {
    int32_t particle, trait;
    int64_t value;
} tc_own_trait;

typedef struct tc_pattern {
    tc_fabric_kind kind;
    int32_t rigid;
    TC_LIST(tc_vec) points;
    TC_LIST(tc_range) chains; // Of points.
    TC_LIST(tc_corners) triangles;
    tc_fixed_style style;
    tc_fixed_target root;
    TC_LIST(tc_planned_hold) holds; // For each point, or empty.
    TC_LIST(tc_own_trait) own_traits;
} tc_pattern;

tc_pattern tc_empty_pattern(tc_fabric_kind kind);
void tc_pattern_free(tc_pattern *pattern);
// Adds points with no chain. With `skips_first`, the line's first point is one that the pattern already has.
tc_status tc_pattern_add_points(tc_pattern *pattern, tc_polyline line, tc_sampling sampling, bool skips_first,
                                tc_error *error);
tc_status tc_pattern_add_chain(tc_pattern *pattern, tc_polyline line, tc_sampling sampling, tc_error *error);
// Joins each chain to the next with triangles.
tc_status tc_pattern_zip(tc_pattern *pattern, bool is_tube, tc_error *error);
tc_status tc_pattern_add_mesh(tc_pattern *pattern, const tc_fabric_mesh *mesh, tc_error *error);
// Turns its points about the origin, and then moves them.
tc_status tc_pattern_place(tc_pattern *pattern, tc_vec at, tc_rotation rotation, tc_error *error);

tc_status tc_quantise_vertex(tc_vec point, int32_t index, int32_t vertex[3], tc_error *error);
// It leaves room for that many triangles. Free the mesh even after a failure.
tc_status tc_quantise_points(tc_polyline points, int32_t triangles, tc_mesh *mesh, tc_error *error);

// pins.c
tc_status tc_pattern_hold(tc_world *world, tc_pattern *pattern, const tc_fabric_def *def, tc_error *error);

// making.c
// Makes the fabric if `drafted` is TC_OK, and frees the pattern either way.
tc_status tc_make_fabric(tc_world *world, tc_pattern *pattern, tc_status drafted, const tc_fabric_def *def,
                         tc_fabric_id *fabric, tc_error *error);
