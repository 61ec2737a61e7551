// Rows run along the body's longest axis, so that a vector of voxels reads its corners with plain loads. Rows stack
// into sheets, which are what threads share out. Each piece's nodes are together, sheet by sheet, and after each sheet
// comes enough padding that the spare lanes of its last vector never reach another thread's nodes.
// Voxels that make no long row share indexed tiles. A body that has been cut gets spare room for further cuts.
#include "engine/tissue/tiling.h"

#include <string.h>

// An indexed voxel costs about twice what a lane of a row does, so a vector of eight is worth half filling.
enum { VECTOR = 8, SHORTEST_ROW = 4 };

typedef struct tiler {
    const tc_body *body;
    const tc_topology *topology;
    tc_tiling *result;
    tc_layout *layout;
    int32_t *next_in_row; // For each node: the next plus one.
    bool *is_follower;
    int32_t *buckets; // For each piece and sheet of nodes: a count, and then the next slot.
    bool has_rows[TC_MAX_PIECES];
    int32_t node_sheets, spare_nodes;
    tc_indices row, loose;
} tiler;

static void choose_order(const int32_t size[3], int order[3]) {
    int row = 0;
    for (int axis = 1; axis < 3; axis++)
        if (size[axis] > size[row]) row = axis;
    const int first = row == 0 ? 1 : 0, second = row == 2 ? 1 : 2;
    order[TC_ROW] = row;
    order[TC_SHEET] = size[first] > size[second] ? first : second;
    order[TC_ACROSS] = 3 - row - order[TC_SHEET];
}

static void link_rows(const tiler *self) {
    const int row_bit = 1 << self->layout->order[TC_ROW];
    TC_EACH(const tc_copy, copy, self->topology->copies) {
        for (int corner = 0; copy->real && corner < 8; corner++) {
            const int32_t node = copy->node[corner], next = copy->node[corner | row_bit];
            if (node == next || self->next_in_row[node] || self->is_follower[next]) continue;
            self->next_in_row[node] = next + 1;
            self->is_follower[next] = true;
        }
    }
}

// For the first node of a row.
static int32_t *bucket_of(const tiler *self, int32_t node) {
    const tc_node *record = &self->topology->nodes.items[node];
    if (record->piece == TC_GONE || self->is_follower[node]) return NULL;
    const int64_t sheet = tc_grid_place(&self->topology->sites, record->site).e[self->layout->order[TC_SHEET]];
    return &self->buckets[record->piece * self->node_sheets + sheet];
}

static tc_status add_node_tiles(const tiler *self, int32_t piece, int32_t nodes, int32_t padding, tc_error *error) {
    for (int32_t placed = 0; placed < nodes + padding; placed += TC_TILE) {
        const int64_t count = tc_clamp(nodes - placed, 0, TC_TILE);
        TC_APPEND(self->result->node_tiles, error,
                  (tc_node_tile){self->layout->pieces.first + piece, (int16_t)self->body->index, (uint8_t)count, true});
    }
    return TC_OK;
}

// A piece with no long row has only indexed tiles, and so needs no padding.
static tc_status reserve_slots(const tiler *self, int32_t piece, tc_error *error) {
    int32_t *buckets = self->buckets + piece * self->node_sheets, waiting = 0;
    for (int32_t sheet = 0; sheet < self->node_sheets; sheet++) {
        const int32_t nodes = buckets[sheet];
        buckets[sheet] = (self->layout->node_tiles.first + self->result->node_tiles.count) * TC_TILE + waiting;
        if (self->has_rows[piece] && nodes > 0)
            TC_TRY(add_node_tiles(self, piece, nodes, TC_TILE - 1, error));
        else
            waiting += nodes;
    }
    return add_node_tiles(self, piece, waiting, 0, error);
}

