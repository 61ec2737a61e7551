#include "engine/contact/contact.h"

#include <string.h>

#include "engine/contact/search.h"
#include "engine/contact/ties.h"
#include "engine/stepping/sleep.h"
#include "engine/tissue/bodies.h"
#include "engine/tissue/constants.h"
#include "engine/tools/colliders.h"

tc_status tc_search_create(tc_search **search, tc_error *error) {
    *search = calloc(1, sizeof **search);
    return *search ? TC_OK : TC_NO_MEMORY(error);
}

void tc_search_destroy(tc_search *search) {
    if (!search) return;
    void *lists[] = {search->patches.items, search->live_facets.items, search->pairs.items,  search->bonds.items,
                     search->keys.items,    search->options.items,     search->facets.items, search->beads.items,
                     search->nodes.items,   search->node_of_slot.items};
    for (size_t i = 0; i < TC_COUNT_OF(lists); i++) free(lists[i]);
    for (int share = 0; share < TC_SEARCH_SHARES; share++) free(search->sightings[share].items);
    tc_map_free(&search->memory_of_key);
    free(search);
}

tc_status tc_set_contact(tc_sim *sim, const tc_set_contact_command *command, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, command->body, &body, error));
    tc_contact_values *to = &body->contact;
    TC_COPY_CONTACT(command)
    tc_wake_around(sim, body->lower, body->upper, body->voxel);
    for (int32_t tool = 0; tool < sim->tool_count; tool++) tc_allow_overlap(sim, body, tool);
    return TC_OK;
}

void tc_forget_bonds(tc_sim *sim, int32_t body, int32_t tool) {
    int32_t kept = 0;
    TC_EACH(const tc_remembered, each, sim->memories) {
        if (tc_body_of_key(each->key) != body && (tool < 0 || (int32_t)(each->key >> 33 & 0x7FFF) != tool + 1))
            sim->memories.items[kept++] = *each;
    }
    sim->memories.count = kept;
}

void tc_forget_idle_bonds(tc_sim *sim, int32_t body) {
    int32_t kept = 0;
    TC_EACH(const tc_remembered, each, sim->memories) {
        const tc_bond_memory *memory = &each->memory;
        if (tc_body_of_key(each->key) != body || memory->is_loaded || memory->is_stuck || memory->depth > 0)
            sim->memories.items[kept++] = *each;
    }
    sim->memories.count = kept;
}

// How far its surface might stray from where it would coast to: by falling, by swinging back, or by being driven.
static int64_t find_pace(const tc_sim *sim, const tc_body *body) {
    const int64_t own = tc_fall(sim) / 2 + (tc_way_of(sim->search, body->top_speed) << TC_FINE_SHIFT);
    int64_t driven = tc_tightening(sim, body->index);
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        if (body->couplings[tool].is_loaded || sim->tools[tool].is_closed ||
            tc_sweep_is_near(&sim->scene.tools[tool], body, own))
            driven = tc_max(driven, tc_tool_speed(sim, tool));
    return (own + driven) >> TC_FINE_SHIFT;
}

static void clear_search(tc_sim *sim) {
    tc_search *search = sim->search;
    TC_EACH(const tc_bond_node, node, search->nodes) search->node_of_slot.items[node->slot] = 0;
    search->patches.count = search->live_facets.count = search->pairs.count = search->bonds.count = search->keys.count =
        0;
    search->options.count = search->facets.count = search->beads.count = search->nodes.count = 0;
    memset(search->patches_of, 0, sizeof search->patches_of);
    memset(search->depth, 0, sizeof search->depth);
    tc_map_free(&search->memory_of_key);
    search->step_time = TC_ONE(TC_SUBSTEP_BITS) / sim->settings.rate;
    sim->least_substeps = sim->least_rounds = 1;
}

tc_status tc_find_neighbours(tc_sim *sim, tc_error *error) {
    tc_search *search = sim->search;
    clear_search(sim);
    if (!tc_is_anything_awake(sim)) return TC_OK;
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        search->pace[i] = find_pace(sim, body);
        if (body->is_new) TC_TRY(tc_remember_overlaps(sim, body, error));
        body->is_new = false;
        for (int32_t piece = 0; piece < body->topology.pieces.count; piece++) {
            const tc_piece_info *info = &body->topology.pieces.items[piece];
            const tc_scaled heft = tc_scale_by_mass(body, info, tc_scaled_of(1, 0));
            const int64_t mobility = tc_scaled_fixed(tc_scaled_div(tc_scaled_of(1, 0), heft), TC_PER_KILO_BITS);
            sim->scene.footings[body->layout.pieces.first + piece] =
                (tc_footing){heft, tc_clamp(mobility, 1, TC_MOST_PER_KILO), info->ground};
        }
    }
    for (int32_t i = 0; i < sim->memories.count; i++) {
        const tc_remembered *each = &sim->memories.items[i];
        int64_t *depth = &search->depth[tc_body_of_key(each->key)];
        *depth = tc_max(*depth, each->memory.depth >> TC_FINE_SHIFT);
        TC_TRY(tc_map_set(&search->memory_of_key, each->key, i, error));
    }
    return tc_pair_patches(sim, error);
}

