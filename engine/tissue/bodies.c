#include "engine/tissue/bodies.h"

#include <stdio.h>
#include <string.h>

#include "engine/contact/contact.h"
#include "engine/contact/ties.h"
#include "engine/cutting/cutting.h"
#include "engine/hash.h"
#include "engine/lattice/blueprint.h"
#include "engine/materials/grains.h"
#include "engine/materials/makeup.h"
#include "engine/stepping/sleep.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/layout.h"
#include "engine/tools/claims.h"
#include "engine/tools/colliders.h"
#include "kernels/nodes.h"

tc_status tc_find_body(const tc_sim *sim, int64_t index, tc_body **body, tc_error *error) {
    if (index >= sim->body_count) return TC_REFUSE(error, "there is no tissue %d", (int)index);
    *body = sim->bodies[index];
    return TC_OK;
}

// Everything that depends on the size of its voxels.
static void free_lattice(tc_body *body) {
    tc_topology_free(&body->topology);
    tc_shell_free(&body->shell);
    tc_boundary_free(&body->boundary);
    tc_coverage_free(&body->coverage);
    tc_layout_free(&body->layout);
    free(body->depths.cells);
    free(body->grains);
    free(body->bites.items);
}

void tc_body_destroy(tc_body *body) {
    if (!body) return;
    free_lattice(body);
    tc_mesh_free(&body->mesh);
    free(body->regions.items);
    free(body);
}

// `frame` is at the lattice's lowest corner. The result has 21 more bits than a length, as a node's position does.
static int64_t rest_position(const tc_frame *frame, int64_t voxel, tc_xyz at, int axis) {
    const int extra = TC_POSITION_BITS + 32 - TC_LENGTH_BITS;
    return frame->origin.e[axis] * TC_ONE(extra) +
           tc_mul_shift(tc_xyz_dot(frame->rotation.row[axis], at, 0), voxel, TC_UNIT_BITS - extra);
}

static tc_status find_bounds(tc_body *body, tc_error *error) {
    body->lower = tc_xyz_all(INT64_MAX);
    body->upper = tc_xyz_all(INT64_MIN);
    TC_EACH(const tc_node, node, body->topology.nodes) {
        const tc_xyz at = tc_xyz_scale(tc_grid_place(&body->topology.sites, node->site), body->voxel, 0);
        const tc_xyz position = tc_to_world(&body->frame, at);
        body->lower = tc_xyz_min(body->lower, position);
        body->upper = tc_xyz_max(body->upper, position);
    }
    const int64_t edge = (int64_t)TC_STATE_LIMIT << (TC_LENGTH_BITS - TC_POSITION_BITS);
    if (tc_max(tc_xyz_peak(body->lower), tc_xyz_peak(body->upper)) < edge) return TC_OK;
    return TC_REFUSE(error, "the tissue reaches outside the world, which ends 2 m from the origin along each axis");
}

