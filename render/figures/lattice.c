// The debug layers that show how a body is simulated.
#include "engine/tissue/places.h"
#include "kernels/nodes.h"
#include "render/figures/tissue.h"

static tc_float3 node_position(const tc_subject *subject, int32_t node) {
    return tc_metres(tc_node_position(&subject->sim->scene, subject->body->layout.slot_of_node.items[node]));
}

// Whether a copy in the next cell shares all four nodes of that side.
static bool is_inner_side(const tc_topology *topology, const tc_copy *copy, int axis, const int corners[4]) {
    tc_xyz cell = tc_grid_place(&topology->cells, copy->cell);
    cell.e[axis] += corners[0] >> axis & 1 ? 1 : -1;
    TC_EACH_COPY(other, topology, cell) {
        const tc_copy *beyond = &topology->copies.items[other];
        bool is_shared = beyond->real;
        for (int i = 0; i < 4; i++) is_shared &= beyond->node[corners[i] ^ 1 << axis] == copy->node[corners[i]];
        if (is_shared) return true;
    }
    return false;
}

// In place of the surface, the sides are solid, since a wire frame with nothing to hide its back cannot be read.
static tc_status add_side(tc_stage *stage, const tc_subject *subject, int32_t index, const int corners[4],
                          tc_error *error) {
    const tc_copy *copy = &subject->body->topology.copies.items[index];
    const tc_float3 colour = tc_piece_colour(subject->body, tc_piece_id_of_copy(subject->body, index));
    const bool is_solid = !subject->view->surface, has_field = subject->field.of_node;
    const bool is_dark = is_solid || subject->view->colour != TC_COLOUR_TISSUE;
    const tc_line edge = {.colour = is_dark ? colour * 0.12F : colour, .width = 1, .opacity = 0.8F};
    tc_float3 places[4];
    for (int i = 0; i < 4; i++) places[i] = node_position(subject, copy->node[corners[i]]);
    for (int i = 0; i < 4; i++) TC_TRY(tc_add_line(stage, edge, places[i], places[(i + 1) % 4], error));
    if (!is_solid) return TC_OK;
    const int32_t first = stage->vertices.count;
    const tc_float3 normal = tc_direction(tc_cross(places[2] - places[0], places[3] - places[1]));
    for (int i = 0; i < 4; i++) {
        float value = has_field ? subject->field.of_node[copy->node[corners[i]]] : 0;
        if (subject->view->colour == TC_COLOUR_FILL) value = tc_float_of(copy->fill, TC_FILL_BITS);
        TC_APPEND(stage->vertices, error, (tc_vertex){.position = places[i], .normal = normal, .value = value});
    }
    const tc_face face = {.colour = colour, .finish = has_field ? TC_FINISH_FIELD : TC_FINISH_PLAIN};
    return tc_add_quad(stage, face, first, first + 1, first + 2, first + 3, error);
}

static tc_status add_voxels(tc_stage *stage, const tc_subject *subject, tc_error *error) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const tc_topology *topology = &subject->body->topology;
    for (int32_t i = 0; i < topology->copies.count; i++)
        for (int side = 0; side < 6 && topology->copies.items[i].real; side++)
            if (!is_inner_side(topology, &topology->copies.items[i], side / 2, sides[side]))
                TC_TRY(add_side(stage, subject, i, sides[side], error));
    return TC_OK;
}

static tc_status add_nodes(tc_stage *stage, const tc_subject *subject, tc_error *error) {
    const tc_topology *topology = &subject->body->topology;
    const tc_float3 free_colour = tc_colour(subject->view->background == TC_BACKGROUND_DARK ? 0xF2F5F7 : 0x26323A);
    const tc_float3 virtual_colour = tc_colour(0xFF6AD5), held_colour = tc_colour(0x37E0E8);
    for (int32_t i = 0; i < topology->nodes.count; i++) {
        if (topology->nodes.items[i].piece == TC_GONE) continue;
        const bool is_held = subject->sim->scene.holder[subject->body->layout.slot_of_node.items[i]] > TC_NODE_FREE;
        const bool is_real = topology->nodes.items[i].is_real;
        const tc_line dot = {.colour = is_held   ? held_colour
                                       : is_real ? free_colour
                                                 : virtual_colour,
                             .width = is_held || !is_real ? 4.5F : 3.2F,
                             .opacity = 1};
        TC_TRY(tc_add_line(stage, dot, node_position(subject, i), node_position(subject, i), error));
    }
    return TC_OK;
}

// A copy of which the node at `site` is a real corner, in a cell that has the edge from `lower` along `axis`; or -1.
static int32_t find_owner(const tc_topology *topology, tc_xyz lower, int axis, int end) {
    for (int corner = 0; corner < 8; corner++) {
        if (corner >> axis & 1) continue;
        const int32_t copy =
            tc_copy_owning(topology, tc_xyz_sub(lower, tc_corner_offset(corner)), corner | end << axis);
        if (copy >= 0) return copy;
    }
    return -1;
}

// Each is two stubs, from its ends to the cut, which part as the cut opens.
static tc_status add_broken_edges(tc_stage *stage, const tc_subject *subject, tc_error *error) {
    const tc_topology *topology = &subject->body->topology;
    const tc_line stub = {.colour = tc_colour(0xFFE14D), .width = 1.8F, .opacity = 1, .hidden_opacity = 0.3F};
    TC_EACH(const tc_crossing, crossing, topology->crossings) {
        const int axis = crossing->edge % 3;
        const tc_xyz lower = tc_grid_place(&topology->sites, crossing->edge / 3);
        for (int end = 0; end < 2; end++) {
            const int32_t copy = find_owner(topology, lower, axis, end);
            if (copy < 0) continue;
            const tc_xyz site = tc_xyz_scale(tc_xyz_add(lower, tc_corner_offset(end << axis)), TC_VOXEL_SIDE, 0);
            const tc_xyz from = tc_copy_position(subject->sim, subject->body, copy, site);
            const tc_xyz to =
                tc_copy_position(subject->sim, subject->body, copy, tc_crossing_place(topology, crossing));
            TC_TRY(tc_add_line(stage, stub, tc_metres(from), tc_metres(to), error));
        }
    }
    return TC_OK;
}

tc_status tc_stage_lattice(tc_stage *stage, const tc_subject *subject, tc_error *error) {
    if (subject->view->layers & TC_SHOW_LATTICE) TC_TRY(add_voxels(stage, subject, error));
    if (subject->view->layers & TC_SHOW_NODES) TC_TRY(add_nodes(stage, subject, error));
    if (subject->view->layers & TC_SHOW_BROKEN_EDGES) TC_TRY(add_broken_edges(stage, subject, error));
    return TC_OK;
}
