#include "engine/contact/boundary.h"

#include <string.h>

#include "engine/contact/facets.h"
#include "engine/contact/patches.h"
#include "engine/tissue/bodies.h"

// How far from a facet a point may be and still be on it.
enum { ON_FACET = TC_VOXEL_SIDE / 8 };

void tc_boundary_free(tc_boundary *boundary) {
    free(boundary->facets.items);
    free(boundary->normals.items);
    free(boundary->patches.items);
    free(boundary->members.items);
    *boundary = (tc_boundary){0};
}

static int32_t cell_of(const tc_body *body, const tc_facet *facet) {
    return body->topology.copies.items[facet->copy].cell;
}

// The first facet that is not in an earlier cell.
static int32_t first_facet(const tc_body *body, int32_t cell) {
    int32_t low = 0;
    for (int32_t high = body->boundary.facets.count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (cell_of(body, &body->boundary.facets.items[middle]) < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The mean of the normals of the facets that it is on, or else that of the nearest.
static tc_point_normal find_normal(const tc_body *body, const tc_contact_point *point) {
    const tc_boundary *boundary = &body->boundary;
    const int32_t cell = body->topology.copies.items[point->copy].cell;
    tc_xyz sum = {0}, nearest = {0};
    int64_t least = INT64_MAX, count = 0;
    for (int32_t i = first_facet(body, cell);
         i < boundary->facets.count && cell_of(body, &boundary->facets.items[i]) == cell; i++) {
        const tc_facet *facet = &boundary->facets.items[i];
        if (facet->copy != point->copy) continue;
        tc_sight sight = tc_rest_sight(facet, tc_point_place(point));
        const int64_t distance = tc_clamp_sight(&facet->shape, &sight) + tc_abs(sight.height);
        if (distance < least) nearest = tc_short_vector(facet->normal);
        least = tc_min(least, distance);
        if (distance > ON_FACET) continue;
        sum = tc_xyz_add(sum, tc_short_vector(facet->normal));
        count++;
    }
    if (count > 1 && tc_xyz_split(sum, &sum) > TC_ONE(TC_NORMAL_BITS - 2))
        nearest = tc_xyz_scale(sum, 1, TC_UNIT_BITS - TC_NORMAL_BITS);
    return (tc_point_normal){{(int16_t)nearest.e[0], (int16_t)nearest.e[1], (int16_t)nearest.e[2]}, count <= 1};
}

static int by_value(const void *first, const void *second) {
    return *(const int32_t *)first - *(const int32_t *)second;
}

// For the points that are new or in one of those cells.
static tc_status find_normals(tc_body *body, const tc_indices *cells, tc_error *error) {
    const tc_topology *topology = &body->topology;
    tc_boundary *boundary = &body->boundary;
    const int32_t known = boundary->normals.count;
    TC_TRY(TC_RESERVE(boundary->normals, topology->points.count - known, error));
    boundary->normals.count = topology->points.count;
    for (int32_t i = 0; i < topology->points.count; i++) {
        const tc_contact_point *point = &topology->points.items[i];
        if (point->copy == TC_GONE) continue;
        if (i >= known || (cells->count > 0 && bsearch(&topology->copies.items[point->copy].cell, cells->items,
                                                       (size_t)cells->count, sizeof(int32_t), by_value)))
            boundary->normals.items[i] = find_normal(body, point);
    }
    return TC_OK;
}

static tc_status keep_facets(const tc_body *body, int32_t first, int32_t end, tc_boundary *next, tc_error *error) {
    if (end <= first) return TC_OK;
    TC_TRY(TC_RESERVE(next->facets, end - first, error));
    memcpy(next->facets.items + next->facets.count, body->boundary.facets.items + first,
           (size_t)(end - first) * sizeof(tc_facet));
    next->facets.count += end - first;
    return TC_OK;
}

static tc_status merge_facets(const tc_body *body, const tc_indices *cells, tc_scraps *scratch, tc_boundary *next,
                              tc_error *error) {
    int32_t first = 0;
    TC_TRY(TC_RESERVE(next->facets, body->boundary.facets.count + 2 * cells->count, error));
    TC_EACH(const int32_t, cell, *cells) {
        TC_TRY(keep_facets(body, first, first_facet(body, *cell), next, error));
        TC_TRY(tc_add_facets(body, *cell, scratch, next, error));
        first = first_facet(body, *cell + 1);
    }
    return keep_facets(body, first, body->boundary.facets.count, next, error);
}

tc_status tc_revise_boundary(tc_body *body, const tc_indices *cells, tc_error *error) {
    tc_boundary *boundary = &body->boundary, next = {0};
    if (!boundary->has_facets) return TC_OK;
    tc_scraps scratch = {0};
    const tc_status status = merge_facets(body, cells, &scratch, &next, error);
    free(scratch.items);
    free(boundary->facets.items);
    memcpy(&boundary->facets, &next.facets, sizeof next.facets);
    boundary->has_patches = false;
    TC_TRY(status);
    return find_normals(body, cells, error);
}

// A shell that no blade needs is not kept, because it is larger than all the rest.
static tc_status build_facets(tc_body *body, tc_error *error) {
    const bool had_shell = body->shell.members != NULL;
    const tc_grid *cells = &body->topology.cells;
    tc_scraps scratch = {0};
    tc_status status = tc_need_shell(body, error);
    for (int32_t cell = 0; status == TC_OK && cell < tc_grid_count(cells); cell++)
        if (cells->cells[cell] != 0) status = tc_add_facets(body, cell, &scratch, &body->boundary, error);
    free(scratch.items);
    if (!had_shell) tc_shell_free(&body->shell);
    TC_TRY(status);
    body->boundary.has_facets = true;
    return find_normals(body, &(tc_indices){0}, error);
}

tc_status tc_need_boundary(tc_body *body, tc_error *error) {
    if (!body->boundary.has_facets) TC_TRY(build_facets(body, error));
    if (!body->boundary.has_patches) TC_TRY(tc_gather_patches(body, error));
    body->boundary.has_patches = true;
    return TC_OK;
}
