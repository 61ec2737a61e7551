#include "engine/tissue/layout.h"

#include <string.h>

#include "engine/tissue/placing.h"
#include "engine/tissue/tiling.h"
#include "engine/tools/claims.h"

void tc_layout_free(tc_layout *layout) {
    free(layout->slot_of_node.items);
    free(layout->voxel_of_copy.items);
    free(layout->spare_tile.items);
    free(layout->open_tile.items);
    *layout = (tc_layout){0};
}

// A lever may reach eight times the lattice's diagonal, as far as an element can stretch, within 2^20 units.
static int32_t lever_shift(const tc_body *body) {
    const int32_t *size = body->topology.cells.size;
    const int64_t diagonal = tc_xyz_length(tc_xyz_scale(tc_xyz_of(size[0], size[1], size[2]), body->voxel, 0));
    return (int32_t)tc_max(tc_bit_length((uint64_t)(8 * diagonal) >> (TC_LENGTH_BITS - TC_POSITION_BITS)) - 20, 0);
}

// `scratch` has room for an index for each of its voxels.
static void write_voxels(const tc_scene *scene, const tc_body *body, const tc_scene *old_scene, const tc_layout *old,
                         int32_t *scratch) {
    const tc_layout *layout = &body->layout;
    for (int32_t index = layout->voxel_tiles.first; index < layout->voxel_tiles.end; index++) {
        const tc_voxel_tile *tile = &scene->voxel_tiles[index];
        for (int lane = 0; lane < tile->count; lane++) scratch[tile->first_voxel + lane - layout->voxels.first] = index;
    }
    // The spare lanes of an indexed tile are read too.
    for (int32_t link = layout->links.first; link < layout->links.end; link++)
        scene->links[link] = layout->node_tiles.first * TC_TILE;
    for (int32_t copy = 0; copy < body->topology.copies.count; copy++) {
        const int32_t voxel = layout->voxel_of_copy.items[copy];
        if (voxel == TC_GONE) continue;
        int32_t plastic[9];
        tc_read_plastic(old_scene, old, copy, plastic);
        tc_place_copy(scene, body, copy, &scene->voxel_tiles[scratch[voxel - layout->voxels.first]], plastic);
        for (int corner = 0; corner < 8; corner++)
            scene->mass[layout->slot_of_node.items[body->topology.copies.items[copy].node[corner]]] +=
                scene->fill[voxel];
    }
}

static void write_nodes(const tc_scene *scene, const tc_body *body, const tc_scene *old_scene, const tc_layout *old) {
    const tc_layout *layout = &body->layout;
    const int32_t *slots = layout->slot_of_node.items, shift = lever_shift(body);
    for (int32_t slot = layout->node_tiles.first * TC_TILE; slot < layout->node_tiles.end * TC_TILE; slot++)
        tc_set_node_mass(scene, slot, scene->mass[slot]);
    for (int32_t node = body->topology.nodes.count - 1; node >= 0; node--) {
        if (slots[node] == TC_GONE) continue;
        scene->pieces[layout->pieces.first + body->topology.nodes.items[node].piece] =
            (tc_piece){.body = body->index, .first_slot = slots[node], .lever_shift = shift};
    }
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const tc_array_info *info = &tc_arrays[array];
        for (int component = 0; info->domain == TC_NODES && info->role == TC_STATE && component < info->components;
             component++) {
            const int32_t *from = tc_scene_array(old_scene, array, component);
            int32_t *to = tc_scene_array(scene, array, component);
            for (int32_t node = 0; node < old->slot_of_node.count; node++)
                if (slots[node] != TC_GONE) to[slots[node]] = from[old->slot_of_node.items[node]];
        }
    }
}

static void write_points(const tc_scene *scene, const tc_body *body, const tc_scene *old_scene, const tc_layout *old,
                         int64_t *scratch) {
    const tc_topology *topology = &body->topology;
    const tc_range points = body->layout.points;
    for (int32_t i = points.first; i < points.end; i++) scene->points[i].piece = body->layout.pieces.first;
    for (int32_t i = 0; i < tc_min(topology->points.count, old->points.end - old->points.first); i++)
        if (topology->points.items[i].copy != TC_GONE && old_scene->touch[0][old->points.first + i] != 0)
            tc_copy_state(TC_POINTS, old_scene, old->points.first + i, scene, points.first + i);
    memset(scratch, 0, (size_t)topology->nodes.count * sizeof *scratch);
    tc_place_points(scene, body, (tc_cell_box){tc_xyz_all(0), tc_xyz_all(TC_MAX_RESOLUTION)}, scratch);
}

