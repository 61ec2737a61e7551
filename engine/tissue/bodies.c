#include "engine/tissue/bodies.h"

#include <stdio.h>

#include "engine/hash.h"
#include "engine/stepping/sleep.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/layout.h"
#include "engine/tools/colliders.h"
#include "kernels/nodes.h"

tc_status tc_find_body(const tc_sim *sim, int64_t index, tc_body **body, tc_error *error) {
    if (index >= sim->body_count) return TC_REFUSE(error, "there is no tissue %d", (int)index);
    *body = sim->bodies[index];
    return TC_OK;
}

void tc_body_destroy(tc_body *body) {
    if (body) free(body->slot_of_node);
    free(body);
}

// `frame` is at the lattice's lowest corner. The result has 21 more bits than a length, as a node's position does.
static int64_t rest_position(const tc_frame *frame, int64_t voxel, tc_xyz at, int axis) {
    const int extra = TC_POSITION_BITS + 32 - TC_LENGTH_BITS;
    return frame->origin.e[axis] * TC_ONE(extra) +
           tc_mul_shift(tc_xyz_dot(frame->rotation.row[axis], at, 0), voxel, TC_UNIT_BITS - extra);
}

static tc_status find_bounds(const tc_lattice *lattice, const tc_frame *frame, tc_body *body, tc_error *error) {
    body->lower = tc_xyz_of(INT64_MAX, INT64_MAX, INT64_MAX);
    body->upper = tc_xyz_of(INT64_MIN, INT64_MIN, INT64_MIN);
    for (int32_t i = 0; i < tc_grid_count(&lattice->nodes); i++) {
        if (!lattice->nodes.cells[i]) continue;
        const tc_xyz position = tc_to_world(frame, tc_xyz_scale(tc_grid_place(&lattice->nodes, i), body->voxel, 0));
        for (int axis = 0; axis < 3; axis++) {
            body->lower.e[axis] = tc_min(body->lower.e[axis], position.e[axis]);
            body->upper.e[axis] = tc_max(body->upper.e[axis], position.e[axis]);
        }
    }
    const int64_t edge = (int64_t)TC_STATE_LIMIT << (TC_LENGTH_BITS - TC_POSITION_BITS);
    if (tc_max(tc_xyz_peak(body->lower), tc_xyz_peak(body->upper)) < edge) return TC_OK;
    return TC_REFUSE(error, "the tissue reaches outside the world, which ends 2 m from the origin along each axis");
}

static void place_nodes(tc_scene *scene, const tc_lattice *lattice, const tc_frame *frame, const tc_body *body,
                        tc_xyz velocity) {
    for (int32_t i = 0; i < tc_grid_count(&lattice->nodes); i++) {
        if (!lattice->nodes.cells[i]) continue;
        const int32_t slot = body->slot_of_node[lattice->nodes.cells[i] - 1];
        const tc_xyz at = tc_grid_place(&lattice->nodes, i);
        for (int axis = 0; axis < 3; axis++)
            tc_words_set(&scene->position[axis][slot], &scene->position_fraction[axis][slot],
                         rest_position(frame, body->voxel, at, axis));
        tc_node_set_velocity(scene, slot, velocity);
    }
}

static uint64_t hash_shape(const tc_lattice *lattice, int64_t voxel) {
    uint64_t hash = tc_hash_bytes(0, &voxel, sizeof voxel);
    hash = tc_hash_bytes(hash, lattice->fills.size, sizeof lattice->fills.size);
    hash = tc_hash_bytes(hash, lattice->fills.cells, (size_t)tc_grid_count(&lattice->fills) * sizeof(int32_t));
    for (const tc_lattice_point *point = lattice->points; point < lattice->points + lattice->point_count; point++) {
        const int32_t fields[] = {point->voxel, point->local[0], point->local[1], point->local[2]};
        hash = tc_hash_bytes(hash, fields, sizeof fields);
    }
    return hash;
}

static tc_status build_body(tc_sim *sim, const tc_command *command, tc_lattice *lattice, tc_body *body,
                            tc_error *error) {
    const tc_add_tissue_command *tissue = &command->add_tissue;
    TC_TRY(tc_check_substeps(&sim->settings, &body->material, body->voxel, error));
    TC_TRY(tc_lattice_build(tissue, command->mesh, TC_MAX_VOXELS - sim->scene.count[TC_VOXELS], lattice, error));
    if (sim->scene.count[TC_PIECES] + lattice->piece_count > TC_MAX_PIECES)
        return TC_REFUSE(error, "the mesh has %d separate pieces, and a world may have %d", lattice->piece_count,
                         TC_MAX_PIECES);
    tc_frame frame = tc_frame_of(&(tc_placement){tissue->position, tissue->rotation});
    frame.origin = tc_to_world(&frame, tc_xyz_scale(tissue->size, -1, 1));
    TC_TRY(find_bounds(lattice, &frame, body, error));
    TC_TRY(tc_lay_out(sim, lattice, body, error));

    place_nodes(&sim->scene, lattice, &frame, body, tissue->velocity);
    body->shape_hash = hash_shape(lattice, body->voxel);
    sim->bodies[sim->body_count++] = body;
    for (int32_t tool = 0; tool < sim->tool_count; tool++) tc_allow_overlap(sim, body, tool);
    char defects[TC_EVENT_TEXT_SIZE / 2];
    if (tc_mesh_describe_defects(&lattice->health, defects, sizeof defects))
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "the mesh of '%s' has %s: its inside was taken from its winding number", body->name, defects);
    return TC_OK;
}

tc_status tc_add_tissue(tc_sim *sim, const tc_command *command, tc_error *error) {
    if (sim->body_count == TC_MAX_BODIES) return TC_REFUSE(error, "a world may have at most %d tissues", TC_MAX_BODIES);
    tc_body *body = calloc(1, sizeof *body);
    if (!body) return TC_NO_MEMORY(error);
    body->index = sim->body_count;
    if (command->name)
        snprintf(body->name, sizeof body->name, "%s", command->name);
    else
        snprintf(body->name, sizeof body->name, "tissue%d", body->index + 1);
    tc_material_values *to = &body->material;
    TC_COPY_MATERIAL(&command->add_tissue)
    body->voxel = command->add_tissue.voxel;
    body->is_awake = true;
    body->stiffness = TC_ONE(TC_STIFFNESS_BITS);
    body->top_speed = tc_xyz_length(command->add_tissue.velocity);

    tc_lattice lattice = {0};
    const tc_status status = build_body(sim, command, &lattice, body, error);
    tc_lattice_free(&lattice);
    if (status != TC_OK) tc_body_destroy(body);
    return status;
}

tc_status tc_set_material(tc_sim *sim, const tc_set_material_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    tc_material_values material, *to = &material;
    TC_COPY_MATERIAL(command)
    TC_TRY(tc_check_substeps(&sim->settings, &material, body->voxel, error));
    body->material = material;
    tc_body_wake(sim, body);
    return TC_OK;
}
