#include "engine/tools/tools.h"

#include <stdio.h>
#include <string.h>

#include "engine/contact/ties.h"
#include "engine/cutting/cutting.h"
#include "engine/tissue/bodies.h"
#include "engine/tools/claims.h"
#include "engine/tools/jaws.h"
#include "engine/tools/shaping.h"

const char *tc_tool_kind_name(int64_t kind) {
    static const char *const names[] = {
        [TC_TOOL_PIN] = "pin",         [TC_TOOL_PROBE] = "probe",       [TC_TOOL_FORCEPS] = "forceps",
        [TC_TOOL_SCALPEL] = "scalpel", [TC_TOOL_SCISSORS] = "scissors", [TC_TOOL_GRASPER] = "grasper",
        [TC_TOOL_FRAME] = "frame"};
    return names[kind];
}

tc_status tc_prepare_tool(tc_sim *sim, const char *name, tc_tool_kind kind, tc_solid solid, tc_placement placement,
                          tc_error *error) {
    if (sim->tool_count == TC_MAX_TOOLS)
        return TC_REFUSE(error, "a world may have at most %d tools and pins", TC_MAX_TOOLS);
    tc_tool_state *tool = &sim->tools[sim->tool_count];
    *tool = (tc_tool_state){.kind = kind, .solid = solid, .placement = placement, .target = placement};
    int same_kind = 1;
    for (int32_t i = 0; i < sim->tool_count; i++) same_kind += sim->tools[i].kind == kind;
    if (name)
        snprintf(tool->name, sizeof tool->name, "%s", name);
    else
        snprintf(tool->name, sizeof tool->name, "%s%d", tc_tool_kind_name(kind), same_kind);
    return TC_OK;
}

tc_status tc_count_tool(tc_sim *sim, tc_error *error) {
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_TOOLS] = sim->tool_count + 1;
    TC_TRY(tc_sim_resize(sim, count, error));
    sim->tool_count++;
    return TC_OK;
}

tc_status tc_add_pin(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_pin_command *pin = &command->add_pin;
    tc_body *body;
    TC_TRY(tc_find_body(sim, pin->body, &body, error));
    TC_TRY(tc_prepare_tool(sim, command->name, TC_TOOL_PIN, (tc_solid){0}, (tc_placement){pin->position, pin->rotation},
                           error));
    sim->tools[sim->tool_count].pin = *pin;
    TC_TRY(tc_claim_region(sim, body, sim->tool_count, error));
    sim->tool_count++;
    return TC_OK;
}

tc_status tc_add_forceps(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_forceps_command *forceps = &command->add_forceps;
    TC_TRY(tc_prepare_tool(sim, command->name, TC_TOOL_FORCEPS,
                           (tc_solid){.kind = TC_SOLID_SPHERE, .radius = forceps->radius},
                           (tc_placement){forceps->position, forceps->rotation}, error));
    return tc_count_tool(sim, error);
}

tc_status tc_add_frame(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_placement placement = {command->add_frame.position, command->add_frame.rotation};
    TC_TRY(tc_prepare_tool(sim, command->name, TC_TOOL_FRAME, (tc_solid){0}, placement, error));
    return tc_count_tool(sim, error);
}

tc_status tc_check_tool(const tc_sim *sim, int64_t tool, tc_error *error) {
    if (tool >= sim->tool_count) return TC_REFUSE(error, "there is no tool %d", (int)tool);
    return sim->tools[tool].is_removed ? TC_REFUSE(error, "'%s' has been removed", sim->tools[tool].name) : TC_OK;
}

tc_status tc_move_tool(tc_sim *sim, const tc_move_command *command, tc_error *error) {
    TC_TRY(tc_check_tool(sim, command->tool, error));
    tc_tool_state *tool = &sim->tools[command->tool];
    tool->target = (tc_placement){command->position, command->rotation};
    tool->collider.is_carried = tc_is_free(tool);
    return TC_OK;
}

tc_status tc_close_tool(tc_sim *sim, int64_t tool, tc_error *error) {
    TC_TRY(tc_check_tool(sim, tool, error));
    if (sim->tools[tool].kind != TC_TOOL_FORCEPS)
        return TC_REFUSE(error, "'%s' cannot close: only forceps, graspers and scissors can", sim->tools[tool].name);
    return sim->tools[tool].is_closed ? TC_OK : tc_claim_grasp(sim, (int32_t)tool, error);
}

static tc_status let_go(tc_sim *sim, int32_t tool, tc_release_cause cause, tc_error *error) {
    if (!sim->tools[tool].is_closed) return TC_OK;
    int32_t body = -1;
    for (int32_t i = sim->claim_count - 1; i >= 0; i--)
        if (sim->claims[i].tool == tool) body = sim->claims[i].body;
    TC_TRY(tc_drop_claims(sim, tool, error));
    const tc_release release = {cause, tool, -1, sim->tools[tool].wrench.force};
    if (body >= 0) tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_RELEASED, .body = body, .release = release});
    return TC_OK;
}

tc_status tc_open_tool(tc_sim *sim, int64_t tool, tc_error *error) {
    TC_TRY(tc_check_tool(sim, tool, error));
    if (sim->tools[tool].kind != TC_TOOL_FORCEPS && sim->tools[tool].kind != TC_TOOL_PIN)
        return TC_REFUSE(error, "'%s' cannot open: only forceps, graspers, scissors and pins can",
                         sim->tools[tool].name);
    return let_go(sim, (int32_t)tool, TC_CAUSE_OPENED, error);
}

tc_status tc_remove_tool(tc_sim *sim, int64_t index, tc_error *error) {
    TC_TRY(tc_check_tool(sim, index, error));
    const int32_t own = (int32_t)index;
    tc_tool_state *tool = &sim->tools[own];
    TC_TRY(let_go(sim, own, TC_CAUSE_REMOVED, error));
    tc_end_grip(sim, tool, TC_CAUSE_REMOVED);
    tc_release_ties(sim, -1, own);
    tc_end_strokes(sim, -1, own);
    tc_unsettle_collider(sim, own);
    if (tool->collider.knocks) memset(tool->collider.knocks, 0, TC_MAX_TOOLS * sizeof *tool->collider.knocks);
    for (int32_t i = 0; i < sim->body_count; i++) sim->bodies[i]->couplings[own].allowance = 0;
    tool->blade.is_cutting = tool->collider.is_carried = false;
    tool->target = tool->placement;
    tool->is_removed = true;
    return TC_OK;
}