// The body takes the tiling's layout, and leaves it the old one to free.
static void move_in(const tc_scene *scene, tc_body *body, const tc_scene *old_scene, tc_tiling *tiling, void *scratch) {
    const tc_layout old = body->layout;
    body->layout = tiling->layout;
    tiling->layout = old;
    memcpy(scene->voxel_tiles + body->layout.voxel_tiles.first, tiling->voxel_tiles.items,
           (size_t)tiling->voxel_tiles.count * sizeof(tc_voxel_tile));
    memcpy(scene->node_tiles + body->layout.node_tiles.first, tiling->node_tiles.items,
           (size_t)tiling->node_tiles.count * sizeof(tc_node_tile));
    write_voxels(scene, body, old_scene, &old, scratch);
    write_nodes(scene, body, old_scene, &old);
    write_points(scene, body, old_scene, &old, scratch);
    body->hashes_are_current = false;
}

// The counts of a scene that held only the bodies before `first`.
static void count_kept(const tc_sim *sim, int32_t first, int32_t kept[TC_DOMAINS]) {
    static const tc_layout nothing;
    const tc_layout *last = first > 0 ? &sim->bodies[first - 1]->layout : &nothing;
    memcpy(kept, sim->scene.count, sizeof sim->scene.count);
    kept[TC_VOXELS] = last->voxels.end;
    kept[TC_VOXEL_TILES] = last->voxel_tiles.end;
    kept[TC_LINKS] = last->links.end;
    kept[TC_GRAINS] = last->grains.end;
    kept[TC_NODE_TILES] = last->node_tiles.end;
    kept[TC_POINTS] = last->points.end;
    kept[TC_PIECES] = last->pieces.end;
    tc_derive_counts(kept);
}

static tc_status replace_scene(tc_sim *sim, int32_t first, tc_tiling *tilings, tc_error *error) {
    int32_t kept[TC_DOMAINS], count[TC_DOMAINS];
    count_kept(sim, first, kept);
    memcpy(count, kept, sizeof count);
    int64_t most = 1;
    for (int32_t i = first; i < sim->body_count; i++) {
        TC_TRY(tc_tile_body(sim->bodies[i], count, &tilings[i], error));
        const tc_range voxels = tilings[i].layout.voxels;
        most = tc_max(most, tc_max(voxels.end - voxels.first, sim->bodies[i]->topology.nodes.count));
    }
    count[TC_BODIES] = sim->body_count;
    tc_derive_counts(count);
    tc_scene scene = {0};
    void *scratch = malloc((size_t)most * sizeof(int64_t));
    const tc_status status = scratch ? tc_scene_resize(&scene, count, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) {
        for (int array = 0; array < TC_ARRAY_COUNT; array++)
            for (int component = 0; component < tc_arrays[array].components; component++)
                memcpy(tc_scene_array(&scene, array, component), tc_scene_array(&sim->scene, array, component),
                       (size_t)kept[tc_arrays[array].domain] * tc_arrays[array].element_size);
        for (int32_t i = first; i < sim->body_count; i++)
            move_in(&scene, sim->bodies[i], &sim->scene, &tilings[i], scratch);
        tc_scene_free(&sim->scene);
        sim->scene = scene;
        sim->changed = TC_STRUCTURE | TC_STATE;
        tc_assign_holders(sim);
    }
    free(scratch);
    return status;
}

tc_status tc_lay_out(tc_sim *sim, int32_t first, tc_error *error) {
    tc_tiling *tilings = calloc((size_t)sim->body_count, sizeof *tilings);
    if (!tilings) return TC_NO_MEMORY(error);
    const tc_status status = replace_scene(sim, first, tilings, error);
    for (int32_t i = first; i < sim->body_count; i++) tc_tiling_free(&tilings[i]);
    free(tilings);
    return status;
}
