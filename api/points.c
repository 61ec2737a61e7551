// Material points: a place in a copy of a voxel, which then moves with that copy's corners. They only read the world.
#include "api/vectors.h"
#include "api/world.h"
#include "engine/cutting/partition.h"
#include "engine/tissue/places.h"

enum { NEWTON_STEPS = 12 };

// How far outside its voxel a point may be, in voxels.
static const double furthest_outside = 1;

// The position, or with an axis from 0 to 2, its derivative along that axis.
static tc_vec interpolate(const tc_xyz corners[8], const double local[3], int derivative) {
    tc_vec sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const bool is_upper = corner >> axis & 1;
            if (axis == derivative)
                weight *= is_upper ? 1 : -1;
            else
                weight *= is_upper ? local[axis] : 1 - local[axis];
        }
        sum = tc_vec_add(sum, tc_vec_scale(tc_real_vec(corners[corner], TC_LENGTH_BITS), weight));
    }
    return sum;
}

static bool is_beside(const tc_xyz corners[8], tc_xyz position, int64_t voxel) {
    tc_xyz lower = corners[0], upper = corners[0];
    for (int corner = 1; corner < 8; corner++) {
        lower = tc_xyz_min(lower, corners[corner]);
        upper = tc_xyz_max(upper, corners[corner]);
    }
    return tc_xyz_peak(tc_xyz_sub(position, tc_xyz_min(tc_xyz_max(position, lower), upper))) <= voxel;
}

// Finds `local` by Newton's method, and returns how far outside the voxel that is: infinity if it is not found.
static double locate(const tc_xyz corners[8], double local[3], tc_vec position, double voxel) {
    local[0] = local[1] = local[2] = 0.5;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const tc_vec miss = tc_vec_sub(position, interpolate(corners, local, -1));
        if (tc_vec_length(miss) < 1e-9 * voxel) {
            double outside = 0;
            for (int axis = 0; axis < 3; axis++) outside = fmax(outside, fabs(local[axis] - 0.5) - 0.5);
            return outside;
        }
        const tc_vec edges[3] = {interpolate(corners, local, 0), interpolate(corners, local, 1),
                                 interpolate(corners, local, 2)};
        const double volume = tc_vec_dot(edges[0], tc_vec_cross(edges[1], edges[2]));
        if (!(fabs(volume) > 0)) break;
        for (int axis = 0; axis < 3; axis++)
            local[axis] += tc_vec_dot(miss, tc_vec_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3])) / volume;
    }
    return INFINITY;
}

// The real corner of a copy that is nearest to a place.
static tc_xyz nearest_real_corner(const tc_topology *topology, int32_t copy, tc_xyz place, int64_t *distance) {
    tc_xyz nearest = place;
    *distance = INT64_MAX;
    for (int corner = 0; corner < 8; corner++) {
        const tc_xyz site = tc_cell_origin(tc_add_corner(tc_cell_of_copy(topology, copy), corner));
        if (!(topology->copies.items[copy].real >> corner & 1) || tc_xyz_length(tc_xyz_sub(site, place)) >= *distance)
            continue;
        *distance = tc_xyz_length(tc_xyz_sub(site, place));
        nearest = site;
    }
    return nearest;
}

// Puts the point in a copy. Returns how far it is, in voxels, from that copy's side of the cuts in its cell.
static double embed(const tc_body *body, int32_t copy, tc_material_point *point) {
    const tc_topology *topology = &body->topology;
    const tc_xyz cell = tc_cell_of_copy(topology, copy);
    tc_xyz place;
    for (int axis = 0; axis < 3; axis++) place.e[axis] = llround(point->rest[axis] * TC_VOXEL_SIDE);
    point->anchor = tc_clamp_to_cell(place, cell, 1);
    point->copy = copy;
    point->real = topology->copies.items[copy].real;
    point->piece = topology->pieces.items[tc_piece_of_copy(topology, copy)].id;
    if (tc_copy_at(topology, point->anchor) == copy) return 0;
    int64_t distance;
    point->anchor = tc_clamp_to_cell(nearest_real_corner(topology, copy, point->anchor, &distance), cell, 1);
    return (double)distance / TC_VOXEL_SIDE / 2;
}

