#include "engine/materials/makeup.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/hash.h"
#include "engine/materials/depths.h"
#include "engine/materials/grains.h"
#include "engine/stepping/sleep.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/bodies.h"
#include "engine/tissue/layout.h"

// A last layer with no thickness goes all the way down.
#define BOTTOMLESS (4 * TC_WORLD_EDGE)

tc_status tc_check_moduli(const tc_sim *sim, tc_material_values material, int64_t voxel, int64_t softest,
                          int64_t stiffest, tc_error *error) {
    if (stiffest / TC_MAX_CONTRAST > softest)
        return TC_REFUSE(error, "the stiffest part of a tissue may be at most %d times as stiff as the softest",
                         TC_MAX_CONTRAST);
    material.young = stiffest;
    return tc_check_substeps(&sim->settings, &material, voxel, error);
}

static tc_status check_body(const tc_sim *sim, const tc_body *body, tc_error *error) {
    int64_t softest = body->material.young, stiffest = softest;
    TC_EACH(const tc_region, region, body->regions) {
        if (region->young > 0) softest = tc_min(softest, region->young);
        stiffest = tc_max(stiffest, region->young);
    }
    return tc_check_moduli(sim, body->material, body->voxel, softest, stiffest, error);
}

// Takes up a change to the body. If that fails, the body goes back to what it was `before`.
static tc_status adopt(tc_sim *sim, tc_body *body, const tc_body *before, tc_error *error) {
    uint64_t present = 0;
    tc_status status = check_body(sim, body, error);
    if (status == TC_OK) status = tc_derive_grains(body, &present, error);
    if (status == TC_OK && body->grains) status = tc_lay_out(sim, body->index, error);
    const tc_body *unwanted = status == TC_OK ? before : body;
    if (body->grains != before->grains) free(unwanted->grains);
    if (body->depths.cells != before->depths.cells) free(unwanted->depths.cells);
    if (status != TC_OK) {
        *body = *before;
        return status;
    }
    tc_body_wake(sim, body);
    const int32_t added = before->regions.count;
    if (added < body->regions.count && !(present >> added & 1))
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      body->regions.items[added].kind == TC_REGION_LAYER
                          ? "'%s' has no tissue: no part of '%s' is that far from its surface"
                          : "'%s' has no tissue: it is outside '%s', or far smaller than a voxel",
                      body->regions.items[added].name, body->name);
    return TC_OK;
}

tc_status tc_set_material(tc_sim *sim, const tc_set_material_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    const tc_body before = *body;
    tc_material_values *to = &body->material;
    TC_COPY_MATERIAL(command)
    return adopt(sim, body, &before, error);
}

tc_status tc_set_yielding(tc_sim *sim, const tc_set_yielding_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    const tc_body before = *body;
    tc_yielding_values *to = &body->yielding;
    TC_YIELDING_FIELDS(TC_COPY_FIELD, command)
    return adopt(sim, body, &before, error);
}

tc_status tc_set_prestrain(tc_sim *sim, const tc_set_prestrain_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    const tc_body before = *body;
    body->prestrain = command->prestrain;
    body->makeup_hash = tc_hash_bytes(body->makeup_hash, command, sizeof *command);
    return adopt(sim, body, &before, error);
}

tc_status tc_set_colour(tc_sim *sim, const tc_set_colour_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    body->regions.items[0].colour = (int32_t)command->colour;
    return TC_OK;
}

static tc_status prepare_region(const tc_sim *sim, int64_t index, tc_body **body, tc_error *error) {
    TC_TRY(tc_find_body(sim, index, body, error));
    if ((*body)->regions.count == TC_MAX_REGIONS)
        return TC_REFUSE(error, "a tissue may have at most %d layers and inclusions", TC_MAX_REGIONS - 1);
    return TC_RESERVE((*body)->regions, 1, error);
}

static void append_region(tc_body *body, tc_region region, const char *name) {
    int same_kind = 1;
    TC_EACH(const tc_region, other, body->regions) same_kind += other->kind == region.kind;
    if (name)
        snprintf(region.name, sizeof region.name, "%s", name);
    else
        snprintf(region.name, sizeof region.name, region.kind == TC_REGION_LAYER ? "layer%d" : "inclusion%d",
                 same_kind);
    body->regions.items[body->regions.count++] = region;
    const int64_t fields[] = {region.kind,      region.young,  region.toughness,
                              region.prestrain, region.bottom, region.is_ellipsoid};
    body->makeup_hash = tc_hash_bytes(body->makeup_hash, fields, sizeof fields);
    body->makeup_hash = tc_hash_bytes(body->makeup_hash, &region.solid, sizeof region.solid);
    body->makeup_hash = tc_hash_bytes(body->makeup_hash, &region.frame, sizeof region.frame);
    body->makeup_hash = tc_hash_bytes(body->makeup_hash, &body->facing, sizeof body->facing);
}

