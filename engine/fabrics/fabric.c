#include "engine/fabrics/fabric.h"

#include <string.h>

#include "engine/fabrics/flows.h"
#include "engine/fabrics/grasping.h"
#include "engine/fabrics/holding.h"
#include "engine/fabrics/making.h"
#include "engine/fabrics/roots.h"
#include "engine/fabrics/tracks.h"
#include "engine/fabrics/traits.h"
#include "engine/fabrics/weave.h"
#include "engine/stepping/sleep.h"
#include "engine/tools/tools.h"

tc_fabric_settings tc_default_fabric_settings(void) {
    return (tc_fabric_settings){.meets_tools = true,
                                .meets_tissue = true,
                                .meets_fabrics = true,
                                .meets_itself = true,
                                .by_edge = true,
                                .may_sleep = true,
                                .time_scale = TC_Q16(1),
                                .anchor = -1,
                                .puncture_force = (TC_ONE(TC_NEWTON_BITS) + 10) / 20,
                                .track_grip = TC_Q16(2),
                                .has_stopper = true};
}

const char *tc_fabric_kind_name(int64_t kind) {
    static const char *const names[] = {[TC_FABRIC_STRAND] = "strand",
                                        [TC_FABRIC_SHEET] = "sheet",
                                        [TC_FABRIC_NEEDLE] = "needle",
                                        [TC_FABRIC_MESH] = "mesh"};
    return names[kind];
}

tc_status tc_find_fabric(const tc_sim *sim, int64_t index, tc_fabric **fabric, tc_error *error) {
    if (index >= sim->fabric_count) return TC_REFUSE(error, "there is no fabric %d", (int)index);
    *fabric = sim->fabrics[index];
    return (*fabric)->is_removed ? TC_REFUSE(error, "'%s' has been removed", (*fabric)->name) : TC_OK;
}

tc_status tc_check_particle(const tc_fabric *fabric, int64_t particle, tc_error *error) {
    if (particle < fabric->particles.count) return TC_OK;
    return TC_REFUSE(error, "'%s' has no particle %d", fabric->name, (int)particle + 1);
}

static void free_parts(tc_fabric *fabric) {
    void *lists[] = {fabric->particles.items, fabric->traits.items, fabric->segments.items, fabric->triangles.items,
                     fabric->eyelets.items};
    for (size_t i = 0; i < TC_COUNT_OF(lists); i++) free(lists[i]);
    tc_weave_destroy(fabric->weave);
}

void tc_fabric_destroy(tc_fabric *fabric) {
    free_parts(fabric);
    free(fabric);
}

void tc_fabric_tell(const tc_sim *sim, const tc_fabric *fabric, tc_fabric_change change, int64_t particle, int64_t tool,
                    int64_t force) {
    const tc_xyz position = particle >= 0 ? fabric->particles.items[particle].position
                                          : tc_xyz_scale(tc_xyz_add(fabric->lower, fabric->upper), 1, 1);
    const bool has_body = change == TC_FABRIC_PUNCTURED || change == TC_FABRIC_CAME_OUT;
    tc_sim_tell(sim,
                (tc_sim_event){.kind = TC_EVENT_FABRIC,
                               .body = has_body ? (int32_t)fabric->needle.last_inside.body : -1,
                               .news = {change, fabric->index, (int32_t)tool, (int32_t)particle, position, force}});
}

void tc_fabric_wake(const tc_sim *sim, tc_fabric *fabric) {
    fabric->quiet_steps = 0;
    if (fabric->is_awake || fabric->is_removed) return;
    fabric->is_awake = true;
    tc_fabric_tell(sim, fabric, TC_FABRIC_WOKE, -1, -1, 0);
}

void tc_fabric_sleep(const tc_sim *sim, tc_fabric *fabric) {
    TC_EACH(tc_particle, particle, fabric->particles) particle->velocity = tc_xyz_all(0);
    fabric->is_awake = false;
    fabric->top_speed = 0;
    tc_fabric_tell(sim, fabric, TC_FABRIC_SLEPT, -1, -1, 0);
}

void tc_fabric_unsettle(const tc_sim *sim, tc_fabric *fabric) {
    fabric->allowance = TC_UNLIMITED;
    tc_fabric_wake(sim, fabric);
}

