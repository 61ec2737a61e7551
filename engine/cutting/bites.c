#include "engine/cutting/bites.h"

#include <string.h>

#include "engine/cutting/blades.h"
#include "engine/cutting/partition.h"
#include "engine/materials/regions.h"
#include "engine/stepping/sleep.h"
#include "engine/tissue/constants.h"
#include "kernels/nodes.h"

// In one substep: 16 m/s.
enum { STRONGEST_BITE = 16 << TC_VELOCITY_BITS };

static int by_node(const void *first, const void *second) {
    return (int)(((const tc_bite *)first)->node - ((const tc_bite *)second)->node);
}

// Until they are merged, each bite's `direction` is its whole force.
static tc_status share_sample(tc_body *body, const tc_engaged_sample *sample, int64_t tool, tc_error *error) {
    const int64_t own = body->regions.items[tc_region_at(body, sample->place)].toughness;
    const int64_t toughness = own < 0 ? body->yielding.toughness : own;
    const int32_t copy = toughness > 0 ? tc_copy_at(&body->topology, sample->place) : TC_GONE;
    if (copy == TC_GONE) return TC_OK;

    const int64_t force = tc_mul_shift(toughness, sample->length, TC_PARAMETER_BITS + TC_LENGTH_BITS - TC_NEWTON_BITS);
    const tc_xyz cell = tc_cell_of_copy(&body->topology, copy);
    const tc_xyz local = tc_xyz_sub(tc_clamp_to_cell(sample->place, cell, 0), tc_cell_origin(cell));
    for (int corner = 0; corner < 8; corner++) {
        int64_t weight = 1;
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? local.e[axis] : TC_VOXEL_SIDE - local.e[axis];
        const tc_xyz share =
            tc_xyz_scale(sample->direction, tc_mul_shift(force, weight, 3 * TC_LATTICE_BITS), TC_UNIT_BITS);
        TC_APPEND(body->bites, error, (tc_bite){body->topology.copies.items[copy].node[corner], tool, 0, share});
    }
    return TC_OK;
}

tc_status tc_add_bites(tc_body *body, const tc_open_stroke *stroke, tc_error *error) {
    const int32_t first = body->bites.count;
    TC_EACH(const tc_engaged_sample, sample, stroke->samples) TC_TRY(share_sample(body, sample, stroke->tool, error));
    const int32_t end = body->bites.count;
    if (end == first) return TC_OK;
    tc_bite *bites = body->bites.items;
    qsort(bites + first, (size_t)(end - first), sizeof *bites, by_node);
    body->bites.count = first;
    for (int32_t i = first; i < end;) {
        tc_bite merged = bites[i];
        for (i++; i < end && bites[i].node == merged.node; i++)
            merged.direction = tc_xyz_add(merged.direction, bites[i].direction);
        merged.force = tc_xyz_split(merged.direction, &merged.direction);
        if (merged.force > 0) bites[body->bites.count++] = merged;
    }
    return TC_OK;
}

tc_status tc_prepare_bites(tc_sim *sim, tc_error *error) {
    int32_t count[TC_DOMAINS], needed = 0;
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        int32_t kept = 0;
        TC_EACH(const tc_bite, bite, body->bites) {
            const bool holds = tc_is_cutting(&sim->tools[bite->tool]);
            if (!holds || tc_blade_moves(&sim->tools[bite->tool])) tc_body_wake(sim, body);
            if (holds) body->bites.items[kept++] = *bite;
        }
        body->bites.count = kept;
        needed += kept;
    }
    if (needed <= sim->scene.count[TC_BITES]) return TC_OK;
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_BITES] = 2 * needed;
    return tc_sim_resize(sim, count, error);
}

static tc_node_bite load_bite(const tc_sim *sim, const tc_body *body, const tc_bite *bite, const tc_frame frames[2]) {
    const int32_t slot = body->layout.slot_of_node.items[bite->node];
    const tc_piece_info *piece = &body->topology.pieces.items[body->topology.nodes.items[bite->node].piece];
    const tc_scaled mass = tc_scale_by_mass(body, piece, tc_scaled_of(sim->scene.mass[slot], TC_MASS_BITS));
    const tc_scaled impulse =
        tc_scaled_of((tc_i128)bite->force * sim->scene.clock->substep, TC_NEWTON_BITS + TC_SUBSTEP_BITS);
    const tc_xyz position = tc_node_position(&sim->scene, slot);
    const tc_xyz way = tc_xyz_sub(tc_to_world(&frames[1], tc_to_local(&frames[0], position)), position);
    const int64_t speed = tc_mul_shift(tc_xyz_dot(way, bite->direction, TC_UNIT_BITS), sim->settings.rate,
                                       TC_LENGTH_BITS - TC_VELOCITY_BITS);
    return (tc_node_bite){bite->direction, tc_saturate(speed, TC_STATE_LIMIT),
                          tc_min(tc_scaled_fixed(tc_scaled_div(impulse, mass), TC_VELOCITY_BITS), STRONGEST_BITE), slot,
                          (int32_t)bite->tool};
}

bool tc_load_bites(const tc_sim *sim) {
    tc_node_bite *next = sim->scene.bites;
    memset(next, 0, tc_scene_array_bytes(&sim->scene, TC_ARRAY_bites));
    tc_frame frames[2];
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        for (int32_t j = 0; body->is_awake && j < body->bites.count; j++) {
            const tc_bite *bite = &body->bites.items[j];
            for (int is_end = 0; is_end < 2 && (j == 0 || bite->tool != bite[-1].tool); is_end++)
                frames[is_end] = tc_blade_frame(&sim->tools[bite->tool], is_end, 1);
            *next++ = load_bite(sim, body, bite, frames);
        }
    }
    return next > sim->scene.bites;
}
