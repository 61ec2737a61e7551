#include "engine/tools/reach.h"

#include "engine/cutting/partition.h"
#include "engine/tissue/places.h"
#include "kernels/nodes.h"

void tc_mark_pinned(const tc_sim *sim, const tc_body *body, const tc_tool_state *pin, bool *marks) {
    const tc_solid region = {pin->pin.solid, pin->pin.half_size, pin->pin.radius};
    const tc_frame frame = tc_frame_of(&(tc_placement){pin->pin.position, pin->pin.rotation});
    for (int32_t node = 0; node < body->topology.nodes.count; node++) {
        const int32_t slot = body->layout.slot_of_node.items[node];
        if (slot == TC_GONE) continue;
        const int32_t holder = sim->scene.holder[slot];
        tc_xyz normal;
        // A node on the region's boundary is inside, whichever way it was rounded.
        marks[node] = (holder == TC_NODE_FREE || sim->tools[holder - 1].kind != TC_TOOL_PIN) &&
                      tc_solid_distance(&region, tc_to_local(&frame, tc_node_position(&sim->scene, slot)), &normal) <=
                          body->voxel / 4096;
    }
}

static bool is_within(tc_xyz position, tc_xyz centre, int64_t radius) {
    const tc_xyz way = tc_xyz_sub(position, centre);
    return tc_xyz_peak(way) <= radius && tc_xyz_length(way) <= radius;
}

// A node that is mostly outside the surface is not tissue, and is held only for the sake of a surface point.
void tc_mark_grasped(const tc_sim *sim, const tc_body *body, const tc_tool_state *forceps, bool *marks) {
    const tc_scene *scene = &sim->scene;
    const tc_topology *topology = &body->topology;
    const tc_xyz centre = forceps->placement.position;
    const int64_t radius = tc_max(forceps->solid.radius, body->voxel * 7 / 8); // Any smaller could fit between nodes.
    for (int32_t node = 0; node < topology->nodes.count; node++) {
        const int32_t slot = body->layout.slot_of_node.items[node];
        marks[node] = slot != TC_GONE && scene->mass[slot] > TC_ONE(TC_MASS_BITS - 1) &&
                      is_within(tc_node_position(scene, slot), centre, radius);
    }
    for (int32_t i = 0; i < topology->points.count; i++) {
        const tc_surface_point *point = &scene->points[body->layout.points.first + i];
        if (point->mass == 0 || !is_within(tc_point_position(scene, point), centre, radius)) continue;
        const int32_t *nodes = topology->copies.items[topology->points.items[i].copy].node;
        for (int corner = 0; corner < 8; corner++) marks[nodes[corner]] |= tc_point_weight(point, corner) > 0;
    }
}

static bool has_marked_corner(const tc_copy *copy, const bool *marks) {
    for (int corner = 0; corner < 8; corner++)
        if (copy->real && marks[copy->node[corner]]) return true;
    return false;
}

// How far `centre` is from a copy's own part of its cell, and the real corner that is nearest.
static int64_t distance_to_copy(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz centre, int *nearest) {
    const int real = body->topology.copies.items[copy].real;
    tc_xyz corners[8];
    tc_copy_corners(sim, body, copy, corners);
    int64_t least = INT64_MAX;
    for (int corner = 0; corner < 8; corner++) {
        const int64_t distance = real >> corner & 1 ? tc_xyz_length(tc_xyz_sub(corners[corner], centre)) : INT64_MAX;
        if (distance >= least) continue;
        least = distance;
        *nearest = corner;
    }
    tc_cell_map map;
    if (!tc_map_cell(corners, &map)) return least;
    const tc_xyz cell = tc_cell_of_copy(&body->topology, copy);
    const tc_xyz place = tc_clamp_to_cell(tc_xyz_add(tc_cell_origin(cell), tc_map_position(&map, centre)), cell, 1);
    if (tc_copy_at(&body->topology, place) != copy) return least;
    return tc_min(least, tc_xyz_length(tc_xyz_sub(tc_copy_position(sim, body, copy, place), centre)));
}

tc_reach tc_find_reach(const tc_sim *sim, const tc_body *body, tc_tool_kind kind, tc_xyz centre, const bool *marks) {
    const tc_topology *topology = &body->topology;
    tc_reach reach = {.topology = topology, .marks = marks};
    int64_t least = INT64_MAX;
    for (int32_t copy = 0; kind == TC_TOOL_FORCEPS && topology->crossings.count > 0 && copy < topology->copies.count;
         copy++) {
        if (!has_marked_corner(&topology->copies.items[copy], marks)) continue;
        int corner = 0;
        const int64_t distance = distance_to_copy(sim, body, copy, centre, &corner);
        if (distance >= least) continue;
        least = distance;
        reach = (tc_reach){topology, marks, true, tc_add_corner(tc_cell_of_copy(topology, copy), corner),
                           tc_piece_of_copy(topology, copy)};
    }
    return reach;
}

// Walks the lattice edges nearest to the straight line.
static bool is_in_view(const tc_reach *reach, const tc_node *node) {
    const tc_xyz whole = tc_xyz_sub(tc_grid_place(&reach->topology->sites, node->site), reach->site);
    tc_xyz site = reach->site, taken = {0};
    for (int64_t steps = tc_abs(whole.e[0]) + tc_abs(whole.e[1]) + tc_abs(whole.e[2]); steps > 0; steps--) {
        int next = 0;
        for (int axis = 1; axis < 3; axis++)
            if ((2 * taken.e[axis] + 1) * tc_abs(whole.e[next]) < (2 * taken.e[next] + 1) * tc_abs(whole.e[axis]))
                next = axis;
        taken.e[next]++;
        site.e[next] -= whole.e[next] < 0;
        if (tc_find_crossing(reach->topology, site, next)) return false;
        site.e[next] += whole.e[next] > 0;
    }
    return node->piece == reach->piece;
}

static bool may_hold_real(const tc_reach *reach, int32_t node) {
    return reach->has_viewpoint ? is_in_view(reach, &reach->topology->nodes.items[node]) : reach->marks[node];
}

// A virtual node is held only along with tissue that it carries.
bool tc_may_hold(const tc_reach *reach, int32_t node) {
    const tc_topology *topology = reach->topology;
    const tc_node *record = &topology->nodes.items[node];
    if (record->piece == TC_GONE || record->is_real) return record->piece != TC_GONE && may_hold_real(reach, node);
    tc_incidence around[TC_MAX_INCIDENCES];
    const int count = tc_copies_around(topology, tc_grid_place(&topology->sites, record->site), around);
    for (int i = 0; i < count; i++) {
        const tc_copy *copy = &topology->copies.items[around[i].copy];
        for (int corner = 0; copy->node[around[i].corner] == node && corner < 8; corner++)
            if (copy->real >> corner & 1 && may_hold_real(reach, copy->node[corner])) return true;
    }
    return false;
}
