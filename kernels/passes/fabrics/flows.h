// The `blow` pass: the flow at each particle, once a round.
#pragma once

#include "kernels/passes/fabrics/motes.h"

enum { AIR_DENSITY = 78643 }; // 1.2 in Q16

// From -1 to 1 in TC_UNIT_BITS: a sine wave, blended with noise that has a new value every half cycle.
TC_INLINE int64_t gust(const tc_current *zone, int64_t phase, int axis) {
    const uint64_t key = (uint64_t)tc_scramble((uint64_t)zone->seed * 4 + (uint64_t)axis + 1) << 32;
    const int64_t part = (phase & (TC_ONE(31) - 1)) >> 1;
    const int64_t eased = tc_min(tc_shift(tc_shift(part * part, 30) * (3 * TC_ONE(30) - 2 * part), 30), TC_MOST_UNIT);
    const uint64_t half_cycle = TC_WRAPPED(key + (uint64_t)(phase >> 31));
    const int64_t from = tc_scramble(half_cycle), to = tc_scramble(half_cycle + 1);
    const int64_t noise = (from + tc_shift((to - from) * eased, 30) - TC_ONE(31)) / 2;
    const int64_t wave = tc_sine(phase + axis * TC_ONE(32) / 3);
    return wave + tc_shift((noise - wave) * zone->noise, 16);
}

// In Q16 metres a second. Returns false if the place is outside the zone.
TC_INLINE bool sample_flow(const tc_current *zone, tc_xyz position, int64_t phase, tc_xyz *velocity) {
    const tc_xyz local = tc_to_local(&zone->frame, position);
    tc_xyz outward, direction = tc_xyz_of(TC_ONE(TC_UNIT_BITS), 0, 0);
    const int64_t distance = tc_quick_split(local, &outward);
    int64_t speed = zone->speed;
    for (int axis = 0; zone->shape == TC_FLOW_BOX && axis < 3; axis++)
        if (tc_abs(local.e[axis]) > zone->half_size.e[axis]) return false;
    if ((zone->shape == TC_FLOW_SPHERE || zone->shape == TC_FLOW_RADIAL) && distance >= zone->radius) return false;
    if (zone->shape == TC_FLOW_RADIAL) {
        direction = outward;
        const tc_i128 left = (tc_i128)speed * (zone->radius - distance);
        speed = tc_saturate(tc_over(left, tc_reciprocal_of(zone->radius), 0), 64 << 16);
    }
    // Gusts travel with the flow.
    phase -=
        tc_mul_shift(zone->shape == TC_FLOW_RADIAL ? distance : local.e[0], zone->cycles_a_metre, TC_LENGTH_BITS - 16);
    if (zone->turbulence > 0)
        for (int axis = 0; axis < 3; axis++)
            direction.e[axis] += tc_shift(gust(zone, phase, axis) * zone->turbulence, 16);
    *velocity = tc_xyz_scale(tc_rotate(&zone->frame.rotation, direction), speed, TC_UNIT_BITS);
    return true;
}

// Where zones overlap their velocities add, and the densest fluid counts. The drag coefficient is 1.2.
TC_INLINE void pass_blow(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_knit *knit = &scene->knits[index];
        const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
        if (!fabric->awake || !fabric->feels_flows) continue;
        tc_xyz sum = tc_xyz_all(0), velocity;
        int64_t density = knit->traits.root_drag > 0 ? AIR_DENSITY : 0;
        for (const tc_current *zone = scene->flows; zone < scene->flows + scene->count[TC_FLOWS]; zone++) {
            const int64_t phase =
                zone->phase + zone->phase_change * launch.substep - knit->traits.flow_phase * TC_ONE(16);
            if (zone->density == 0 || knit->traits.flow_share == 0 ||
                !sample_flow(zone, scene->spots[index].position, phase, &velocity))
                continue;
            sum = tc_xyz_add(sum, velocity);
            density = tc_max(density, zone->density);
        }
        tc_breeze *breeze = &scene->breezes[index];
        breeze->way = tc_xyz_sub(tc_xyz_scale(tc_xyz_scale(sum, knit->traits.flow_share, 16), fabric->duration,
                                              16 + TC_DURATION_BITS - TC_LENGTH_BITS),
                                 tc_xyz_scale(fabric->root_way, knit->traits.root_drag, 16));
        breeze->axis = facing_axis(scene, index);
        const int64_t area_over_mass =
            tc_over(knit->area, tc_reciprocal_of(scene->particle_starts[index].mass), TC_PARTICLE_MASS_BITS - 48 + 24);
        breeze->drag = tc_saturate(tc_shift128((tc_i128)area_over_mass * (density * 3 / 5), 24), TC_ONE(50));
    }
}
