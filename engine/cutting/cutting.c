#include "engine/cutting/cutting.h"

#include <inttypes.h>

#include "engine/contact/contact.h"
#include "engine/contact/ties.h"
#include "engine/cutting/bites.h"
#include "engine/cutting/blades.h"
#include "engine/cutting/breaks.h"
#include "engine/cutting/pieces.h"
#include "engine/cutting/sweep.h"
#include "engine/hash.h"
#include "engine/stepping/backup.h"
#include "engine/stepping/sleep.h"
#include "engine/tissue/layout.h"
#include "engine/tools/claims.h"

static tc_status find_stroke(tc_sim *sim, int32_t body, int32_t tool, tc_open_stroke **result, tc_error *error) {
    int32_t i = 0;
    while (i < sim->strokes.count && (sim->strokes.items[i].body != body || sim->strokes.items[i].tool != tool)) i++;
    if (i == sim->strokes.count) TC_APPEND(sim->strokes, error, (tc_open_stroke){body, tool, .first_step = sim->steps});
    *result = &sim->strokes.items[i];
    return TC_OK;
}

static tc_status sweep_blades(tc_sim *sim, tc_body *body, tc_error *error) {
    const int32_t *start[3];
    tc_starting_positions(sim, body, start);
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (!tc_is_cutting(&sim->tools[tool]) || (!body->is_awake && !tc_blade_moves(&sim->tools[tool]))) continue;
        tc_open_stroke *stroke;
        TC_TRY(find_stroke(sim, body->index, tool, &stroke, error));
        stroke->last_step = sim->steps;
        TC_TRY(tc_sweep_blade(sim, body, start, stroke, error));
        if (!stroke->is_within && stroke->has_entered) TC_TRY(tc_finish_cut(body, &stroke->fronts, error));
    }
    return TC_OK;
}

static int64_t room_for_copies(const tc_sim *sim) {
    int64_t room = sim->copy_limit;
    for (int32_t i = 0; i < sim->body_count; i++)
        room -= sim->bodies[i]->topology.copies.count - sim->bodies[i]->topology.uncut_copies;
    return room;
}

static tc_status refuse_cut(const tc_sim *sim, const tc_body *body, int64_t limit, const char *what, tc_error *error) {
    return TC_REFUSE(error, "in step %" PRId64 ", a cut in '%s' would pass the limit of %" PRId64 " %s", sim->steps,
                     body->name, limit, what);
}

static void announce_pieces(const tc_sim *sim, const tc_body *body, int32_t first) {
    const tc_topology *topology = &body->topology;
    for (int32_t piece = first; piece < topology->pieces.count; piece++)
        tc_sim_tell(
            sim, (tc_sim_event){.kind = TC_EVENT_SEVERED, .body = body->index, .piece = topology->pieces.items[piece]});
    if (first < topology->pieces.count)
        tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_PIECES, .body = body->index, .count = topology->pieces.count});
}

// Acts on the crossings from `first` on.
static tc_status apply_breaks(tc_sim *sim, tc_body *body, int32_t first, tc_split *split, tc_error *error) {
    tc_topology *topology = &body->topology;
    const int32_t old_pieces = topology->pieces.count;
    TC_TRY(tc_shed_slivers(topology, first, error));
    body->shape_hash = tc_hash_bytes(body->shape_hash, topology->crossings.items + first,
                                     (size_t)(topology->crossings.count - first) * sizeof(tc_crossing));
    body->revision++;
    tc_status status = tc_split_cells(body, first, room_for_copies(sim), split, error);
    if (status == TC_BAD_INPUT)
        return refuse_cut(sim, body, sim->copy_limit, "voxel copies that cuts may add to a world (max_copies)", error);
    TC_TRY(status);
    bool has_parted;
    status = tc_find_new_pieces(topology, split, TC_MAX_PIECES - sim->scene.count[TC_PIECES], &has_parted, error);
    if (status == TC_BAD_INPUT) return refuse_cut(sim, body, TC_MAX_PIECES, "pieces in a world", error);
    TC_TRY(status);
    TC_TRY(has_parted ? tc_lay_out(sim, body->index, error) : tc_patch_layout(sim, body, &split->changes, error));
    TC_TRY(tc_follow_cut(sim, body, &split->beside, &split->sources, error));
    announce_pieces(sim, body, old_pieces);
    tc_ties_follow_cut(sim, body, old_pieces);
    tc_forget_idle_bonds(sim, body->index);
    return tc_revise_boundary(body, &split->beside, error);
}

static tc_status renew_bites(const tc_sim *sim, tc_body *body, tc_error *error) {
    body->bites.count = 0;
    TC_EACH(const tc_open_stroke, stroke, sim->strokes) {
        // The jaws of scissors grip what they cut, so its toughness acts between them and drags nothing.
        if (stroke->body == body->index && sim->tools[stroke->tool].kind == TC_TOOL_SCALPEL)
            TC_TRY(tc_add_bites(body, stroke, error));
    }
    return TC_OK;
}

static void end_strokes(tc_sim *sim, int32_t body, int32_t tool, bool if_over) {
    int32_t kept = 0;
    TC_EACH(tc_open_stroke, stroke, sim->strokes) {
        const bool is_over = !stroke->is_within || !tc_is_cutting(&sim->tools[stroke->tool]);
        if (stroke->body != body && stroke->tool != tool && !(if_over && is_over)) {
            sim->strokes.items[kept++] = *stroke;
            continue;
        }
        tc_report_stroke(sim, stroke);
        tc_open_stroke_free(stroke);
    }
    sim->strokes.count = kept;
}

void tc_end_strokes(tc_sim *sim, int32_t body, int32_t tool) { end_strokes(sim, body, tool, false); }

tc_status tc_cut(tc_sim *sim, tc_error *error) {
    // Every body is swept before any is changed, because a new layout would outdate the starting positions.
    int32_t first[TC_MAX_BODIES] = {0};
    for (int32_t i = 0; i < sim->body_count; i++) {
        first[i] = sim->bodies[i]->topology.crossings.count;
        TC_TRY(sweep_blades(sim, sim->bodies[i], error));
    }
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (body->topology.crossings.count > first[i]) {
            tc_split split = {0};
            tc_body_wake(sim, body);
            const tc_status status = apply_breaks(sim, body, first[i], &split, error);
            tc_split_free(&split);
            TC_TRY(status);
        }
        TC_TRY(renew_bites(sim, body, error));
    }
    end_strokes(sim, -1, -1, true);
    return TC_OK;
}

void tc_report_open_strokes(const tc_sim *sim) {
    TC_EACH(const tc_open_stroke, stroke, sim->strokes) tc_report_stroke(sim, stroke);
}

uint64_t tc_hash_strokes(uint64_t hash, const tc_sim *sim) {
    TC_EACH(const tc_open_stroke, stroke, sim->strokes) {
        const int64_t fields[] = {stroke->body, stroke->tool, stroke->has_entered, stroke->phase};
        hash = tc_hash_bytes(hash, fields, sizeof fields);
        hash = tc_hash_bytes(hash, &stroke->direction, sizeof stroke->direction);
        hash = tc_hash_bytes(hash, stroke->fronts.items, (size_t)stroke->fronts.count * sizeof(int32_t));
    }
    return hash;
}
