// Material points: a place in a voxel, which then moves with that voxel's corners. They only read the world.
#include "api/vectors.h"
#include "api/world.h"
#include "kernels/nodes.h"

enum { NEWTON_STEPS = 12 };

// How far outside its voxel a point may be, in voxels.
static const double furthest_outside = 1;

// The position, or with an axis from 0 to 2, its derivative along that axis.
static tc_vec interpolate(const tc_scene *scene, const tc_material_point *point, int derivative) {
    tc_vec sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const bool is_upper = corner >> axis & 1;
            if (axis == derivative)
                weight *= is_upper ? 1 : -1;
            else
                weight *= is_upper ? point->local[axis] : 1 - point->local[axis];
        }
        sum = tc_vec_add(
            sum, tc_vec_scale(tc_real_vec(tc_node_position(scene, point->corner[corner]), TC_LENGTH_BITS), weight));
    }
    return sum;
}

static bool is_beside(const tc_scene *scene, const tc_material_point *point, tc_xyz position, int64_t voxel) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t lower = INT64_MAX, upper = INT64_MIN;
        for (int corner = 0; corner < 8; corner++) {
            const int64_t value =
                scene->position[axis][point->corner[corner]] * TC_ONE(TC_LENGTH_BITS - TC_POSITION_BITS);
            lower = tc_min(lower, value);
            upper = tc_max(upper, value);
        }
        if (position.e[axis] < lower - voxel || position.e[axis] > upper + voxel) return false;
    }
    return true;
}

// Finds `local` by Newton's method, and returns how far outside the voxel that is: infinity if it is not found.
static double locate(const tc_scene *scene, tc_material_point *point, tc_vec position, double voxel) {
    point->local[0] = point->local[1] = point->local[2] = 0.5;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const tc_vec miss = tc_vec_sub(position, interpolate(scene, point, -1));
        if (tc_vec_length(miss) < 1e-9 * voxel) {
            double outside = 0;
            for (int axis = 0; axis < 3; axis++) outside = fmax(outside, fabs(point->local[axis] - 0.5) - 0.5);
            return outside;
        }
        const tc_vec edges[3] = {interpolate(scene, point, 0), interpolate(scene, point, 1),
                                 interpolate(scene, point, 2)};
        const double volume = tc_vec_dot(edges[0], tc_vec_cross(edges[1], edges[2]));
        if (!(fabs(volume) > 0)) break;
        for (int axis = 0; axis < 3; axis++)
            point->local[axis] += tc_vec_dot(miss, tc_vec_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3])) / volume;
    }
    return INFINITY;
}

tc_status tc_point_create(tc_world *world, tc_tissue tissue, tc_vec position, tc_point *result, tc_error *error) {
    const tc_scene *scene = &world->sim->scene;
    const tc_body *body;
    tc_xyz fixed;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    TC_TRY(tc_quantise_position("the point", position, &fixed, error));
    if (world->points.count == TC_MAX_POINTS)
        return TC_REFUSE(error, "a world may have at most %d material points", TC_MAX_POINTS);
    tc_material_point best, candidate;
    double least_outside = INFINITY;
    for (int32_t index = body->voxel_tiles.first; index < body->voxel_tiles.end && least_outside > 0; index++)
        for (int lane = 0; lane < scene->voxel_tiles[index].count; lane++) {
            for (int corner = 0; corner < 8; corner++)
                candidate.corner[corner] = scene->voxel_tiles[index].corner[corner] + lane;
            if (!is_beside(scene, &candidate, fixed, body->voxel)) continue;
            const double outside = locate(scene, &candidate, position, tc_real(body->voxel, TC_LENGTH_BITS));
            if (outside >= least_outside) continue;
            least_outside = outside;
            best = candidate;
        }
    if (least_outside > furthest_outside)
        return TC_REFUSE(error, "{%g, %g, %g} is not in '%s'", position.x, position.y, position.z, body->name);
    tc_material_point *point = tc_list_push(&world->points, sizeof *point);
    if (!point) return TC_NO_MEMORY(error);
    *point = best;
    result->id = world->points.count;
    return TC_OK;
}

tc_status tc_point_get_position(const tc_world *world, tc_point point, tc_vec *position, tc_error *error) {
    if (point.id < 1 || point.id > world->points.count) return TC_REFUSE(error, "this world has no such point");
    *position = interpolate(&world->sim->scene, (const tc_material_point *)world->points.items + (point.id - 1), -1);
    return TC_OK;
}
