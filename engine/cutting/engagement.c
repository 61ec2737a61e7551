#include "engine/cutting/engagement.h"

#include "engine/cutting/partition.h"

enum {
    SAMPLES_A_VOXEL = 8,
    REACH = TC_VOXEL_SIDE / 4, // Beyond its cell, because a bent voxel is no parallelepiped.
    SAME_CUT = TC_VOXEL_SIDE * 3 / 5,
    PARALLEL = (1 << TC_NORMAL_BITS) * 9 / 10
};

// A sample as one copy sees it.
typedef struct tc_sample_sighting {
    int64_t index, miss;
    int32_t copy;
    tc_engaged_sample sample;
} sighting;

void tc_engagement_free(tc_engagement *engagement) {
    free(engagement->samples.items);
    free(engagement->sightings.items);
}

tc_xyz tc_cut_normal(const tc_cell_map *map, tc_xyz direction) {
    return tc_rotate(&map->edges, tc_xyz_of(-direction.e[1], direction.e[0], 0));
}

static tc_xyz across_edge(tc_xyz vector) { return tc_xyz_of(vector.e[0], vector.e[1], 0); }

// That of the blade's own motion, which is steady while tough tissue jerks along. A still blade keeps the last one.
// Only tissue that runs onto an unloaded blade, and much faster, sets it instead.
static tc_xyz push_direction(const tc_body *body, const tc_blade_moment *moment, tc_xyz own, tc_xyz relative,
                             tc_xyz last) {
    const int64_t own_length = tc_xyz_split(across_edge(own), &own);
    const int64_t relative_length = tc_xyz_split(across_edge(relative), &relative);
    if (!moment->is_loaded && relative_length > 2 * own_length + body->voxel / 8 / moment->parts) return relative;
    if (own_length > body->voxel / 65536 / moment->parts) return own;
    return tc_xyz_split(across_edge(tc_rotate_back(&moment->frame.rotation, last)), &last) > 0 ? last : relative;
}

// Unit vectors at rest.
typedef struct blade_axes {
    tc_xyz normal, ahead, along;
} blade_axes;

// Whether the blade is following an earlier cut: one that lies in its plane, and goes on ahead of it. Where that cut
// ends in this cell, it reaches only a little past its crossings.
static bool is_in_old_cut(const tc_topology *topology, const tc_partition *partition, bool is_split, tc_xyz place,
                          const blade_axes *axes) {
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    for (int i = 0; partition->is_broken && i < 12; i++) {
        const tc_crossing *crossing = partition->crossings[i / 4][tc_edge_corner(i / 4, i % 4)];
        if (!crossing || tc_abs(tc_xyz_dot(tc_crossing_normal(crossing), axes->normal, TC_UNIT_BITS)) < PARALLEL)
            continue;
        const tc_xyz way = tc_xyz_sub(tc_crossing_place(topology, crossing), place);
        if (tc_xyz_dot(way, axes->ahead, TC_UNIT_BITS) <= TC_VOXEL_SIDE / 16 ||
            tc_abs(tc_xyz_dot(way, axes->normal, TC_UNIT_BITS)) >= SAME_CUT)
            continue;
        if (is_split) return true;
        lowest = tc_min(lowest, tc_xyz_dot(way, axes->along, TC_UNIT_BITS));
        highest = tc_max(highest, tc_xyz_dot(way, axes->along, TC_UNIT_BITS));
    }
    return lowest < TC_VOXEL_SIDE / 4 && highest > -TC_VOXEL_SIDE / 4;
}

// Whether the tissue at `place` belongs to the copy, or to one joined to it.
static bool carries(const tc_body *body, int32_t copy, tc_xyz place) {
    const tc_topology *topology = &body->topology;
    const int32_t owner = tc_copy_at(topology, place);
    if (owner == copy || owner == TC_GONE) return owner == copy;
    const tc_copy *first = &topology->copies.items[copy], *second = &topology->copies.items[owner];
    for (int i = 0; i < 64; i++)
        if (first->real >> i / 8 & 1 && first->node[i / 8] == second->node[i % 8] && second->real >> i % 8 & 1)
            return true;
    return false;
}

