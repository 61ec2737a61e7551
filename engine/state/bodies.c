// A body's make-up and its motion. Its layout is not kept: loading lays it out afresh, which changes no result.
#include <stdio.h>
#include <string.h>

#include "engine/materials/grains.h"
#include "engine/state/transfer.h"
#include "engine/tissue/layout.h"

#define RECORD tc_body
// clang-format off
TC_RECORD_KIND(body_kind, "body", "body",
    TC_NAME(name),
    TC_ADD_TISSUE_FIELDS(TC_AS_COMMANDED, shape)
    TC_MATERIAL_FIELDS(TC_AS_COMMANDED, material)
    TC_YIELDING_FIELDS(TC_AS_COMMANDED, yielding)
    TC_CONTACT_FIELDS(TC_AS_COMMANDED, contact)
    TC_PLACE(frame.origin), TC_ROTATION(frame.rotation),
    TC_RANGED(voxel, int64_t, TC_MIN_VOXEL, TC_MAX_VOXEL),
    TC_RANGED(topology.cells.size, int32_t, 1, TC_MAX_RESOLUTION),
    TC_RANGED(topology.uncut_copies, int32_t, 1, TC_MAX_VOXELS),
    TC_RANGED(topology.last_piece_id, int32_t, 1, INT32_MAX / 2),
    TC_RANGED(prestrain, int64_t, -TC_WHOLE_STRAIN, TC_WHOLE_STRAIN), TC_ROTATION(facing),
    TC_RANGED(stiffest.young, int64_t, 1, TC_ONE(56)),
    TC_WIDE_FLAG(is_awake), TC_COUNTER(quiet_steps), TC_FLAG(is_new), TC_FLAG(is_flowing),
    TC_RANGED(stiffness, int64_t, 1, TC_ONE(60)), TC_WORDS(stress), TC_COUNTER(last_substep), TC_COUNTER(top_speed),
    TC_PLACE(lower), TC_PLACE(upper), TC_PLACE(last_lower), TC_PLACE(last_upper),
    TC_WORDS(shape_hash), TC_WORDS(makeup_hash), TC_COUNTER(revision), TC_COUNTER(rebuilds), TC_COUNTER(clamps),
    TC_FLAG(warned_of_tool), TC_FLAG(warned_of_substeps), TC_FLAG(warned_of_overlap), TC_FLAG(warned_of_thrashing));
#undef RECORD
#define RECORD tc_region
TC_RECORD_KIND(region_kind, "body.regions", "region",
    TC_NAME(name), TC_RANGED(kind, int32_t, TC_REGION_BODY, TC_REGION_INCLUSION),
    TC_RANGED(colour, int32_t, -1, 0xFFFFFF), TC_COUNTER(young), TC_WORDS(toughness), TC_WORDS(prestrain),
    TC_WORDS(bottom), TC_RANGED(solid.kind, int64_t, TC_SOLID_SPHERE, TC_SOLID_PLANE), TC_PLACE(solid.half_size),
    TC_PLACE(solid.radius), TC_PLACE(frame.origin), TC_ROTATION(frame.rotation), TC_FLAG(is_ellipsoid));
// clang-format on
#undef RECORD
#define RECORD tc_cell_grain
TC_RECORD_KIND(grain_kind, "body.grains", "voxel", TC_COUNTER(young), TC_RANGED(firmness, int32_t, 0, INT32_MAX),
               TC_ANY(prestretch, int32_t));
#undef RECORD
#define RECORD tc_bite
TC_RECORD_KIND(bite_kind, "body.bites", "bite", TC_INDEX(node, int64_t, 0, TC_OF_NODES),
               TC_INDEX(tool, int64_t, 0, TC_OF_TOOLS), TC_WORDS(force), TC_WORDS(direction));
#undef RECORD
#define RECORD tc_mark_block
TC_RECORD_KIND(mark_kind, "body.coverage", "cell", TC_WORDS(cell), TC_WORDS(layers));
#undef RECORD

TC_VALUE_KIND(depth_kind, "body.depths", "site", int32_t, 1, INT32_MIN, INT32_MAX, TC_UNBOUND);

static tc_status complete(const tc_transfer *self, tc_body *body) {
    const int64_t peak = body->stiffest.young;
    body->stiffest = body->material;
    body->stiffest.young = peak;
    memcpy(body->depths.size, body->topology.sites.size, sizeof body->depths.size);
    bool is_sound = body->regions.count > 0 && (body->shape.shape == TC_BODY_MESH) == (body->mesh.vertices != NULL);
    TC_EACH(const tc_region, region, body->regions) is_sound &= region->kind != TC_REGION_LAYER || body->depths.cells;
    if (!is_sound) return tc_impossible(self, "regions");
    for (int32_t i = 0; i < body->coverage.blocks.count; i++)
        TC_TRY(tc_map_set(&body->coverage.block_of_cell, body->coverage.blocks.items[i].cell, i, self->error));
    return TC_OK;
}

