// Rows run along the body's longest axis, so that a vector of voxels reads its corners with plain loads. Rows stack
// into sheets, which are what threads share out. Each piece's nodes are together, sheet by sheet, and after each sheet
// comes enough padding that the spare lanes of its last vector never reach another thread's nodes.
#include "engine/tissue/layout.h"

#include <string.h>

#include "kernels/nodes.h"

enum { FILL_FLOOR = (1 << TC_FILL_BITS) / 32, ROW = 0, SHEET = 2 };

typedef struct layout {
    tc_sim *sim;
    const tc_lattice *lattice;
    tc_body *body;
    int order[3];
    int32_t piece_slots[TC_MAX_PIECES]; // How many each takes.
} layout;

static void choose_order(const int32_t size[3], int order[3]) {
    int row = 0;
    for (int axis = 1; axis < 3; axis++)
        if (size[axis] > size[row]) row = axis;
    const int first = row == 0 ? 1 : 0, second = row == 2 ? 1 : 2;
    order[ROW] = row;
    order[SHEET] = size[first] > size[second] ? first : second;
    order[1] = 3 - row - order[SHEET];
}

// Numbers the nodes from the start of their own pieces.
static void assign_slots(layout *self) {
    const tc_lattice *lattice = self->lattice;
    const int32_t sheet_cells = tc_grid_count(&lattice->nodes) / lattice->nodes.size[self->order[SHEET]];
    int32_t sheet_start[TC_MAX_PIECES] = {0};
    for (int32_t i = 0; i < tc_grid_count(&lattice->nodes); i++) {
        const int32_t node = *tc_grid_cell(&lattice->nodes, tc_grid_walk(&lattice->nodes, self->order, i)) - 1;
        if (node >= 0) self->body->slot_of_node[node] = self->piece_slots[lattice->piece_of_node[node]]++;
        if ((i + 1) % sheet_cells != 0) continue;
        for (int32_t piece = 0; piece < lattice->piece_count; piece++) {
            int32_t *used = &self->piece_slots[piece];
            if (*used != sheet_start[piece]) sheet_start[piece] = *used = (*used + 2 * TC_TILE - 2) / TC_TILE * TC_TILE;
        }
    }
}

static int32_t corner_slot(const layout *self, tc_xyz voxel, int corner) {
    return self->body->slot_of_node[tc_lattice_node(self->lattice, voxel, corner)];
}

static void add_voxel(const layout *self, tc_xyz at, int32_t index) {
    tc_scene *scene = &self->sim->scene;
    const int32_t fill = *tc_grid_cell(&self->lattice->fills, at);
    scene->fill[index] = (int32_t)tc_max(fill, FILL_FLOOR);
    for (int corner = 0; corner < 8; corner++) scene->mass[corner_slot(self, at, corner)] += scene->fill[index];
    tc_piece_info *piece = &self->sim->pieces[scene->node_tiles[corner_slot(self, at, 0) / TC_TILE].piece];
    piece->fill += fill;
    piece->dynamic_fill += scene->fill[index];
}

// Returns the number of tiles. With no `tiles` to write, it only counts.
static int32_t tile_voxels(const layout *self, tc_voxel_tile *tiles, int32_t voxel) {
    const tc_grid *fills = &self->lattice->fills;
    int32_t count = 0, in_tile = 0;
    for (int32_t i = 0; i < tc_grid_count(fills); i++) {
        const tc_xyz at = tc_grid_walk(fills, self->order, i);
        if (at.e[self->order[ROW]] == 0 || in_tile == TC_TILE || *tc_grid_cell(fills, at) == 0) in_tile = 0;
        if (*tc_grid_cell(fills, at) == 0) continue;
        count += in_tile++ == 0;
        if (!tiles) continue;
        tc_voxel_tile *tile = &tiles[count - 1];
        if (in_tile == 1) {
            *tile = (tc_voxel_tile){
                .first_voxel = voxel,
                .sheet = (int32_t)at.e[self->order[SHEET]],
                .body = (int16_t)self->body->index,
            };
            for (int axis = 0; axis < 3; axis++) tile->axis_bit[axis] = (uint8_t)(1 << self->order[axis]);
            if (count > 1)
                tile[-1].continues =
                    tile[-1].count == TC_TILE && tile[-1].corner[0] + TC_TILE == corner_slot(self, at, 0);
            for (int corner = 0; corner < 8; corner++) tile->corner[corner] = corner_slot(self, at, corner);
        }
        tile->count++;
        add_voxel(self, at, voxel++);
    }
    return count;
}

// A lever may reach eight times the lattice's diagonal, as far as an element can stretch, within 2^20 units.
static int32_t lever_shift(const layout *self) {
    const int32_t *size = self->lattice->fills.size;
    const int64_t diagonal = tc_xyz_length(tc_xyz_scale(tc_xyz_of(size[0], size[1], size[2]), self->body->voxel, 0));
    return (int32_t)tc_max(tc_bit_length((uint64_t)(8 * diagonal) >> (TC_LENGTH_BITS - TC_POSITION_BITS)) - 20, 0);
}