static void place_nodes(const tc_scene *scene, const tc_body *body, tc_xyz velocity) {
    for (int32_t node = 0; node < body->topology.nodes.count; node++) {
        const int32_t slot = body->layout.slot_of_node.items[node];
        const tc_xyz at = tc_grid_place(&body->topology.sites, body->topology.nodes.items[node].site);
        for (int axis = 0; axis < 3; axis++)
            tc_words_set(&scene->position[axis][slot], &scene->position_fraction[axis][slot],
                         rest_position(&body->frame, body->voxel, at, axis));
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

// Gives a body with no lattice one for its `shape`, within what the other bodies leave of the world's limits.
static tc_status build_lattice(const tc_sim *sim, tc_body *body, const tc_blueprint *blueprint, tc_mesh_health *health,
                               tc_error *error) {
    int32_t voxels = TC_MAX_VOXELS, pieces = TC_MAX_PIECES;
    for (int32_t i = 0; i < sim->body_count; i++) {
        if (i == body->index) continue;
        voxels -= sim->bodies[i]->topology.uncut_copies;
        pieces -= sim->bodies[i]->topology.pieces.count;
    }
    body->voxel = body->shape.voxel;
    body->stiffness = TC_ONE(TC_STIFFNESS_BITS);
    TC_TRY(tc_check_substeps(&sim->settings, &body->stiffest, body->voxel, error));
    tc_lattice lattice;
    tc_status status = blueprint ? tc_lattice_from_blueprint(&body->shape, blueprint, voxels, &lattice, error)
                                 : tc_lattice_build(&body->shape, tc_mesh_of(body), voxels, &lattice, error);
    if (status == TC_OK && lattice.piece_count > pieces)
        status = TC_REFUSE(error, "the mesh has %d separate pieces, and a world may have %d", lattice.piece_count,
                           TC_MAX_PIECES);
    if (status == TC_OK) status = tc_topology_build(&lattice, body->topology.last_piece_id, &body->topology, error);
    if (status == TC_OK) body->shape_hash = hash_shape(&lattice, body->voxel);
    *health = lattice.health;
    tc_lattice_free(&lattice);
    TC_TRY(status);
    return find_bounds(body, error);
}

static void warn_of_mesh(const tc_sim *sim, const tc_body *body, const tc_mesh_health *health) {
    char defects[TC_EVENT_TEXT_SIZE / 2];
    if (tc_mesh_describe_defects(health, defects, sizeof defects))
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "the mesh of '%s' has %s: its inside was taken from its winding number", body->name, defects);
}

static tc_status build_body(tc_sim *sim, const tc_command *command, tc_body *body, tc_error *error) {
    tc_region own = {.kind = TC_REGION_BODY, .colour = -1, .toughness = -1};
    snprintf(own.name, sizeof own.name, "%s", body->name);
    TC_APPEND(body->regions, error, own);
    if (command->mesh) TC_TRY(tc_mesh_copy(command->mesh, &body->mesh, error));
    tc_mesh_health health;
    TC_TRY(build_lattice(sim, body, command->blueprint, &health, error));
    sim->bodies[sim->body_count++] = body;
    const tc_status status = tc_lay_out(sim, body->index, error);
    sim->body_count -= status != TC_OK;
    TC_TRY(status);
    place_nodes(&sim->scene, body, body->shape.velocity);
    for (int32_t tool = 0; tool < sim->tool_count; tool++) tc_allow_overlap(sim, body, tool);
    warn_of_mesh(sim, body, &health);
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
    const tc_add_tissue_command *tissue = &command->add_tissue;
    {
        tc_contact_values *to = &body->contact;
        TC_COPY_CONTACT(tissue)
    }
    tc_material_values *to = &body->material;
    TC_COPY_MATERIAL(tissue)
    body->stiffest = body->material;
    body->shape = *tissue;
    body->frame = tc_frame_of(&(tc_placement){tissue->position, tissue->rotation});
    body->frame.origin = tc_to_world(&body->frame, tc_xyz_scale(tissue->size, -1, 1));
    body->is_awake = body->is_new = true;
    body->top_speed = tc_xyz_length(tissue->velocity);
    const tc_status status = build_body(sim, command, body, error);
    if (status != TC_OK) tc_body_destroy(body);
    return status;
}

// `fresh` is a copy of the body with nothing of its lattice.
static tc_status replace_lattice(tc_sim *sim, tc_body *body, tc_body *fresh, tc_error *error) {
    tc_mesh_health health;
    uint64_t present;
    TC_TRY(build_lattice(sim, fresh, NULL, &health, error));
    if (body->depths.cells) TC_TRY(tc_derive_depths(fresh, error));
    TC_TRY(tc_derive_grains(fresh, &present, error));
    TC_TRY(tc_release_body(sim, body, error));
    tc_end_strokes(sim, body->index, -1);
    sim->bodies[body->index] = fresh;
    const tc_status status = tc_lay_out(sim, body->index, error);
    sim->bodies[body->index] = body;
    return status;
}

tc_status tc_rebuild_tissue(tc_sim *sim, const tc_rebuild_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    tc_body fresh = *body;
    fresh.shape.voxel = command->voxel;
    fresh.topology = (tc_topology){.last_piece_id = body->topology.last_piece_id};
    fresh.shell = (tc_shell){0};
    fresh.boundary = (tc_boundary){0};
    fresh.coverage = (tc_coverage){0};
    fresh.layout = (tc_layout){0};
    fresh.depths.cells = NULL;
    fresh.grains = NULL;
    memset(&fresh.bites, 0, sizeof fresh.bites);
    const int32_t old_pieces = body->topology.pieces.count;
    const tc_status status = replace_lattice(sim, body, &fresh, error);
    free_lattice(status == TC_OK ? body : &fresh);
    TC_TRY(status);

    tc_wake_around(sim, body->lower, body->upper, body->voxel);
    fresh.is_awake = fresh.is_new = true;
    *body = fresh;
    tc_release_ties(sim, body->index, -1);
    tc_forget_bonds(sim, body->index, -1);
    body->revision++;
    body->rebuilds++;
    body->stress = body->last_substep = body->top_speed = 0;
    memset(body->couplings, 0, sizeof body->couplings);
    memset(body->warned_of_tool, 0, sizeof body->warned_of_tool);
    place_nodes(&sim->scene, body, tc_xyz_all(0));
    tc_body_wake(sim, body);
    for (int32_t tool = 0; tool < sim->tool_count; tool++) tc_allow_overlap(sim, body, tool);
    if (body->topology.pieces.count != old_pieces)
        tc_sim_tell(sim,
                    (tc_sim_event){.kind = TC_EVENT_PIECES, .body = body->index, .count = body->topology.pieces.count});
    return tc_pin_again(sim, body, error);
}
