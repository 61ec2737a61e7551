#include "engine/cutting/breaks.h"

#include "engine/cutting/partition.h"

enum {
    FINISHING_EDGES = 3,
    THINNEST_SLICE = TC_VOXEL_SIDE / 4,
    // Components of a normal: the least that its largest can be, and the cosine of a slope of a quarter.
    LARGEST_COMPONENT = (1 << TC_NORMAL_BITS) * 55 / 100,
    NEARLY_SQUARE = (1 << TC_NORMAL_BITS) * 97 / 100
};

tc_status tc_break_edge(tc_topology *topology, tc_xyz site, int axis, int64_t along, tc_xyz normal, tc_error *error) {
    tc_crossing crossing = {
        tc_edge_of(topology, site, axis), (uint16_t)tc_clamp(along, TC_INSET, TC_VOXEL_SIDE - TC_INSET), {0}};
    const bool has_normal = tc_xyz_split(normal, &normal) > 0;
    for (int i = 0; has_normal && i < 3; i++)
        crossing.normal[i] = (int16_t)tc_shift(normal.e[i], TC_UNIT_BITS - TC_NORMAL_BITS);
    TC_TRY(TC_RESERVE(topology->crossings, 1, error));
    TC_TRY(tc_map_set(&topology->crossing_of_edge, (uint64_t)crossing.edge, topology->crossings.count, error));
    topology->crossings.items[topology->crossings.count++] = crossing;
    return TC_OK;
}

bool tc_find_tissue_beside(const tc_body *body, tc_xyz site, int axis, int64_t along, tc_xyz *cell) {
    tc_xyz place = tc_cell_origin(site);
    place.e[axis] += along;
    for (int side = 0; side < 4; side++) {
        *cell = tc_sub_corner(site, tc_edge_corner(axis, side));
        if (tc_first_copy(&body->topology, *cell) >= 0 &&
            tc_shell_winding(&body->shell, tc_clamp_to_cell(place, *cell, TC_INSET)) != 0)
            return true;
    }
    return false;
}

// Across one face beside a crossing, if the cut ends on that face. `lower` is its lowest site.
static tc_status cross_face(tc_body *body, tc_crossing from, tc_xyz lower, const int axes[2], tc_error *error) {
    tc_topology *topology = &body->topology;
    const tc_xyz normal = tc_crossing_normal(&from), place = tc_crossing_place(topology, &from);
    tc_xyz sites[4], cell;
    int broken = 0;
    for (int i = 0; i < 4; i++) {
        sites[i] = tc_add_corner(lower, (i & 1) << axes[1 - i / 2]);
        broken += tc_find_crossing(topology, sites[i], axes[i / 2]) != NULL;
    }
    for (int i = 0; broken == 1 && i < 4; i++) {
        const int axis = axes[i / 2];
        const int64_t start = tc_xyz_dot(normal, tc_xyz_sub(tc_cell_origin(sites[i]), place), 0),
                      end = start + normal.e[axis] * TC_VOXEL_SIDE;
        if ((start < 0) == (end < 0) || tc_find_crossing(topology, sites[i], axis)) continue;
        const int64_t along = tc_mul_div(tc_abs(start), TC_VOXEL_SIDE, tc_abs(end - start));
        if (!tc_edge_exists(topology, sites[i], axis) || tc_find_tissue_beside(body, sites[i], axis, along, &cell))
            break;
        return tc_break_edge(topology, sites[i], axis, along, normal, error);
    }
    return TC_OK;
}

static tc_status carry_on(tc_body *body, int32_t index, tc_error *error) {
    const tc_crossing from = body->topology.crossings.items[index];
    const tc_xyz site = tc_grid_place(&body->topology.sites, from.edge / 3);
    for (int face = 0; face < 4; face++) {
        const int axes[2] = {from.edge % 3, (from.edge % 3 + 1 + face / 2) % 3};
        TC_TRY(cross_face(body, from, tc_sub_corner(site, (face & 1) << axes[1]), axes, error));
    }
    return TC_OK;
}

tc_status tc_finish_cut(tc_body *body, const tc_indices *fronts, tc_error *error) {
    int32_t next = body->topology.crossings.count;
    TC_EACH(const int32_t, index, *fronts) TC_TRY(carry_on(body, *index, error));
    for (int round = 1; round < FINISHING_EDGES; round++)
        for (const int32_t end = body->topology.crossings.count; next < end; next++)
            TC_TRY(carry_on(body, next, error));
    return TC_OK;
}

static bool is_sliver(const tc_topology *topology, tc_xyz site, int axis) {
    int64_t thickness = 0, squareness = INT64_MAX, needed = LARGEST_COMPONENT;
    for (int is_below = 0; is_below < 2; is_below++) {
        const tc_xyz start = tc_sub_corner(site, is_below << axis);
        const tc_crossing *crossing = tc_find_crossing(topology, start, axis);
        if (crossing) {
            thickness += is_below ? TC_VOXEL_SIDE - crossing->along : crossing->along;
            squareness = tc_min(squareness, tc_abs(crossing->normal[axis]));
        } else if (tc_edge_exists(topology, start, axis)) {
            return false;
        } else {
            needed = NEARLY_SQUARE;
        }
    }
    return thickness < THINNEST_SLICE && squareness >= needed;
}

static tc_status free_site(tc_topology *topology, tc_xyz site, tc_error *error) {
    for (int i = 0; i < 6; i++) {
        const tc_xyz start = tc_sub_corner(site, (i & 1) << i / 2);
        if (tc_edge_exists(topology, start, i / 2) && !tc_find_crossing(topology, start, i / 2))
            TC_TRY(tc_break_edge(topology, start, i / 2, TC_VOXEL_SIDE / 2, tc_xyz_all(0), error));
    }
    return TC_OK;
}

tc_status tc_shed_slivers(tc_topology *topology, int32_t first, tc_error *error) {
    for (const int32_t end = topology->crossings.count; first < end; first++) {
        const int32_t edge = topology->crossings.items[first].edge;
        for (int is_upper = 0; is_upper < 2; is_upper++) {
            const tc_xyz site = tc_add_corner(tc_grid_place(&topology->sites, edge / 3), is_upper << edge % 3);
            if (is_sliver(topology, site, edge % 3)) TC_TRY(free_site(topology, site, error));
        }
    }
    return TC_OK;
}
