#include "engine/tissue/places.h"

#include "kernels/nodes.h"

void tc_copy_corners(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz corners[8]) {
    const int32_t *nodes = body->topology.copies.items[copy].node;
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = tc_node_position(&sim->scene, body->layout.slot_of_node.items[nodes[corner]]);
}

tc_xyz tc_copy_position(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz rest) {
    const tc_xyz local = tc_xyz_sub(rest, tc_cell_origin(tc_cell_of_copy(&body->topology, copy)));
    tc_xyz corners[8];
    tc_copy_corners(sim, body, copy, corners);
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 4 >> axis; i++) {
            const tc_xyz edge = tc_xyz_sub(corners[2 * i + 1], corners[2 * i]);
            corners[i] = tc_xyz_add(corners[2 * i], tc_xyz_scale(edge, local.e[axis], TC_LATTICE_BITS));
        }
    return corners[0];
}

tc_xyz tc_rest_position(const tc_body *body, tc_xyz rest) {
    return tc_to_world(&body->frame, tc_xyz_scale(rest, body->voxel, TC_LATTICE_BITS));
}

bool tc_map_cell(const tc_xyz corners[8], tc_cell_map *map) {
    *map = (tc_cell_map){0};
    for (int corner = 0; corner < 8; corner++) {
        map->centre = tc_xyz_add(map->centre, corners[corner]);
        for (int axis = 0; axis < 3; axis++)
            map->edges.row[axis] =
                (corner >> axis & 1 ? tc_xyz_add : tc_xyz_sub)(map->edges.row[axis], corners[corner]);
    }
    map->centre = tc_xyz_scale(map->centre, 1, 3);
    int64_t peak = 0;
    for (int axis = 0; axis < 3; axis++) {
        map->edges.row[axis] = tc_xyz_scale(map->edges.row[axis], 1, 2);
        peak = tc_max(peak, tc_xyz_peak(map->edges.row[axis]));
    }
    // With edges of 20 bits, the determinant has 62 at most.
    const int excess = tc_bit_length((uint64_t)peak) - 20;
    tc_xyz edges[3], cofactors[3];
    for (int axis = 0; axis < 3; axis++) edges[axis] = tc_xyz_scale(map->edges.row[axis], 1, excess);
    for (int axis = 0; axis < 3; axis++)
        cofactors[axis] = tc_xyz_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3], 0);
    const int64_t determinant = tc_xyz_dot(edges[0], cofactors[0], 22);
    if (determinant < TC_ONE(22)) return false;
    for (int axis = 0; axis < 3; axis++)
        map->inverse.row[axis] = tc_xyz_ratio(cofactors[axis], TC_ONE(20), determinant);
    map->shift = 20 + 22 + excess - TC_LATTICE_BITS;
    return true;
}

tc_xyz tc_map_vector(const tc_cell_map *map, tc_xyz vector) {
    const tc_xyz *row = map->inverse.row;
    return tc_xyz_of(tc_xyz_dot(row[0], vector, map->shift), tc_xyz_dot(row[1], vector, map->shift),
                     tc_xyz_dot(row[2], vector, map->shift));
}

tc_xyz tc_map_position(const tc_cell_map *map, tc_xyz position) {
    return tc_xyz_add(tc_map_vector(map, tc_xyz_sub(position, map->centre)), tc_xyz_all(TC_VOXEL_SIDE / 2));
}
