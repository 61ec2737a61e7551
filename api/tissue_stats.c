// Reading a tissue as a whole, and piece by piece.
#include <stdlib.h>
#include <string.h>

#include "api/world.h"
#include "kernels/nodes.h"

static double volume_of(const tc_body *body, int64_t fill) {
    const double side = tc_real(body->voxel, TC_LENGTH_BITS);
    return tc_real(fill, TC_FILL_BITS) * side * side * side;
}

static double mass_of(const tc_body *body, int64_t fill) {
    return volume_of(body, fill) * tc_real(body->material.density, TC_PARAMETER_BITS);
}

tc_status tc_tissue_get_stats(const tc_world *world, tc_tissue tissue, tc_tissue_stats *stats, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_sim *sim = world->sim;
    int64_t fill = 0, clamps = 0;
    for (int32_t piece = body->pieces.first; piece < body->pieces.end; piece++) fill += sim->pieces[piece].fill;
    for (int kind = 0; kind < TC_CLAMP_KINDS; kind++) clamps += body->clamps[kind];
    tc_xyz lower = body->upper, upper = body->lower;
    for (int32_t i = body->points.first; i < body->points.end; i++) {
        const tc_xyz position = tc_point_position(&sim->scene, &sim->scene.points[i]);
        for (int axis = 0; axis < 3; axis++) {
            lower.e[axis] = tc_min(lower.e[axis], position.e[axis]);
            upper.e[axis] = tc_max(upper.e[axis], position.e[axis]);
        }
    }
    *stats = (tc_tissue_stats){.mass = mass_of(body, fill),
                               .volume = volume_of(body, fill),
                               .voxel = tc_real(body->voxel, TC_LENGTH_BITS),
                               .voxels = body->voxel_count,
                               .nodes = body->node_count,
                               .pieces = body->pieces.end - body->pieces.first,
                               .max_speed = tc_real(body->top_speed, TC_VELOCITY_BITS),
                               .asleep = !body->is_awake,
                               .min = tc_real_vec(lower, TC_LENGTH_BITS),
                               .max = tc_real_vec(upper, TC_LENGTH_BITS),
                               .clamps = clamps};
    return TC_OK;
}

// Summed in integers, so that the result does not depend on the order of the slots.
static tc_tissue_piece describe_piece(const tc_scene *scene, const tc_body *body, const tc_piece_info *piece) {
    tc_i128 moment[3] = {0}, momentum[3] = {0};
    for (int32_t slot = piece->node_tiles.first * TC_TILE; slot < piece->node_tiles.end * TC_TILE; slot++) {
        const tc_xyz position = tc_node_position(scene, slot);
        for (int axis = 0; axis < 3; axis++) {
            moment[axis] += (tc_i128)scene->mass[slot] * position.e[axis];
            momentum[axis] += (tc_i128)scene->mass[slot] * scene->velocity[axis][slot];
        }
    }
    tc_xyz centre, velocity;
    for (int axis = 0; axis < 3; axis++) {
        centre.e[axis] = (int64_t)tc_divide(moment[axis], (tc_i128)8 * piece->dynamic_fill);
        velocity.e[axis] = (int64_t)tc_divide(momentum[axis], (tc_i128)8 * piece->dynamic_fill);
    }
    return (tc_tissue_piece){mass_of(body, piece->fill), tc_real_vec(centre, TC_LENGTH_BITS),
                             tc_real_vec(velocity, TC_VELOCITY_BITS)};
}

static int heavier_first(const void *first, const void *second) {
    const tc_piece_info *a = first, *b = second;
    if (a->fill != b->fill) return a->fill > b->fill ? -1 : 1;
    return a->node_tiles.first - b->node_tiles.first;
}

tc_status tc_tissue_get_pieces(const tc_world *world, tc_tissue tissue, tc_tissue_piece *pieces, int capacity,
                               int *count, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    *count = body->pieces.end - body->pieces.first;
    tc_piece_info sorted[TC_MAX_PIECES];
    memcpy(sorted, world->sim->pieces + body->pieces.first, (size_t)*count * sizeof *sorted);
    qsort(sorted, (size_t)*count, sizeof *sorted, heavier_first);
    for (int i = 0; i < *count && i < capacity; i++) pieces[i] = describe_piece(&world->sim->scene, body, &sorted[i]);
    return TC_OK;
}
