#include "engine/contact/ties.h"

#include <inttypes.h>

#include "engine/contact/contact.h"
#include "engine/contact/search.h"
#include "engine/cutting/blades.h"
#include "engine/cutting/partition.h"
#include "engine/stepping/sleep.h"
#include "engine/tissue/bodies.h"
#include "engine/tissue/places.h"
#include "engine/tools/tools.h"

// An attachment's point is its second end, as in its bond.
#define EACH_END(end, tie) for (int end = (tie)->tool >= 0; (end) < 2; (end)++)

static const char *kind_of(const tc_tie *tie) { return tie->tool < 0 ? "stitch" : "attachment"; }

tc_xyz tc_tie_end_position(const tc_sim *sim, const tc_tie_end *end) {
    return tc_copy_position(sim, sim->bodies[end->body], (int32_t)end->copy, end->place);
}

static int64_t present_length(const tc_sim *sim, const tc_tie *tie) {
    return tc_xyz_length(tc_xyz_sub(tc_tie_end_position(sim, &tie->ends[0]), tc_tie_end_position(sim, &tie->ends[1])));
}

static void wake_ends(tc_sim *sim, const tc_tie *tie) {
    EACH_END(end, tie) tc_body_wake(sim, sim->bodies[tie->ends[end].body]);
}

tc_status tc_check_tie_end(const tc_sim *sim, tc_tie_end *end, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, end->body, &body, error));
    if (end->copy >= body->topology.copies.count || !body->topology.copies.items[end->copy].real)
        return TC_REFUSE(error, "'%s' has no voxel copy %d", body->name, (int)end->copy);
    const tc_xyz cell = tc_cell_of_copy(&body->topology, (int32_t)end->copy);
    end->place = tc_clamp_to_cell(end->place, cell, 0);
    end->anchor = tc_clamp_to_cell(end->anchor, cell, 1);
    end->real = body->topology.copies.items[end->copy].real;
    return TC_OK;
}

static tc_status add_tie(tc_sim *sim, tc_tie *tie, tc_error *error) {
    if (sim->ties.count == TC_MAX_TIES)
        return TC_REFUSE(error, "a world may have at most %d stitches and attachments", TC_MAX_TIES);
    EACH_END(end, tie) TC_TRY(tc_check_tie_end(sim, &tie->ends[end], error));
    tie->is_holding = true;
    if (tie->tool < 0) {
        tie->length = tc_max(present_length(sim, tie), tie->goal);
        EACH_END(end, tie) tie->thread[end] = tc_tie_end_position(sim, &tie->ends[end]);
    } else {
        const tc_frame frame = tc_frame_of(&sim->tools[tie->tool].placement);
        tie->offset = tc_to_local(&frame, tc_tie_end_position(sim, &tie->ends[1]));
    }
    TC_APPEND(sim->ties, error, *tie);
    wake_ends(sim, tie);
    return TC_OK;
}

tc_status tc_add_stitch(tc_sim *sim, const tc_add_stitch_command *command, tc_error *error) {
    tc_tie tie = {{TC_END_OF(command, from), TC_END_OF(command, to)},
                  -1,
                  .goal = command->length,
                  .speed = command->speed,
                  .strength = command->strength};
    return add_tie(sim, &tie, error);
}

tc_status tc_add_attachment(tc_sim *sim, const tc_add_attachment_command *command, tc_error *error) {
    TC_TRY(tc_check_tool(sim, command->tool, error));
    tc_tie tie = {.ends[1] = TC_END_OF(command, point),
                  .tool = command->tool,
                  .compliance = command->compliance,
                  .strength = command->strength};
    return add_tie(sim, &tie, error);
}

static tc_status find_tie(const tc_sim *sim, int64_t index, tc_tie **tie, tc_error *error) {
    if (index >= sim->ties.count) return TC_REFUSE(error, "there is no stitch or attachment %d", (int)index);
    *tie = &sim->ties.items[index];
    return TC_OK;
}