static tc_status transfer_body(tc_transfer *self, tc_body *body) {
    const tc_topology *topology = &body->topology;
    TC_TRY(tc_transfer_records(self, &body_kind, body, 1));
    TC_TRY(tc_transfer_mesh(self, (const char *[]){"body.vertices", "body.triangles"}, &body->mesh, body->shape.size));
    TC_TRY(tc_transfer_topology(self, body));
    TC_TRY(TC_TRANSFER_LIST(self, region_kind, body->regions, TC_MAX_REGIONS));
    TC_TRY(tc_transfer_optional(self, &depth_kind, &body->depths.cells, tc_grid_count(&topology->sites)));
    TC_TRY(tc_transfer_optional(self, &grain_kind, &body->grains, topology->uncut_copies));
    TC_TRY(TC_TRANSFER_LIST(self, bite_kind, body->bites, TC_MAX_COPIES));
    TC_TRY(TC_TRANSFER_LIST(self, mark_kind, body->coverage.blocks, TC_MAX_LATTICE_CELLS));
    TC_TRY(tc_transfer_couplings(self, "body.couplings", body->couplings));
    return self->source ? complete(self, body) : TC_OK;
}

// An element's place in the scene, or TC_GONE.
static int32_t place_of(const tc_body *body, tc_domain domain, int32_t id) {
    const tc_layout *layout = &body->layout;
    if (domain == TC_NODES) return layout->slot_of_node.items[id];
    if (domain == TC_POINTS) return layout->points.first + id;
    return layout->voxel_of_copy.items[id] == TC_GONE ? TC_GONE : tc_grain_of(layout, id);
}

// Between a state array and records in the order of stable ids.
static void exchange(const tc_transfer *self, const tc_body *body, int array, char *records, int32_t count) {
    const tc_array_info *info = &tc_arrays[array];
    const size_t width = info->element_size, stride = width * (size_t)info->components;
    for (int component = 0; component < info->components; component++) {
        char *data = tc_scene_array(&self->sim->scene, array, component), *record = records + (size_t)component * width;
        for (int32_t id = 0; id < count; id++, record += stride) {
            const int32_t place = place_of(body, info->domain, id);
            if (place == TC_GONE) continue;
            char *element = data + (size_t)place * width, *to = self->saved ? record : element;
            const char *from = self->saved ? element : record;
            for (size_t at = 0; at < width; at += sizeof(int32_t)) memcpy(to + at, from + at, sizeof(int32_t));
        }
    }
}

static tc_status transfer_array(tc_transfer *self, const tc_body *body, int array) {
    const tc_array_info *info = &tc_arrays[array];
    const tc_topology *topology = &body->topology;
    const bool is_nodal = info->domain == TC_NODES, is_of_points = info->domain == TC_POINTS;
    if (!is_nodal && !is_of_points && !body->grains) return TC_OK;
    const int32_t count = is_nodal       ? topology->nodes.count
                          : is_of_points ? topology->points.count
                                         : topology->copies.count;
    char name[sizeof(tc_section_header){0}.name];
    snprintf(name, sizeof name, "body.%s", info->name);
    const size_t size = info->element_size * (size_t)info->components;
    const tc_state_field field = {"value", 0, size, info->element_size, INT64_MIN, INT64_MAX, TC_UNBOUND};
    const tc_record_kind kind = {name, is_nodal ? "node" : is_of_points ? "point" : "voxel", size, &field, 1};
    char *records = calloc((size_t)count + 1, size);
    if (!records) return TC_NO_MEMORY(self->error);
    if (self->saved) exchange(self, body, array, records, count);
    const tc_status status = tc_transfer_records(self, &kind, records, count);
    if (self->source) exchange(self, body, array, records, count);
    free(records);
    return status;
}

static tc_status check_touches(const tc_transfer *self) {
    const tc_scene *scene = &self->sim->scene;
    for (int i = 0; i < TC_TOUCHES; i++)
        for (int32_t point = 0; point < scene->count[TC_POINTS]; point++) {
            const int64_t touch = tc_abs(scene->touch[i][point]), tool = touch & ~(int64_t)TC_LOWER_JAW;
            if (tool > self->sim->tool_count || (touch != 0 && tool == 0)) return tc_impossible(self, "touches");
        }
    return TC_OK;
}

tc_status tc_transfer_bodies(tc_transfer *self) {
    tc_sim *sim = self->sim;
    for (self->owner = 0; self->owner < self->bounds[TC_OF_BODIES]; self->owner++) {
        if (self->source) {
            if (!(sim->bodies[self->owner] = calloc(1, sizeof(tc_body)))) return TC_NO_MEMORY(self->error);
            sim->bodies[self->owner]->index = sim->body_count++;
        }
        TC_TRY(transfer_body(self, sim->bodies[self->owner]));
    }
    if (self->source && sim->body_count > 0) TC_TRY(tc_lay_out(sim, 0, self->error));
    for (self->owner = 0; self->owner < sim->body_count; self->owner++)
        for (int array = 0; array < TC_ARRAY_COUNT; array++)
            if (tc_arrays[array].role == TC_STATE) TC_TRY(transfer_array(self, sim->bodies[self->owner], array));
    return self->source ? check_touches(self) : TC_OK;
}
