// A copy's colour is its cell's parity, plus TC_PARITIES times its rank. The rank is zero unless a cut has left it
// sharing a node with an earlier copy of the same cell. Both come from the topology, and never from the layout.
#include "engine/solvers/colours.h"

#include <assert.h>
#include <string.h>

// A cell has at most one copy for each corner. Spare tiles have the colour NO_COLOUR.
enum { MOST_RANKS = 8, NO_COLOUR = MOST_RANKS * TC_PARITIES };
// Cuts seldom change the number of tiles, which would cost a device its graphs.
enum { TILE_BATCH = 32 };

static_assert((int)TC_COLOUR_LANES == (int)TC_TILE, "a device runs a thread for each lane of a tile");

typedef struct colourer {
    const tc_scene *scene; // NULL while counting.
    const tc_body *body;
    int32_t placed[NO_COLOUR]; // Lanes, from the first of the scene. A body starts each colour on a new tile.
} colourer;

static bool share_a_node(const tc_copy *a, const tc_copy *b) {
    for (int corner = 0; corner < 8; corner++)
        if (a->node[corner] == b->node[corner]) return true;
    return false;
}

static void place(colourer *self, int32_t copy, int colour) {
    const int32_t position = self->placed[colour]++, lane = position % TC_TILE;
    if (!self->scene) return;
    const tc_body *body = self->body;
    tc_colour_tile *tile = &self->scene->colour_tiles[position / TC_TILE];
    tile->body = body->index;
    tile->colour = (int16_t)colour;
    tile->count = (int16_t)(lane + 1);
    tile->voxel[lane] = body->layout.voxel_of_copy.items[copy];
    for (int corner = 0; corner < 8; corner++)
        tile->slot[corner][lane] = body->layout.slot_of_node.items[body->topology.copies.items[copy].node[corner]];
}

static void fill_spare_lanes(tc_colour_tile *tile) {
    for (int lane = tile->count; lane < TC_TILE; lane++) {
        tile->voxel[lane] = tile->voxel[lane - 1];
        for (int corner = 0; corner < 8; corner++) tile->slot[corner][lane] = tile->slot[corner][lane - 1];
    }
}

static void colour_cell(colourer *self, tc_xyz cell) {
    const tc_topology *topology = &self->body->topology;
    const int parity = (int)(cell.e[0] % 2 + cell.e[1] % 2 * 2 + cell.e[2] % 2 * 4);
    const tc_copy *earlier[MOST_RANKS];
    int ranks[MOST_RANKS], count = 0;
    TC_EACH_COPY(copy, topology, cell) {
        const tc_copy *record = &topology->copies.items[copy];
        if (!record->real) continue;
        TC_ASSERT(count < MOST_RANKS);
        unsigned taken = 0;
        for (int i = 0; i < count; i++)
            if (share_a_node(record, earlier[i])) taken |= 1u << ranks[i];
        earlier[count] = record;
        ranks[count] = __builtin_ctz(~taken);
        place(self, copy, ranks[count++] * TC_PARITIES + parity);
    }
}

// In the order of the layout, only so that neighbours in a tile are near in memory.
static void colour_bodies(colourer *self, const tc_sim *sim) {
    for (int32_t i = 0; i < sim->body_count; i++) {
        self->body = sim->bodies[i];
        const int32_t *size = self->body->topology.cells.size;
        const int *order = self->body->layout.order;
        tc_xyz cell;
        for (cell.e[order[2]] = 0; cell.e[order[2]] < size[order[2]]; cell.e[order[2]]++)
            for (cell.e[order[1]] = 0; cell.e[order[1]] < size[order[1]]; cell.e[order[1]]++)
                for (cell.e[order[0]] = 0; cell.e[order[0]] < size[order[0]]; cell.e[order[0]]++)
                    colour_cell(self, cell);
        for (int colour = 0; colour < NO_COLOUR; colour++)
            self->placed[colour] = (self->placed[colour] + TC_TILE - 1) / TC_TILE * TC_TILE;
    }
}

tc_status tc_colour_voxels(tc_sim *sim, tc_error *error) {
    colourer counter = {0}, writer = {.scene = &sim->scene};
    colour_bodies(&counter, sim);
    int32_t tiles = 0, count[TC_DOMAINS];
    for (int colour = 0; colour < NO_COLOUR; colour++) {
        writer.placed[colour] = tiles * TC_TILE;
        tiles += counter.placed[colour] / TC_TILE;
    }
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_COLOURED] = (tiles + TILE_BATCH - 1) / TILE_BATCH * TILE_BATCH;
    count[TC_GUESSES] = count[TC_NODES];
    TC_TRY(tc_sim_resize(sim, count, error));
    colour_bodies(&writer, sim);
    for (int32_t tile = 0; tile < tiles; tile++) fill_spare_lanes(&sim->scene.colour_tiles[tile]);
    while (tiles < count[TC_COLOURED]) sim->scene.colour_tiles[tiles++] = (tc_colour_tile){.colour = NO_COLOUR};
    return TC_OK;
}

int32_t tc_count_colours(const tc_scene *scene) {
    for (int32_t tile = scene->count[TC_COLOURED] - 1; tile >= 0; tile--)
        if (scene->colour_tiles[tile].count > 0) return scene->colour_tiles[tile].colour + 1;
    return 0;
}