static tc_status assign_slots(tiler *self, tc_error *error) {
    const tc_topology *topology = self->topology;
    link_rows(self);
    for (int32_t first = 0; first < topology->nodes.count; first++) {
        int32_t *bucket = bucket_of(self, first), length = 0;
        if (!bucket) continue;
        for (int32_t node = first; node >= 0; node = self->next_in_row[node] - 1) length++;
        *bucket += length;
        self->has_rows[topology->nodes.items[first].piece] |= length > SHORTEST_ROW;
    }
    for (int32_t piece = 0; piece < topology->pieces.count; piece++) {
        TC_TRY(reserve_slots(self, piece, error));
        TC_APPEND(self->layout->open_tile, error, -1);
    }
    for (int32_t first = 0; first < topology->nodes.count; first++) {
        int32_t *bucket = bucket_of(self, first);
        for (int32_t node = first; bucket && node >= 0; node = self->next_in_row[node] - 1)
            self->layout->slot_of_node.items[node] = (*bucket)++;
    }
    self->layout->spare_node_tile = self->layout->node_tiles.first + self->result->node_tiles.count;
    return add_node_tiles(self, 0, 0, self->spare_nodes, error);
}

static int32_t slot_at(const tiler *self, int32_t copy, int corner) {
    return self->layout->slot_of_node.items[self->topology->copies.items[copy].node[corner]];
}

// The copy in `cell` that carries on the row of `last`, or -1.
static int32_t find_follower(const tiler *self, int32_t last, tc_xyz cell) {
    TC_EACH_COPY(copy, self->topology, cell) {
        bool follows = self->topology->copies.items[copy].real && self->layout->voxel_of_copy.items[copy] == TC_GONE;
        for (int corner = 0; follows && corner < 8; corner++)
            follows = slot_at(self, copy, corner) == slot_at(self, last, corner) + 1;
        if (follows) return copy;
    }
    return -1;
}

// Tiles for a list of copies, and then as many empty ones as `room` voxels need.
static tc_status add_voxel_tiles(const tiler *self, const tc_indices *copies, int32_t sheet, bool is_indexed,
                                 int32_t room, tc_error *error) {
    tc_layout *layout = self->layout;
    for (int32_t first = 0; first < copies->count + room; first += TC_TILE) {
        tc_voxel_tile tile = {.first_voxel = layout->voxels.end,
                              .sheet = sheet,
                              .body = (int16_t)self->body->index,
                              .count = (uint8_t)tc_clamp(copies->count - first, 0, TC_TILE),
                              .continues = first + TC_TILE < copies->count,
                              .is_indexed = is_indexed};
        for (int axis = 0; axis < 3; axis++) tile.axis_bit[axis] = (uint8_t)(1 << layout->order[axis]);
        for (int corner = 0; corner < 8; corner++)
            tile.corner[corner] =
                is_indexed ? layout->links.end + corner * TC_TILE : slot_at(self, copies->items[first], corner);
        for (int lane = 0; lane < tile.count; lane++)
            layout->voxel_of_copy.items[copies->items[first + lane]] = tile.first_voxel + lane;
        layout->voxels.end += is_indexed ? TC_TILE : tile.count;
        layout->links.end += is_indexed ? 8 * TC_TILE : 0;
        TC_APPEND(self->result->voxel_tiles, error, tile);
    }
    return TC_OK;
}

static tc_status tile_row(tiler *self, int32_t first, tc_xyz cell, tc_error *error) {
    const int32_t sheet = (int32_t)cell.e[self->layout->order[TC_SHEET]];
    self->row.count = 0;
    for (int32_t copy = first; copy >= 0; copy = find_follower(self, copy, cell)) {
        TC_APPEND(self->row, error, copy);
        self->layout->voxel_of_copy.items[copy] = 0;
        cell.e[self->layout->order[TC_ROW]]++;
    }
    const int32_t length = self->row.count, tail = length % VECTOR < SHORTEST_ROW ? length % VECTOR : 0;
    self->row.count = self->has_rows[tc_piece_of_copy(self->topology, first)] ? length - tail : 0;
    for (int32_t i = self->row.count; i < length; i++) TC_APPEND(self->loose, error, self->row.items[i]);
    return add_voxel_tiles(self, &self->row, sheet, false, 0, error);
}

