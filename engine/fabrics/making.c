#include "engine/fabrics/making.h"

#include <stdio.h>

#include "engine/fabrics/traits.h"
#include "engine/fabrics/weave.h"
#include "engine/hash.h"

// A micrometre, for a link and for a triangle's height.
#define LEAST_LENGTH (TC_ONE(TC_LENGTH_BITS) / 1000000 * 9 / 10)

int32_t tc_room_for_particles(const tc_sim *sim) {
    int32_t room = TC_MAX_PARTICLES;
    TC_EACH_FABRIC(fabric, sim) room -= fabric->particles.count;
    return room;
}

static tc_xyz place_of(const tc_mesh *mesh, int64_t vertex) {
    return tc_xyz_scale(tc_mesh_vertex(mesh, (int32_t)vertex), TC_ONE(TC_LENGTH_BITS - TC_MESH_BITS), 0);
}

static tc_status check_apart(const tc_mesh *mesh, int64_t a, int64_t b, tc_error *error) {
    if (tc_xyz_sum(tc_xyz_sub(place_of(mesh, a), place_of(mesh, b))) >= LEAST_LENGTH) return TC_OK;
    return TC_REFUSE(error, "points %d and %d are joined, but are less than a micrometre apart", (int)a + 1,
                     (int)b + 1);
}

static bool has_area(const tc_xyz at[3]) {
    const tc_xyz u = tc_xyz_sub(at[1], at[0]), v = tc_xyz_sub(at[2], at[0]);
    const int64_t longest = tc_max(tc_max(tc_xyz_peak(u), tc_xyz_peak(v)), tc_xyz_peak(tc_xyz_sub(u, v)));
    return tc_quick_length(tc_xyz_cross(u, v, 26)) > tc_mul_shift(longest, LEAST_LENGTH, 26);
}

// A moving mesh may be squashed, because nothing is derived from its shape.
static tc_status check_shape(const tc_fabric *fabric, const tc_mesh *mesh, bool may_be_squashed, tc_error *error) {
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        if (tc_xyz_peak(place_of(mesh, i)) > TC_WORLD_EDGE)
            return TC_REFUSE(error, "point %d is more than 2 m from the origin", i + 1);
    const tc_particle *particles = fabric->particles.items;
    TC_EACH(const tc_segment, segment, fabric->segments)
        TC_TRY(check_apart(mesh, particles[segment->ends[0]].original, particles[segment->ends[1]].original, error));
    for (int32_t i = 0; !may_be_squashed && i < fabric->triangles.count; i++) {
        int corners[3];
        tc_xyz at[3];
        for (int j = 0; j < 3; j++) {
            corners[j] = (int)particles[fabric->triangles.items[i].corners[j]].original;
            at[j] = place_of(mesh, corners[j]);
        }
        if (!has_area(at))
            return TC_REFUSE(error, "triangle %d has no area: points %d, %d and %d are in a line, or two are the same",
                             i + 1, corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
    return TC_OK;
}

static tc_status add_parts(tc_fabric *fabric, const tc_mesh *mesh, tc_error *error) {
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const tc_xyz at = place_of(mesh, i);
        const int64_t holder = fabric->kind == TC_FABRIC_MESH ? TC_HELD_BY_ROOT : TC_HELD_BY_NOTHING;
        TC_APPEND(
            fabric->particles, error,
            (tc_particle){
                .position = at, .pose = at, .next_pose = at, .made = at, .original = i, .holder = holder, .tool = -1});
        TC_APPEND(fabric->traits, error, (tc_traits){0});
    }
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const int32_t *c = mesh->triangles[i];
        if (tc_min(c[0], tc_min(c[1], c[2])) < 0 || tc_max(c[0], tc_max(c[1], c[2])) >= mesh->vertex_count)
            return TC_REFUSE(error, "triangle %d names a point that there is not", i + 1);
        if (c[1] != c[2]) {
            TC_APPEND(fabric->triangles, error, (tc_triangle){.corners = {c[0], c[1], c[2]}});
            continue;
        }
        const int64_t least =
            fabric->segments.count > 0 ? fabric->segments.items[fabric->segments.count - 1].ends[1] : 0;
        if (c[1] != c[0] + 1 || c[0] < least) return TC_REFUSE(error, "the segments of chains must be in order");
        TC_APPEND(fabric->segments, error, (tc_segment){{c[0], c[1]}, 0});
    }
    return TC_OK;
}

static uint64_t key_of(const int32_t values[3]) { return tc_hash_bytes(0, values, 3 * sizeof *values) >> 1; }

// Chains may touch, and a moving mesh may be any heap of triangles.
static tc_status check_repeats(const tc_fabric *fabric, const tc_mesh *mesh, tc_map *seen, tc_error *error) {
    if (fabric->kind != TC_FABRIC_SHEET || fabric->segments.count > 0) return TC_OK;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const int32_t first = tc_map_find(seen, key_of(mesh->vertices[i]));
        if (first >= 0)
            return TC_REFUSE(error, "points %d and %d are the same: remove one, or give units, which welds them",
                             first + 1, i + 1);
        TC_TRY(tc_map_set(seen, key_of(mesh->vertices[i]), i, error));
    }
    tc_map_free(seen);
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const int32_t *c = mesh->triangles[i];
        const int32_t least = (int32_t)tc_min(c[0], tc_min(c[1], c[2])),
                      most = (int32_t)tc_max(c[0], tc_max(c[1], c[2]));
        const uint64_t key = key_of((int32_t[]){least, most, c[0] + c[1] + c[2]});
        if (tc_map_find(seen, key) >= 0)
            return TC_REFUSE(error, "triangle %d repeats triangle %d: a sheet has one face for both of its sides",
                             i + 1, tc_map_find(seen, key) + 1);
        TC_TRY(tc_map_set(seen, key, i, error));
    }
    return TC_OK;
}