void tc_find_fabric_bounds(tc_fabric *fabric) {
    fabric->lower = fabric->upper = fabric->particles.items[0].position;
    TC_EACH(const tc_particle, particle, fabric->particles) {
        fabric->lower = tc_xyz_min(fabric->lower, particle->position);
        fabric->upper = tc_xyz_max(fabric->upper, particle->position);
    }
}

static tc_status set_fabric(tc_sim *sim, const tc_set_fabric_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    if (command->anchor >= 0) TC_TRY(tc_check_tool(sim, command->anchor, error));
    tc_fabric_settings *to = &fabric->settings;
    TC_COPY_FABRIC_SETTINGS(command)
    fabric->is_tuned = false;
    tc_wake_around(sim, fabric->lower, fabric->upper, fabric->weave->spacing);
    tc_fabric_unsettle(sim, fabric);
    return TC_OK;
}

static tc_status remove_fabric(tc_sim *sim, int64_t index, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, index, &fabric, error));
    tc_wake_around(sim, fabric->lower, fabric->upper, fabric->weave->spacing + fabric->weave->thickest);
    free_parts(fabric);
    tc_fabric husk = {.index = fabric->index, .kind = fabric->kind, .is_removed = true};
    memcpy(husk.name, fabric->name, sizeof husk.name);
    *fabric = husk;
    sim->has_new_weave = true;
    return TC_OK;
}

tc_status tc_apply_to_fabrics(tc_sim *sim, const tc_command *command, tc_error *error) {
    switch (command->kind) {
    case TC_COMMAND_add_frame:
        return tc_add_frame(sim, command, error);
    case TC_COMMAND_add_fabric:
        return tc_add_fabric(sim, command, error);
    case TC_COMMAND_pose_fabric:
        return tc_pose_fabric(sim, command, error);
    case TC_COMMAND_set_fabric:
        return set_fabric(sim, &command->set_fabric, error);
    case TC_COMMAND_set_trait:
        return tc_set_trait(sim, &command->set_trait, error);
    case TC_COMMAND_root_fabric:
        return tc_root_fabric(sim, &command->root_fabric, error);
    case TC_COMMAND_root_in_tissue:
        return tc_root_in_tissue(sim, &command->root_in_tissue, error);
    case TC_COMMAND_hold_particle:
        return tc_hold_particle(sim, &command->hold_particle, error);
    case TC_COMMAND_tie_particle:
        return tc_tie_particle(sim, &command->tie_particle, error);
    case TC_COMMAND_reset_fabric:
        return tc_reset_fabric(sim, &command->reset_fabric, error);
    case TC_COMMAND_lock_thread:
        return tc_lock_thread(sim, &command->lock_thread, error);
    case TC_COMMAND_remove_fabric:
        return remove_fabric(sim, command->remove_fabric.fabric, error);
    case TC_COMMAND_set_flow:
        return tc_set_flow(sim, &command->set_flow, error);
    default:
        return TC_REFUSE(error, "there is no such command");
    }
}

static bool changes_surroundings(tc_command_kind kind) {
    static const tc_command_kind kinds[] = {TC_COMMAND_add_tissue,   TC_COMMAND_rebuild,     TC_COMMAND_set_contact,
                                            TC_COMMAND_add_probe,    TC_COMMAND_add_grasper, TC_COMMAND_set_collider,
                                            TC_COMMAND_reshape,      TC_COMMAND_remove,      TC_COMMAND_remove_fabric,
                                            TC_COMMAND_reset_fabric, TC_COMMAND_set_fabric};
    for (size_t i = 0; i < TC_COUNT_OF(kinds); i++)
        if (kinds[i] == kind) return true;
    return false;
}

void tc_fabrics_follow_command(tc_sim *sim, const tc_command *command) {
    if (command->kind == TC_COMMAND_remove) tc_stop_flows_on(sim, command->remove.tool);
    TC_EACH_FABRIC(fabric, sim) {
        if (command->kind == TC_COMMAND_open) tc_ungrasp(sim, fabric, command->open.tool, TC_FABRIC_WAS_LET_GO);
        if (command->kind == TC_COMMAND_remove) tc_lose_tool(sim, fabric, command->remove.tool);
        if (command->kind == TC_COMMAND_rebuild) tc_follow_tissue(sim, fabric, command->rebuild.body);
        fabric->has_new_tissue |= command->kind == TC_COMMAND_add_tissue || command->kind == TC_COMMAND_rebuild;
        if (changes_surroundings(command->kind)) tc_fabric_unsettle(sim, fabric);
    }
}