static tc_status tile_sheet(tiler *self, int32_t sheet, tc_error *error) {
    const tc_topology *topology = self->topology;
    const int *order = self->layout->order;
    const int32_t length = topology->cells.size[order[TC_ROW]], width = topology->cells.size[order[TC_ACROSS]];
    int32_t added = 0;
    self->loose.count = 0;
    tc_xyz cell;
    cell.e[order[TC_SHEET]] = sheet;
    for (cell.e[order[TC_ACROSS]] = 0; cell.e[order[TC_ACROSS]] < width; cell.e[order[TC_ACROSS]]++)
        for (cell.e[order[TC_ROW]] = 0; cell.e[order[TC_ROW]] < length; cell.e[order[TC_ROW]]++)
            TC_EACH_COPY(copy, topology, cell) {
                added += copy >= topology->uncut_copies;
                if (topology->copies.items[copy].real && self->layout->voxel_of_copy.items[copy] == TC_GONE)
                    TC_TRY(tile_row(self, copy, cell, error));
            }
    const int32_t first_tile = self->layout->voxel_tiles.first + self->result->voxel_tiles.count;
    TC_APPEND(self->layout->spare_tile, error, first_tile + self->loose.count / TC_TILE);
    const int32_t room = self->spare_nodes > 0 ? 4 * (length + width) + (int32_t)tc_min(2 * added, length * width) : 0;
    return add_voxel_tiles(self, &self->loose, sheet, true, room, error);
}

static tc_status list_as_gone(tc_indices *list, int32_t count, tc_error *error) {
    TC_TRY(TC_RESERVE(*list, count, error));
    while (list->count < count) list->items[list->count++] = TC_GONE;
    return TC_OK;
}

static tc_range take(int32_t *count, int32_t more) {
    *count += more;
    return (tc_range){*count - more, *count};
}

static tc_status tile(tiler *self, int32_t count[TC_DOMAINS], tc_error *error) {
    const tc_topology *topology = self->topology;
    tc_layout *layout = self->layout;
    TC_TRY(list_as_gone(&layout->slot_of_node, topology->nodes.count, error));
    TC_TRY(list_as_gone(&layout->voxel_of_copy, topology->copies.count, error));
    layout->pieces = take(&count[TC_PIECES], topology->pieces.count);
    layout->points = take(&count[TC_POINTS], topology->points.count + self->spare_nodes);
    layout->node_tiles = take(&count[TC_NODE_TILES], 0);
    layout->voxel_tiles = take(&count[TC_VOXEL_TILES], 0);
    layout->voxels = take(&count[TC_VOXELS], 0);
    layout->links = take(&count[TC_LINKS], 0);
    TC_TRY(assign_slots(self, error));
    for (int32_t sheet = 0; sheet < self->node_sheets - 1; sheet++) TC_TRY(tile_sheet(self, sheet, error));
    layout->node_tiles = take(&count[TC_NODE_TILES], self->result->node_tiles.count);
    layout->voxel_tiles = take(&count[TC_VOXEL_TILES], self->result->voxel_tiles.count);
    layout->grains = take(&count[TC_GRAINS], self->body->grains ? layout->voxels.end - layout->voxels.first : 0);
    count[TC_VOXELS] = layout->voxels.end;
    count[TC_LINKS] = layout->links.end;
    return TC_OK;
}

tc_status tc_tile_body(const tc_body *body, int32_t count[TC_DOMAINS], tc_tiling *tiling, tc_error *error) {
    const tc_topology *topology = &body->topology;
    const int32_t *size = topology->sites.size;
    *tiling = (tc_tiling){0};
    choose_order(size, tiling->layout.order);
    tiler self = {.body = body, .topology = topology, .result = tiling, .layout = &tiling->layout};
    self.node_sheets = size[tiling->layout.order[TC_SHEET]];
    // Enough for a cut right across it.
    if (topology->crossings.count > 0) self.spare_nodes = 2 * size[tiling->layout.order[TC_ROW]] * self.node_sheets;
    self.next_in_row = calloc((size_t)topology->nodes.count, sizeof *self.next_in_row);
    self.is_follower = calloc((size_t)topology->nodes.count, sizeof *self.is_follower);
    self.buckets = calloc((size_t)topology->pieces.count * (size_t)self.node_sheets, sizeof *self.buckets);
    const tc_status status =
        self.next_in_row && self.is_follower && self.buckets ? tile(&self, count, error) : TC_NO_MEMORY(error);
    free(self.next_in_row);
    free(self.is_follower);
    free(self.buckets);
    free(self.row.items);
    free(self.loose.items);
    return status;
}

void tc_tiling_free(tc_tiling *tiling) {
    tc_layout_free(&tiling->layout);
    free(tiling->voxel_tiles.items);
    free(tiling->node_tiles.items);
}