static tc_status check_kind(const tc_fabric *fabric, tc_error *error) {
    const bool is_chain = fabric->kind == TC_FABRIC_STRAND || fabric->kind == TC_FABRIC_NEEDLE;
    const int64_t rigid = fabric->needle.rigid;
    if (is_chain ? fabric->triangles.count > 0 || fabric->segments.count + 1 != fabric->particles.count
                 : fabric->triangles.count == 0)
        return TC_REFUSE(error, "a %s must be %s", tc_fabric_kind_name(fabric->kind),
                         is_chain ? "one chain" : "of triangles");
    if (fabric->kind != TC_FABRIC_NEEDLE) return rigid == 0 ? TC_OK : TC_REFUSE(error, "only a needle is rigid");
    const tc_particle *particles = fabric->particles.items;
    if (rigid < 3 || rigid > fabric->particles.count ||
        !has_area((tc_xyz[]){particles[0].made, particles[rigid / 2].made, particles[rigid - 1].made}))
        return TC_REFUSE(error, "a needle must be a curve of at least 3 particles");
    return TC_OK;
}

static tc_status fill_fabric(tc_fabric *fabric, const tc_mesh *mesh, tc_error *error) {
    const tc_frame world = tc_frame_of(&(tc_placement){.rotation = {{TC_ONE(TC_UNIT_BITS)}}});
    fabric->root = (tc_fabric_root){.tool = -1, .frame = world, .first_frame = world};
    fabric->settings = tc_default_fabric_settings();
    for (int trait = 0; trait < TC_TRAIT_COUNT; trait++)
        for (int i = 0; i < TC_CURVE_SAMPLES; i++) fabric->curves[trait].e[i] = tc_trait_kinds[trait].usual;
    TC_TRY(add_parts(fabric, mesh, error));
    TC_TRY(check_shape(fabric, mesh, false, error));
    TC_TRY(check_kind(fabric, error));
    tc_map seen = {0};
    const tc_status status = check_repeats(fabric, mesh, &seen, error);
    tc_map_free(&seen);
    TC_TRY(status);
    TC_TRY(tc_weave_fabric(fabric, error));
    tc_find_fabric_bounds(fabric);
    return tc_find_particle_depths(fabric, error);
}

tc_status tc_add_fabric(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_mesh *mesh = command->mesh;
    if (sim->fabric_count == TC_MAX_FABRICS)
        return TC_REFUSE(error, "a world may have at most %d strands, sheets, needles and moving meshes",
                         TC_MAX_FABRICS);
    if (mesh->vertex_count > tc_room_for_particles(sim) || mesh->triangle_count > 4 * TC_MAX_PARTICLES)
        return TC_REFUSE(error, "that is over the %d particles that a world may have", TC_MAX_PARTICLES);
    if (mesh->vertex_count < 2) return TC_REFUSE(error, "it needs at least 2 points");
    tc_fabric *fabric = calloc(1, sizeof *fabric);
    if (!fabric) return TC_NO_MEMORY(error);
    fabric->index = sim->fabric_count;
    fabric->kind = command->add_fabric.kind;
    fabric->needle.rigid = command->add_fabric.rigid;
    fabric->first_particles = mesh->vertex_count;
    fabric->is_awake = true;
    int same_kind = 1;
    for (int32_t i = 0; i < sim->fabric_count; i++) same_kind += sim->fabrics[i]->kind == fabric->kind;
    if (command->name)
        snprintf(fabric->name, sizeof fabric->name, "%s", command->name);
    else
        snprintf(fabric->name, sizeof fabric->name, "%s%d", tc_fabric_kind_name(fabric->kind), same_kind);
    const tc_status status = fill_fabric(fabric, mesh, error);
    if (status != TC_OK) {
        tc_fabric_destroy(fabric);
        return status;
    }
    sim->fabrics[sim->fabric_count++] = fabric;
    sim->has_new_weave = true;
    tc_fabric_unsettle(sim, fabric);
    return TC_OK;
}

tc_status tc_pose_fabric(tc_sim *sim, const tc_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->pose_fabric.fabric, &fabric, error));
    const tc_mesh *mesh = command->mesh;
    if (fabric->kind == TC_FABRIC_NEEDLE)
        return TC_REFUSE(error, "'%s' is a needle, and its shape cannot change", fabric->name);
    if (mesh->vertex_count != fabric->first_particles || mesh->triangle_count != 0)
        return TC_REFUSE(error, "a pose of '%s' must have %d points", fabric->name, (int)fabric->first_particles);
    TC_TRY(check_shape(fabric, mesh, fabric->kind == TC_FABRIC_MESH, error));
    TC_EACH(tc_particle, particle, fabric->particles)
        particle->next_pose = tc_to_local(&fabric->root.first_frame, place_of(mesh, particle->original));
    fabric->is_posing = true;
    fabric->is_tuned &= fabric->kind == TC_FABRIC_MESH;
    tc_fabric_wake(sim, fabric);
    return TC_OK;
}