static void renumber_cell(const tc_search *search, tc_bond_cell *cell) {
    for (int corner = 0; corner < 8; corner++)
        cell->node[corner] = search->node_of_slot.items[search->nodes.items[cell->node[corner]].slot] - 1;
}

// Bond nodes are loaded in the order of their slots, so that `give` sweeps through memory, and threads share little.
static void load_nodes(tc_sim *sim) {
    tc_search *search = sim->search;
    if (search->nodes.count == 0) return;
    for (int32_t slot = 0, count = 0; count < search->nodes.count; slot++) {
        int32_t *number = &search->node_of_slot.items[slot];
        if (*number == 0) continue;
        sim->scene.bond_nodes[count] = search->nodes.items[*number - 1];
        *number = ++count;
    }
    TC_EACH(tc_bond, bond, search->bonds) {
        for (int end = 0; end < 2; end++) renumber_cell(search, &bond->ends[end].cell);
    }
    TC_EACH(tc_bond_facet, facet, search->facets) renumber_cell(search, &facet->cell);
    TC_EACH(tc_eyelet_start, eyelet, sim->eyelets) renumber_cell(search, &eyelet->point.cell);
}

#define COPY_LIST(array, list) \
    ((list).count > 0 ? memcpy(array, (list).items, (size_t)(list).count * sizeof *(array)) : NULL)

tc_status tc_load_bonds(tc_sim *sim, tc_error *error) {
    const tc_search *search = sim->search;
    tc_scene *scene = &sim->scene;
    TC_TRY(tc_draft_ties(sim, error));
    TC_TRY(tc_draft_touches(sim, error));
    TC_TRY(tc_draft_dents(sim, error));
    int32_t count[TC_DOMAINS];
    memcpy(count, scene->count, sizeof count);
    const int changes =
        tc_fit_count(&count[TC_BONDS], search->bonds.count) + tc_fit_count(&count[TC_OPTIONS], search->options.count) +
        tc_fit_count(&count[TC_FACETS], search->facets.count) + tc_fit_count(&count[TC_BEADS], search->beads.count) +
        tc_fit_count(&count[TC_BOND_NODES], search->nodes.count);
    if (changes > 0) TC_TRY(tc_sim_resize(sim, count, error));
    load_nodes(sim);
    COPY_LIST(scene->bonds, search->bonds);
    COPY_LIST(scene->options, search->options);
    COPY_LIST(scene->facets, search->facets);
    COPY_LIST(scene->beads, search->beads);
    scene->clock->bonds = search->bonds.count;
    scene->clock->facets = search->facets.count;
    scene->clock->bond_nodes = search->nodes.count;
    return TC_OK;
}

tc_xyz tc_bond_force(const tc_sim *sim, int32_t piece, tc_xyz impulse) {
    const tc_scaled factor =
        tc_scaled_mul(sim->scene.footings[piece].heft, tc_scaled_of(sim->settings.rate, TC_BOND_IMPULSE_BITS));
    for (int axis = 0; axis < 3; axis++)
        impulse.e[axis] = tc_saturate(tc_scale_by(impulse.e[axis], factor, TC_NEWTON_BITS), TC_MAX_FORCE);
    return impulse;
}

tc_status tc_read_bonds(tc_sim *sim, tc_error *error) {
    const tc_search *search = sim->search;
    int32_t kept = 0;
    TC_EACH(const tc_remembered, each, sim->memories) {
        if (!sim->bodies[tc_body_of_key(each->key)]->is_awake) sim->memories.items[kept++] = *each;
    }
    sim->memories.count = kept;
    for (int32_t i = 0; i < search->bonds.count; i++) {
        const tc_bond_result *result = &sim->scene.bond_results[i];
        if (result->memory.option != 0 || result->memory.is_stuck)
            TC_APPEND(sim->memories, error, (tc_remembered){search->keys.items[i], result->memory});
        if (search->bonds.items[i].kind > TC_BOND_DENT)
            tc_read_tie(sim, (int32_t)search->keys.items[i], &search->bonds.items[i], result);
    }
    return TC_OK;
}