// Slack is taken up at once.
tc_status tc_set_stitch(tc_sim *sim, const tc_set_stitch_command *command, tc_error *error) {
    tc_tie *tie;
    TC_TRY(find_tie(sim, command->tie, &tie, error));
    if (tie->tool >= 0 || !tie->is_holding) return TC_REFUSE(error, "only a stitch that still holds can be changed");
    tie->goal = command->length;
    tie->speed = command->speed;
    tie->strength = command->strength;
    tie->length = tc_min(tie->length, tc_max(present_length(sim, tie), tie->goal));
    wake_ends(sim, tie);
    return TC_OK;
}

static void let_go(tc_sim *sim, tc_tie *tie, tc_release_cause cause) {
    if (!tie->is_holding) return;
    const tc_release release = {cause, (int32_t)tie->tool, (int32_t)(tie - sim->ties.items), tie->force};
    tie->is_holding = false;
    tie->force = tc_xyz_all(0);
    tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_RELEASED, .body = (int32_t)tie->ends[1].body, .release = release});
    wake_ends(sim, tie);
}

tc_status tc_release_tie(tc_sim *sim, const tc_release_command *command, tc_error *error) {
    tc_tie *tie;
    TC_TRY(find_tie(sim, command->tie, &tie, error));
    let_go(sim, tie, command->is_cut ? TC_CAUSE_CUT : TC_CAUSE_REMOVED);
    return TC_OK;
}

static void lose(tc_sim *sim, tc_tie *tie, const tc_body *body, const char *how) {
    tc_sim_notify(sim, TC_EVENT_WARNING, body->index, "in step %" PRId64 ", %s %d let go: its point in '%s' was %s",
                  sim->steps, kind_of(tie), (int)(tie - sim->ties.items) + 1, body->name, how);
    let_go(sim, tie, TC_CAUSE_LOST);
}

void tc_release_ties(tc_sim *sim, int32_t body, int32_t tool) {
    TC_EACH(tc_tie, tie, sim->ties) {
        if (tool >= 0 && tie->tool == tool) let_go(sim, tie, TC_CAUSE_REMOVED);
        EACH_END(end, tie) {
            if (tie->is_holding && tie->ends[end].body == body) lose(sim, tie, sim->bodies[body], "rebuilt");
        }
    }
}

static int64_t next_length(const tc_sim *sim, const tc_tie *tie) {
    const int64_t most = tc_max(tie->speed / sim->settings.rate, 1);
    return tc_clamp(tie->goal, tie->length - most, tie->length + most);
}

int64_t tc_tightening(const tc_sim *sim, int32_t body) {
    int64_t most = 0;
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (tie->is_holding && (tie->ends[0].body == body || tie->ends[1].body == body))
            most = tc_max(most, tie->length - next_length(sim, tie));
    }
    return most;
}

void tc_stir_ties(tc_sim *sim) {
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (!tie->is_holding) continue;
        if (tie->tool < 0 ? tie->length != tie->goal : sim->scene.tools[tie->tool].moves) wake_ends(sim, tie);
        if (tie->tool < 0 || tc_is_free(&sim->tools[tie->tool]))
            tc_join_roots(sim->islands,
                          tie->tool < 0 ? (int32_t)tie->ends[0].body : tc_party_of_tool((int32_t)tie->tool),
                          (int32_t)tie->ends[1].body);
    }
}

tc_status tc_draft_tie_end(const tc_sim *sim, const tc_tie_end *end, tc_bond_end *drafted, tc_error *error) {
    const tc_body *body = sim->bodies[end->body];
    const tc_xyz place = tc_xyz_sub(end->place, tc_cell_origin(tc_cell_of_copy(&body->topology, (int32_t)end->copy)));
    return tc_draft_end(sim, body, (int32_t)end->copy, place, drafted, error);
}

