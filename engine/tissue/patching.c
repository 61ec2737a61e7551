#include "engine/tissue/patching.h"

#include "engine/tissue/layout.h"

static bool give_slot(const tc_scene *scene, tc_body *body, int32_t node) {
    tc_layout *layout = &body->layout;
    const int32_t piece = body->topology.nodes.items[node].piece;
    int32_t *open = &layout->open_tile.items[piece];
    if (*open < 0 || scene->node_tiles[*open].count == TC_TILE) {
        if (layout->spare_node_tile == layout->node_tiles.end) return false;
        *open = layout->spare_node_tile++;
        scene->node_tiles[*open].piece = layout->pieces.first + piece;
    }
    const int32_t slot = *open * TC_TILE + scene->node_tiles[*open].count++;
    tc_copy_state(TC_NODES, scene, layout->slot_of_node.items[node], scene, slot);
    layout->slot_of_node.items[node] = slot;
    scene->holder[slot] = TC_NODE_FREE;
    return true;
}

static const tc_voxel_tile *tile_holding(const tc_scene *scene, const tc_layout *layout, int32_t voxel) {
    int32_t low = layout->voxel_tiles.first;
    for (int32_t high = layout->voxel_tiles.end; high - low > 1;) {
        const int32_t middle = low + (high - low) / 2;
        *(scene->voxel_tiles[middle].first_voxel <= voxel ? &low : &high) = middle;
    }
    return &scene->voxel_tiles[low];
}

// A copy stays where it is if that is a place of its own in an indexed tile. A row is left with a gap.
static bool give_voxel(const tc_scene *scene, tc_body *body, int32_t copy, int32_t first_new_copy) {
    tc_layout *layout = &body->layout;
    int32_t *voxel = &layout->voxel_of_copy.items[copy], plastic[9];
    const tc_voxel_tile *tile = tile_holding(scene, layout, *voxel);
    tc_read_plastic(scene, layout, copy, plastic);
    if (copy >= first_new_copy || !tile->is_indexed) {
        int32_t *index = &layout->spare_tile.items[tile->sheet];
        tc_voxel_tile *spare = &scene->voxel_tiles[*index];
        if (*index == layout->voxel_tiles.end || spare->sheet != tile->sheet) return false;
        if (copy < first_new_copy) scene->fill[*voxel] = 0;
        *voxel = spare->first_voxel + spare->count++;
        *index += spare->count == TC_TILE;
        tile = spare;
    }
    tc_place_copy(scene, body, copy, tile, plastic);
    return true;
}

static void weigh_nodes(const tc_scene *scene, const tc_body *body, int32_t site) {
    const tc_copy *copies = body->topology.copies.items;
    tc_incidence around[TC_MAX_INCIDENCES];
    const int count = tc_copies_around(&body->topology, tc_grid_place(&body->topology.sites, site), around);
    for (int i = 0; i < count; i++) {
        const int32_t node = copies[around[i].copy].node[around[i].corner];
        int32_t mass = 0;
        for (int j = 0; j < count; j++)
            if (copies[around[j].copy].node[around[j].corner] == node) mass += tc_dynamic_fill(&copies[around[j].copy]);
        tc_set_node_mass(scene, body->layout.slot_of_node.items[node], mass);
    }
}

static bool fits(const tc_scene *scene, tc_body *body, const tc_changes *changes) {
    const tc_topology *topology = &body->topology;
    if (topology->points.count > body->layout.points.end - body->layout.points.first) return false;
    for (int32_t node = changes->first_new_node; node < topology->nodes.count; node++)
        if (!give_slot(scene, body, node)) return false;
    TC_EACH(const int32_t, cell, changes->cells) {
        TC_EACH_COPY(copy, topology, tc_grid_place(&topology->cells, *cell)) {
            if (topology->copies.items[copy].real && !give_voxel(scene, body, copy, changes->first_new_copy))
                return false;
        }
    }
    return true;
}

tc_status tc_patch_layout(tc_sim *sim, tc_body *body, const tc_changes *changes, tc_error *error) {
    if (!fits(&sim->scene, body, changes)) return tc_lay_out(sim, body->index, error);
    TC_EACH(const int32_t, site, changes->sites) weigh_nodes(&sim->scene, body, *site);
    int64_t *leaning = calloc((size_t)body->topology.nodes.count, sizeof *leaning);
    if (!leaning) return TC_NO_MEMORY(error);
    tc_place_points(&sim->scene, body, changes->box, leaning);
    free(leaning);
    sim->changed = TC_STRUCTURE | TC_STATE;
    body->hashes_are_current = false;
    return TC_OK;
}