static void place_pieces(const layout *self) {
    tc_scene *scene = &self->sim->scene;
    const tc_body *body = self->body;
    int32_t tile = body->node_tiles.first;
    for (int32_t piece = body->pieces.first; piece < body->pieces.end; piece++) {
        const int32_t end = tile + self->piece_slots[piece - body->pieces.first] / TC_TILE;
        self->sim->pieces[piece] = (tc_piece_info){.node_tiles = {tile, end}};
        scene->pieces[piece] = (tc_piece){.body = body->index, .lever_shift = lever_shift(self)};
        for (; tile < end; tile++)
            scene->node_tiles[tile] = (tc_node_tile){.piece = piece, .body = (int16_t)body->index};
    }
    for (int32_t node = body->node_count - 1; node >= 0; node--) {
        const int32_t piece = body->pieces.first + self->lattice->piece_of_node[node];
        body->slot_of_node[node] += self->sim->pieces[piece].node_tiles.first * TC_TILE;
        scene->pieces[piece].first_slot = body->slot_of_node[node];
        scene->node_tiles[body->slot_of_node[node] / TC_TILE].count++;
    }
}

static void finish_nodes(const layout *self) {
    tc_scene *scene = &self->sim->scene;
    const tc_range slots = tc_body_range(self->body, TC_NODES);
    for (int32_t slot = slots.first; slot < slots.end; slot++) {
        if (scene->mass[slot] > 0) {
            scene->inverse_mass[slot] =
                (int32_t)tc_divide(TC_ONE(TC_MASS_BITS + TC_INVERSE_MASS_BITS), scene->mass[slot]);
        } else {
            scene->holder[slot] = TC_NODE_PADDING;
            scene->node_tiles[slot / TC_TILE].has_fixed = true;
        }
    }
}

// Each node's mass is split among the points that lean on it, by their weights. All of them can then push at once, with
// no iteration, and never overshoot. `leaning` is zeroed scratch, with an entry for each of the body's slots.
static void place_points(const layout *self, int64_t *leaning) {
    tc_scene *scene = &self->sim->scene;
    tc_surface_point *points = scene->points + self->body->points.first;
    const int32_t first_slot = self->body->node_tiles.first * TC_TILE;
    for (int32_t i = 0; i < self->lattice->point_count; i++) {
        const tc_lattice_point *source = &self->lattice->points[i];
        tc_surface_point *point = &points[i];
        for (int axis = 0; axis < 3; axis++) {
            point->local[axis] = source->local[axis];
            if (source->local[axis] > TC_ONE(TC_LOCAL_BITS - 1)) point->nearest |= (uint16_t)(1 << axis);
        }
        for (int corner = 0; corner < 8; corner++) {
            point->corner[corner] = corner_slot(self, tc_grid_place(&self->lattice->fills, source->voxel), corner);
            leaning[point->corner[corner] - first_slot] += tc_point_weight(point, corner);
        }
        point->piece = scene->node_tiles[point->corner[0] / TC_TILE].piece;
    }
    for (tc_surface_point *point = points; point < points + self->lattice->point_count; point++) {
        tc_i128 mobility = 0;
        for (int corner = 0; corner < 8; corner++)
            mobility += (tc_i128)tc_point_weight(point, corner) * leaning[point->corner[corner] - first_slot] *
                        scene->inverse_mass[point->corner[corner]];
        point->mass =
            (int32_t)tc_divide((tc_i128)1 << (2 * TC_WEIGHT_BITS + TC_MASS_BITS + TC_INVERSE_MASS_BITS), mobility);
        scene->pieces[point->piece].surface_mass += point->mass;
    }
}

static tc_range grow(int32_t *count, int32_t more) {
    *count += more;
    return (tc_range){*count - more, *count};
}

tc_status tc_lay_out(tc_sim *sim, const tc_lattice *lattice, tc_body *body, tc_error *error) {
    layout self = {.sim = sim, .lattice = lattice, .body = body};
    body->voxel_count = lattice->voxel_count;
    body->node_count = lattice->node_count;
    body->slot_of_node = calloc((size_t)lattice->node_count, sizeof *body->slot_of_node);
    if (!body->slot_of_node) return TC_NO_MEMORY(error);
    choose_order(lattice->fills.size, self.order);
    assign_slots(&self);

    int32_t count[TC_DOMAINS], slots = 0;
    memcpy(count, sim->scene.count, sizeof count);
    for (int32_t piece = 0; piece < lattice->piece_count; piece++) slots += self.piece_slots[piece];
    const tc_range voxels = grow(&count[TC_VOXELS], lattice->voxel_count);
    body->voxel_tiles = grow(&count[TC_VOXEL_TILES], tile_voxels(&self, NULL, 0));
    body->node_tiles = grow(&count[TC_NODE_TILES], slots / TC_TILE);
    body->points = grow(&count[TC_POINTS], lattice->point_count);
    body->pieces = grow(&count[TC_PIECES], lattice->piece_count);
    count[TC_BODIES]++;
    int64_t *leaning = calloc((size_t)slots + 1, sizeof *leaning);
    const tc_status status = leaning ? tc_sim_resize(sim, count, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) {
        place_pieces(&self);
        tile_voxels(&self, sim->scene.voxel_tiles + body->voxel_tiles.first, voxels.first);
        finish_nodes(&self);
        place_points(&self, leaning);
    }
    free(leaning);
    return status;
}