static tc_xyz lattice_facing(const tc_add_tissue_command *tissue, tc_xyz facing) {
    const tc_matrix rotation = tc_matrix_of(tissue->rotation);
    return tc_xyz_split(facing, &facing) > 0 ? tc_rotate_back(&rotation, facing) : tc_xyz_all(0);
}

// A body's extent along a unit vector.
static int64_t extent_along(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_xyz direction) {
    tc_xyz spans;
    for (int axis = 0; axis < 3; axis++)
        spans.e[axis] = tc_mul_shift(tissue->size.e[axis], tc_abs(direction.e[axis]), TC_UNIT_BITS);
    if (!mesh) return tissue->shape == TC_BODY_BOX ? spans.e[0] + spans.e[1] + spans.e[2] : tc_xyz_length(spans);
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const int64_t along =
            tc_xyz_dot(tc_mesh_vertex(mesh, i), direction, TC_UNIT_BITS + TC_MESH_BITS - TC_LENGTH_BITS);
        least = tc_min(least, along);
        most = tc_max(most, along);
    }
    return most - least;
}

tc_status tc_check_layers(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_xyz facing, int64_t thickness,
                          tc_error *error) {
    const int64_t *size = tissue->size.e;
    const int64_t extent = tc_xyz_peak(facing) > 0 ? extent_along(tissue, mesh, lattice_facing(tissue, facing))
                                                   : tc_min(size[0], tc_min(size[1], size[2]));
    if (thickness <= extent + extent / 1000) return TC_OK;
    const int64_t asked = tc_mul_shift(thickness, 100000, TC_LENGTH_BITS),
                  has = tc_mul_shift(extent, 100000, TC_LENGTH_BITS);
    return TC_REFUSE(error,
                     "the layers are thicker than the body: %" PRId64 ".%02" PRId64 " mm in all, and it is %" PRId64
                     ".%02" PRId64 " mm thick",
                     asked / 100, asked % 100, has / 100, has % 100);
}

tc_status tc_derive_depths(tc_body *body, tc_error *error) {
    TC_TRY(tc_need_shell(body, error));
    tc_grid depths;
    const tc_status status = tc_find_depths(&body->shell, lattice_facing(&body->shape, body->facing), &depths, error);
    if (status == TC_OK)
        body->depths = depths;
    else
        free(depths.cells);
    return status;
}

tc_status tc_add_layer(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_layer_command *layer = &command->add_layer;
    tc_body *body;
    TC_TRY(prepare_region(sim, layer->body, &body, error));
    int64_t top = 0;
    TC_EACH(const tc_region, region, body->regions) top = tc_max(top, region->bottom);
    if (top == BOTTOMLESS) return TC_REFUSE(error, "only the last layer may go without a thickness");
    if (top > 0 && memcmp(&layer->facing, &body->facing, sizeof body->facing) != 0)
        return TC_REFUSE(error, "a tissue's layers must all face the same way");
    TC_TRY(tc_check_layers(&body->shape, tc_mesh_of(body), layer->facing, top + layer->thickness, error));
    TC_TRY(tc_need_shell(body, error));
    const tc_body before = *body;
    body->facing = layer->facing;
    if (top == 0) TC_TRY(tc_derive_depths(body, error));
    append_region(body,
                  (tc_region){.kind = TC_REGION_LAYER,
                              .colour = (int32_t)layer->colour,
                              .young = layer->young,
                              .toughness = layer->toughness,
                              .prestrain = layer->prestrain,
                              .bottom = layer->thickness > 0 ? top + layer->thickness : BOTTOMLESS},
                  command->name);
    return adopt(sim, body, &before, error);
}

tc_status tc_add_inclusion(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_inclusion_command *inclusion = &command->add_inclusion;
    tc_body *body;
    TC_TRY(prepare_region(sim, inclusion->body, &body, error));
    const tc_body before = *body;
    append_region(body,
                  (tc_region){.kind = TC_REGION_INCLUSION,
                              .colour = (int32_t)inclusion->colour,
                              .young = inclusion->young,
                              .toughness = inclusion->toughness,
                              .solid = {inclusion->solid, inclusion->half_size, inclusion->radius},
                              .frame = tc_frame_of(&(tc_placement){inclusion->position, inclusion->rotation}),
                              .is_ellipsoid = inclusion->is_ellipsoid},
                  command->name);
    return adopt(sim, body, &before, error);
}
