#include "engine/surfaces/walls.h"

#include "engine/cutting/partition.h"

typedef struct builder {
    const tc_topology *topology;
    tc_body_surface *surface;
    tc_walls *walls;
    tc_map vertex_of_key;
    tc_partition partition;
    bool is_empty;
} builder;

// The point of the edge, face or cell that spans `axes` from `corner` has a vertex for each set of joined corners.
static uint64_t vertex_key(const tc_partition *partition, int corner, int axes) {
    const int lowest = __builtin_ctz(tc_joined_corners(partition, corner, axes));
    uint64_t key = (uint64_t)axes << 3 | (uint64_t)(lowest & axes);
    for (int axis = 0; axis < 3; axis++)
        key = key << 16 | (uint64_t)(partition->cell.e[axis] + 1 + ((corner & ~axes) >> axis & 1));
    return key;
}

static tc_status find_vertex(builder *self, uint64_t key, tc_xyz place, int32_t copy, int32_t *vertex,
                             tc_error *error) {
    *vertex = tc_map_find(&self->vertex_of_key, key);
    if (*vertex >= 0) {
        if (!self->is_empty) self->surface->vertices.items[*vertex].copy = copy;
        return TC_OK;
    }
    *vertex = self->surface->vertices.count;
    TC_APPEND(self->surface->vertices, error, tc_vertex_at(place, copy));
    return tc_map_set(&self->vertex_of_key, key, *vertex, error);
}

// The two triangles in the present cell that part `corner` from its edge along `axis`.
static tc_status add_walls(builder *self, int corner, int axis, tc_error *error) {
    const tc_partition *partition = &self->partition;
    const tc_xyz cell = partition->cell;
    tc_wall wall = {.copy = tc_copy_for_corner(self->topology, cell, corner),
                    .cell = {(int16_t)cell.e[0], (int16_t)cell.e[1], (int16_t)cell.e[2]}};
    for (int turn = 1; turn <= 2; turn++) {
        const int second = (axis + turn) % 3, spans[3] = {1 << axis, 1 << axis | 1 << second, 7};
        tc_xyz points[4];
        const int hand = tc_corner_tetrahedron(partition, corner, axis, second, points);
        for (int i = 0; i < 3; i++)
            TC_TRY(find_vertex(self, vertex_key(partition, corner, spans[i]), points[1 + i], wall.copy,
                               &wall.vertex[hand > 0 ? i : 2 - i], error));
        TC_APPEND(*self->walls, error, wall);
    }
    return TC_OK;
}

// Each cell is done once, for the first of its crossings.
static tc_status add_cell(builder *self, const tc_shell *shell, tc_xyz cell, const tc_crossing *crossing,
                          tc_error *error) {
    const int32_t *triangles;
    if (tc_shell_triangles(shell, cell, &triangles) == 0 && tc_grid_value(&shell->windings, cell) == 0) return TC_OK;
    tc_partition *partition = &self->partition;
    tc_find_breaks(self->topology, cell, partition);
    for (int i = 0; i < 24; i++)
        if (partition->crossings[i / 8][i % 8] && partition->crossings[i / 8][i % 8] < crossing) return TC_OK;
    tc_shape_partition(partition);
    self->is_empty = tc_first_copy(self->topology, cell) < 0;
    for (int i = 0; i < 24; i++)
        if (partition->crossings[i / 8][i % 8]) TC_TRY(add_walls(self, i % 8, i / 8, error));
    return TC_OK;
}

tc_status tc_build_walls(const tc_body *body, tc_body_surface *surface, tc_walls *walls, tc_error *error) {
    builder self = {.topology = &body->topology, .surface = surface, .walls = walls};
    tc_status status = TC_OK;
    TC_EACH(const tc_crossing, crossing, body->topology.crossings) {
        const tc_xyz site = tc_grid_place(&body->topology.sites, crossing->edge / 3);
        for (int side = 0; side < 4 && status == TC_OK; side++)
            status = add_cell(&self, &body->shell, tc_sub_corner(site, tc_edge_corner(crossing->edge % 3, side)),
                              crossing, error);
    }
    tc_map_free(&self.vertex_of_key);
    return status;
}
