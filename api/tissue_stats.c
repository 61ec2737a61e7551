// Reading a tissue as a whole, and piece by piece.
#include <stdlib.h>
#include <string.h>

#include "api/world.h"
#include "kernels/nodes.h"

double tc_volume_of(const tc_body *body, int64_t fill) {
    const double side = tc_real(body->voxel, TC_LENGTH_BITS);
    return tc_real(fill, TC_FILL_BITS) * side * side * side;
}

double tc_mass_of(const tc_body *body, int64_t fill) {
    return tc_volume_of(body, fill) * tc_real(body->material.density, TC_PARAMETER_BITS);
}

tc_status tc_tissue_get_stats(const tc_world *world, tc_tissue tissue, tc_tissue_stats *stats, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_sim *sim = world->sim;
    int64_t fill = 0, clamps = 0;
    const tc_topology *topology = &body->topology;
    TC_EACH(const tc_piece_info, piece, topology->pieces) fill += piece->fill;
    int32_t voxels = 0, nodes = 0;
    TC_EACH(const tc_copy, copy, topology->copies) voxels += copy->real != 0;
    TC_EACH(const tc_node, node, topology->nodes) nodes += node->piece != TC_GONE;
    for (int kind = 0; kind < TC_CLAMP_KINDS; kind++) clamps += body->clamps[kind];
    tc_xyz lower = body->upper, upper = body->lower;
    for (int32_t i = body->layout.points.first; i < body->layout.points.end; i++) {
        if (sim->scene.points[i].mass == 0) continue;
        const tc_xyz position = tc_point_position(&sim->scene, &sim->scene.points[i]);
        lower = tc_xyz_min(lower, position);
        upper = tc_xyz_max(upper, position);
    }
    *stats = (tc_tissue_stats){.mass = tc_mass_of(body, fill),
                               .volume = tc_volume_of(body, fill),
                               .voxel = tc_real(body->voxel, TC_LENGTH_BITS),
                               .voxels = voxels,
                               .nodes = nodes,
                               .pieces = topology->pieces.count,
                               .max_speed = tc_real(body->top_speed, TC_VELOCITY_BITS),
                               .asleep = !body->is_awake,
                               .min = tc_real_vec(lower, TC_LENGTH_BITS),
                               .max = tc_real_vec(upper, TC_LENGTH_BITS),
                               .clamps = clamps,
                               .copies = topology->copies.count - topology->uncut_copies,
                               .broken_edges = topology->crossings.count};
    return TC_OK;
}

typedef struct piece_sums {
    const tc_piece_info *info;
    tc_i128 mass, moment[3], momentum[3];
} piece_sums;

static tc_tissue_piece describe_piece(const tc_body *body, const piece_sums *sums) {
    tc_xyz centre, velocity;
    for (int axis = 0; axis < 3; axis++) {
        centre.e[axis] = (int64_t)tc_divide(sums->moment[axis], sums->mass + (sums->mass == 0));
        velocity.e[axis] = (int64_t)tc_divide(sums->momentum[axis], sums->mass + (sums->mass == 0));
    }
    return (tc_tissue_piece){tc_mass_of(body, sums->info->fill), tc_real_vec(centre, TC_LENGTH_BITS),
                             tc_real_vec(velocity, TC_VELOCITY_BITS), sums->info->id, sums->info->parent};
}

// A copy's tissue is all on one side of its cell, but its nodes share its mass equally, so this is the centre that the
// dynamics see. It is summed in integers, so that it does not depend on the order of the slots.
static void sum_pieces(const tc_scene *scene, const tc_body *body, piece_sums *sums) {
    for (int32_t node = 0; node < body->topology.nodes.count; node++) {
        const int32_t slot = body->layout.slot_of_node.items[node], piece = body->topology.nodes.items[node].piece;
        if (piece == TC_GONE) continue;
        const tc_xyz position = tc_node_position(scene, slot);
        sums[piece].mass += scene->mass[slot];
        for (int axis = 0; axis < 3; axis++) {
            sums[piece].moment[axis] += (tc_i128)scene->mass[slot] * position.e[axis];
            sums[piece].momentum[axis] += (tc_i128)scene->mass[slot] * scene->velocity[axis][slot];
        }
    }
}

static int heavier_first(const void *first, const void *second) {
    const tc_piece_info *a = ((const piece_sums *)first)->info, *b = ((const piece_sums *)second)->info;
    if (a->fill != b->fill) return a->fill > b->fill ? -1 : 1;
    return a->id - b->id;
}

tc_status tc_tissue_get_pieces(const tc_world *world, tc_tissue tissue, tc_tissue_piece *pieces, int capacity,
                               int *count, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    *count = body->topology.pieces.count;
    if (capacity <= 0) return TC_OK;
    piece_sums *sums = calloc((size_t)*count, sizeof *sums);
    if (!sums) return TC_NO_MEMORY(error);
    for (int i = 0; i < *count; i++) sums[i].info = &body->topology.pieces.items[i];
    sum_pieces(&world->sim->scene, body, sums);
    qsort(sums, (size_t)*count, sizeof *sums, heavier_first);
    for (int i = 0; i < *count && i < capacity; i++) pieces[i] = describe_piece(body, &sums[i]);
    free(sums);
    return TC_OK;
}