// Samples -1 and `count` are just beyond the ends of the edge.
static tc_status sight_samples(const tc_body *body, const tc_blade_moment *moment, const tc_passed_copy *passed,
                               int64_t count, tc_xyz last_direction, tc_engagement *engagement, tc_error *error) {
    const int64_t spacing = moment->tool->blade.length / count;
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    tc_xyz relative = {0};
    blade_axes axes;
    for (int corner = 0; corner < 8; corner++) {
        lowest = tc_min(lowest, passed->after[corner].e[2]);
        highest = tc_max(highest, passed->after[corner].e[2]);
        relative = tc_xyz_add(relative, tc_xyz_sub(passed->before[corner], passed->after[corner]));
    }
    relative = tc_xyz_scale(relative, 1, 3);
    const tc_xyz direction = push_direction(body, moment, passed->blade_motion, relative, last_direction);
    tc_xyz_split(tc_cut_normal(&passed->map, direction), &axes.normal);
    tc_xyz_split(tc_rotate(&passed->map.edges, direction), &axes.ahead);
    sighting seen = {.copy = passed->copy,
                     .sample = {.span = tc_map_vector(&passed->map, tc_xyz_of(0, 0, spacing)),
                                .advance = tc_map_vector(&passed->map, relative),
                                .direction = tc_rotate(&moment->frame.rotation, direction),
                                .length = spacing,
                                .normal = axes.normal}};
    const tc_xyz cell = tc_cell_of_copy(&body->topology, passed->copy);
    tc_xyz_split(seen.sample.span, &axes.along);
    const bool is_split = body->topology.copies.items[passed->copy].real != TC_ALL_CORNERS;
    // Loaded tissue that recoils a little way from the blade is still against it.
    const bool is_pressing =
        moment->is_loaded && !is_split && tc_xyz_dot(seen.sample.direction, last_direction, TC_UNIT_BITS) > 0;
    tc_partition partition;
    tc_find_breaks(&body->topology, cell, &partition);
    for (seen.index = tc_max(lowest / spacing - 2, -1); seen.index <= tc_min(highest / spacing + 1, count);
         seen.index++) {
        const tc_xyz local = tc_map_position(&passed->map, tc_xyz_of(0, 0, seen.index * spacing + spacing / 2));
        const tc_xyz place = seen.sample.place = tc_xyz_add(tc_cell_origin(cell), local);
        seen.miss = tc_xyz_peak(tc_xyz_sub(place, tc_clamp_to_cell(place, cell, 0)));
        if (seen.miss > REACH) continue;
        seen.sample.is_old = !is_pressing && is_in_old_cut(&body->topology, &partition, is_split, place, &axes);
        TC_APPEND(engagement->sightings, error, seen);
    }
    return TC_OK;
}

static int by_sample(const void *first, const void *second) {
    const sighting *a = first, *b = second;
    if (a->index != b->index) return a->index < b->index ? -1 : 1;
    return a->miss != b->miss ? (int)(a->miss - b->miss) : a->copy - b->copy;
}

tc_status tc_engage(const tc_body *body, const tc_blade_moment *moment, tc_xyz last_direction,
                    tc_engagement *engagement, tc_error *error) {
    const int64_t count = SAMPLES_A_VOXEL * moment->tool->blade.length / body->voxel + 1;
    engagement->is_within = engagement->is_buried[0] = engagement->is_buried[1] = false;
    engagement->samples.count = engagement->sightings.count = 0;
    TC_EACH(const tc_passed_copy, passed, moment->copies) {
        if (passed->is_mapped) TC_TRY(sight_samples(body, moment, passed, count, last_direction, engagement, error));
    }
    TC_SORT(engagement->sightings, by_sample);
    const sighting *sightings = engagement->sightings.items;
    for (int32_t first = 0, end = 0; first < engagement->sightings.count; first = end) {
        const sighting *best = NULL;
        bool is_old = false;
        for (; end < engagement->sightings.count && sightings[end].index == sightings[first].index; end++) {
            is_old |= sightings[end].sample.is_old;
            if (best || tc_shell_winding(&body->shell, sightings[end].sample.place) == 0) continue;
            engagement->is_within |= sightings[end].index >= 0 && sightings[end].index < count;
            if (carries(body, sightings[end].copy, sightings[end].sample.place)) best = &sightings[end];
        }
        if (!best) continue;
        if (best->index < 0 || best->index == count) {
            engagement->is_buried[best->index == count] = true;
            continue;
        }
        TC_APPEND(engagement->samples, error, best->sample);
        engagement->samples.items[engagement->samples.count - 1].is_old = is_old;
    }
    return TC_OK;
}