static tc_status draft_tie(tc_sim *sim, const tc_tie *tie, tc_error *error) {
    tc_bond bond = {.kind = tie->tool < 0 ? TC_BOND_STITCH : TC_BOND_ATTACHMENT,
                    .first_option = sim->search->options.count,
                    .tool = (int32_t)tie->tool,
                    .length = {tie->length, next_length(sim, tie)},
                    .offset = tie->offset};
    EACH_END(end, tie) TC_TRY(tc_draft_tie_end(sim, &tie->ends[end], &bond.ends[end], error));
    const int32_t piece = bond.ends[1].cell.piece;
    tc_bond_option option = {0};
    tc_find_lightness(sim, bond.ends[tie->tool >= 0].cell.piece, piece, option.lightness);
    TC_APPEND(sim->search->options, error, option);
    const uint64_t key = tc_bond_key((tc_bond_kind)bond.kind, (int32_t)tie->ends[1].body, -1, 0, tie - sim->ties.items);
    bond.memory = tc_recall(sim, key);
    bond.compliance = tc_scaled_mul(tc_scaled_of(tie->compliance, TC_COMPLIANCE_BITS), sim->scene.footings[piece].heft);
    return tc_draft_bond(sim, key, &bond, error);
}

tc_status tc_draft_ties(tc_sim *sim, tc_error *error) {
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (tie->is_holding && sim->bodies[tie->ends[1].body]->is_awake) TC_TRY(draft_tie(sim, tie, error));
    }
    return TC_OK;
}

void tc_read_tie(tc_sim *sim, int32_t index, const tc_bond *bond, const tc_bond_result *result) {
    tc_tie *tie = &sim->ties.items[index];
    tie->length = bond->length[1];
    tie->force = tc_bond_force(sim, bond->ends[tie->tool >= 0].cell.piece, result->impulse);
    if (tie->strength > 0 && tc_xyz_length(tie->force) > tie->strength)
        let_go(sim, tie, tie->tool < 0 ? TC_CAUSE_TORE : TC_CAUSE_BROKE);
}

void tc_cut_stitches(tc_sim *sim) {
    TC_EACH(tc_tie, tie, sim->ties) {
        if (!tie->is_holding || tie->tool >= 0) continue;
        const tc_xyz thread[2][2] = {
            {tie->thread[0], tie->thread[1]},
            {tc_tie_end_position(sim, &tie->ends[0]), tc_tie_end_position(sim, &tie->ends[1])}};
        EACH_END(end, tie) tie->thread[end] = thread[1][end];
        for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++) {
            if (!tc_is_cutting(tool)) continue;
            tc_xyz seen[2][2];
            for (int is_end = 0; is_end < 2; is_end++) {
                const tc_frame frame = tc_blade_frame(tool, is_end, 1);
                EACH_END(end, tie) seen[is_end][end] = tc_to_local(&frame, thread[is_end][end]);
            }
            if (tc_end_nearest_crossing(&tool->blade, seen[0], seen[1]) >= 0) let_go(sim, tie, TC_CAUSE_CUT);
        }
    }
}

bool tc_tie_end_follows_cut(const tc_sim *sim, tc_tie_end *end) {
    const tc_topology *topology = &sim->bodies[end->body]->topology;
    if (topology->copies.items[end->copy].real == end->real) return true;
    const int32_t owner = tc_copy_at(topology, end->anchor);
    if (owner != TC_GONE && topology->copies.items[owner].real & end->real) end->copy = owner;
    end->real = topology->copies.items[end->copy].real;
    return owner != TC_GONE && end->real;
}

static void follow_end(tc_sim *sim, tc_tie *tie, tc_tie_end *end, int32_t first_new_piece) {
    const tc_body *body = sim->bodies[end->body];
    const tc_topology *topology = &body->topology;
    if (!tc_tie_end_follows_cut(sim, end)) {
        lose(sim, tie, body, "cut away");
        return;
    }
    if (tie->tool < 0 && tc_piece_of_copy(topology, (int32_t)end->copy) >= first_new_piece)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "in step %" PRId64 ", an end of stitch %d was cut away from '%s', and it still holds that piece",
                      sim->steps, (int)(tie - sim->ties.items) + 1, body->name);
}

void tc_ties_follow_cut(tc_sim *sim, const tc_body *body, int32_t first_new_piece) {
    TC_EACH(tc_tie, tie, sim->ties) {
        EACH_END(end, tie) {
            if (tie->is_holding && tie->ends[end].body == body->index)
                follow_end(sim, tie, &tie->ends[end], first_new_piece);
        }
    }
}