tc_status tc_point_create(tc_world *world, tc_tissue tissue, tc_vec position, tc_point *result, tc_error *error) {
    const tc_body *body;
    tc_xyz fixed, corners[8];
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    TC_TRY(tc_quantise_position("the point", position, &fixed, error));
    if (world->points.count == TC_MAX_POINTS)
        return TC_REFUSE(error, "a world may have at most %d material points", TC_MAX_POINTS);
    tc_material_point best = {0}, candidate = {.body = body->index, .rebuilds = body->rebuilds, .voxel = body->voxel};
    double least_outside = INFINITY;
    for (int32_t copy = 0; copy < body->topology.copies.count && least_outside > 0; copy++) {
        if (!body->topology.copies.items[copy].real) continue;
        tc_copy_corners(world->sim, body, copy, corners);
        if (!is_beside(corners, fixed, body->voxel)) continue;
        double outside = locate(corners, candidate.rest, position, tc_real(body->voxel, TC_LENGTH_BITS));
        if (outside >= least_outside || outside > furthest_outside) continue;
        for (int axis = 0; axis < 3; axis++)
            candidate.rest[axis] += (double)tc_cell_of_copy(&body->topology, copy).e[axis];
        outside += embed(body, copy, &candidate);
        if (outside >= least_outside) continue;
        least_outside = outside;
        best = candidate;
    }
    if (least_outside > furthest_outside)
        return TC_REFUSE(error, "{%g, %g, %g} is not in '%s'", position.x, position.y, position.z, body->name);
    TC_APPEND(world->points, error, best);
    result->id = world->points.count;
    return TC_OK;
}

// The copy that has the point's anchor, if it may have that one. Or else the nearest that was of the same piece.
static int32_t find_new_copy(const tc_topology *topology, const tc_material_point *point) {
    const int32_t owner = tc_copy_at(topology, point->anchor);
    if (owner != TC_GONE && topology->copies.items[owner].real & point->real) return owner;
    int32_t best = 0;
    int64_t least = INT64_MAX, distance;
    for (int32_t copy = 0; copy < topology->copies.count; copy++) {
        if (!topology->copies.items[copy].real) continue;
        const tc_piece_info *piece = &topology->pieces.items[tc_piece_of_copy(topology, copy)];
        nearest_real_corner(topology, copy, point->anchor, &distance);
        if (distance >= least || (piece->id != point->piece && piece->parent != point->piece)) continue;
        least = distance;
        best = copy;
    }
    return best;
}

void tc_world_follow_points(tc_world *world) {
    int64_t revisions = 0;
    for (int32_t i = 0; i < world->sim->body_count; i++) revisions += world->sim->bodies[i]->revision;
    if (revisions == world->followed_revisions) return;
    world->followed_revisions = revisions;
    TC_EACH(tc_material_point, point, world->points) {
        if (point->body < 0) continue;
        const tc_body *body = world->sim->bodies[point->body];
        const tc_topology *topology = &body->topology;
        if (point->rebuilds != body->rebuilds) {
            for (int axis = 0; axis < 3; axis++) {
                point->rest[axis] *= (double)point->voxel / (double)body->voxel;
                point->anchor.e[axis] = llround(point->rest[axis] * TC_VOXEL_SIDE);
            }
            point->rebuilds = body->rebuilds;
            point->voxel = body->voxel;
            embed(body, tc_copy_at(topology, point->anchor), point);
        } else if (topology->copies.items[point->copy].real != point->real) {
            embed(body, find_new_copy(topology, point), point);
        }
        point->piece = topology->pieces.items[tc_piece_of_copy(topology, point->copy)].id;
    }
}

tc_status tc_world_find_point(const tc_world *world, tc_point point, const tc_material_point **found, tc_error *error) {
    if (point.id < 1 || point.id > world->points.count) return TC_REFUSE(error, "this world has no such point");
    *found = &world->points.items[point.id - 1];
    return (*found)->body >= 0 ? TC_OK : TC_REFUSE(error, "that point was made after the snapshot that was restored");
}

tc_xyz tc_place_of_point(const tc_world *world, const tc_material_point *point) {
    tc_xyz place;
    for (int axis = 0; axis < 3; axis++) place.e[axis] = llround(point->rest[axis] * TC_VOXEL_SIDE);
    return tc_clamp_to_cell(place, tc_cell_of_copy(&world->sim->bodies[point->body]->topology, point->copy), 0);
}

tc_vec tc_position_of_point(const tc_world *world, const tc_material_point *point) {
    const tc_body *body = world->sim->bodies[point->body];
    tc_xyz corners[8];
    double local[3];
    tc_copy_corners(world->sim, body, point->copy, corners);
    for (int axis = 0; axis < 3; axis++)
        local[axis] = point->rest[axis] - (double)tc_cell_of_copy(&body->topology, point->copy).e[axis];
    return interpolate(corners, local, -1);
}

tc_status tc_point_get_position(const tc_world *world, tc_point point, tc_vec *position, tc_error *error) {
    const tc_material_point *found;
    TC_TRY(tc_world_find_point(world, point, &found, error));
    *position = tc_position_of_point(world, found);
    return TC_OK;
}

tc_status tc_point_get_piece(const tc_world *world, tc_point point, int32_t *piece, tc_error *error) {
    const tc_material_point *found;
    TC_TRY(tc_world_find_point(world, point, &found, error));
    *piece = found->piece;
    return TC_OK;
}
