// Drawing up the bonds that the search has found.
#include "engine/contact/search.h"

uint64_t tc_bond_key(tc_bond_kind kind, int32_t body, int32_t tool, int32_t jaw, int64_t id) {
    return (uint64_t)kind << 56 | (uint64_t)body << 48 | (uint64_t)(2 * (tool + 1) + (jaw < 0)) << 32 | (uint64_t)id;
}

tc_bond_memory tc_recall(const tc_sim *sim, uint64_t key) {
    const int32_t index = tc_map_find(&sim->search->memory_of_key, key);
    return index < 0 ? (tc_bond_memory){0} : sim->memories.items[index].memory;
}

static tc_status draft_cell(const tc_sim *sim, const tc_body *body, int32_t copy, tc_bond_cell *cell, tc_error *error) {
    tc_search *search = sim->search;
    tc_indices *known = &search->node_of_slot;
    TC_TRY(TC_RESERVE(search->nodes, 8, error));
    TC_TRY(TC_RESERVE(*known, sim->scene.count[TC_NODES] - known->count, error));
    while (known->count < sim->scene.count[TC_NODES]) known->items[known->count++] = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int32_t slot = body->layout.slot_of_node.items[body->topology.copies.items[copy].node[corner]];
        if (known->items[slot] == 0) {
            search->nodes.items[search->nodes.count++] = (tc_bond_node){slot, body->index};
            known->items[slot] = search->nodes.count;
        }
        cell->node[corner] = known->items[slot] - 1;
    }
    cell->piece = body->layout.pieces.first + tc_piece_of_copy(&body->topology, copy);
    return TC_OK;
}

tc_status tc_draft_end(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz place, tc_bond_end *end,
                       tc_error *error) {
    for (int axis = 0; axis < 3; axis++) end->place[axis] = (int32_t)place.e[axis];
    return draft_cell(sim, body, copy, &end->cell, error);
}

tc_status tc_draft_facet(const tc_sim *sim, const tc_body *body, tc_live_facet *facet, tc_error *error) {
    if (facet->index >= 0) return TC_OK;
    tc_bond_facet record = {.shape = facet->facet->shape};
    TC_TRY(draft_cell(sim, body, facet->facet->copy, &record.cell, error));
    facet->index = sim->search->facets.count;
    TC_APPEND(sim->search->facets, error, record);
    return TC_OK;
}

tc_status tc_draft_bond(const tc_sim *sim, uint64_t key, tc_bond *bond, tc_error *error) {
    bond->end_option = sim->search->options.count;
    TC_APPEND(sim->search->bonds, error, *bond);
    TC_APPEND(sim->search->keys, error, key);
    return TC_OK;
}

void tc_find_lightness(const tc_sim *sim, int32_t first_piece, int32_t second_piece, int32_t lightness[2]) {
    const tc_scaled hefts[2] = {sim->scene.footings[first_piece].heft, sim->scene.footings[second_piece].heft};
    for (int end = 0; end < 2; end++)
        lightness[end] = (int32_t)tc_clamp(tc_scaled_fixed(tc_scaled_div(hefts[!end], hefts[end]), TC_UNIT_BITS), 1,
                                           TC_ONE(TC_UNIT_BITS));
}
