#include "engine/fabrics/holding.h"

#include <inttypes.h>

#include "engine/contact/ties.h"
#include "engine/fabrics/grasping.h"
#include "engine/fabrics/roots.h"
#include "engine/stepping/sleep.h"
#include "engine/tools/tools.h"

void tc_set_holder(const tc_sim *sim, tc_fabric *fabric, int32_t particle, tc_holder_kind holder, int64_t tool,
                   bool is_grasped) {
    const bool is_steel = particle < fabric->needle.rigid;
    for (int32_t i = is_steel ? 0 : particle; i < (is_steel ? fabric->needle.rigid : particle + 1); i++) {
        tc_particle *own = &fabric->particles.items[i];
        own->holder = holder;
        own->tool = holder == TC_HELD_BY_TOOL ? tool : -1;
        own->is_grasped = is_grasped;
        own->offset = holder == TC_HELD_BY_WORLD ? own->position : tc_xyz_all(0);
        if (holder != TC_HELD_BY_TOOL) continue;
        const tc_frame frame = tc_frame_of(&sim->tools[tool].placement);
        own->offset = tc_to_local(&frame, own->position);
    }
    fabric->is_tuned = false;
    tc_fabric_unsettle(sim, fabric);
}

static tc_status find_particle(const tc_sim *sim, int64_t index, int64_t particle, tc_fabric **fabric,
                               tc_error *error) {
    TC_TRY(tc_find_fabric(sim, index, fabric, error));
    if ((*fabric)->kind == TC_FABRIC_MESH)
        return TC_REFUSE(error, "'%s' is a moving mesh, and all of it follows its pose", (*fabric)->name);
    return tc_check_particle(*fabric, particle, error);
}

static void untie(tc_sim *sim, tc_fabric *fabric, int64_t particle) {
    int32_t kept = 0;
    TC_EACH(const tc_eyelet, eyelet, fabric->eyelets) {
        if (eyelet->particle == particle)
            tc_body_wake(sim, sim->bodies[eyelet->point.body]);
        else
            fabric->eyelets.items[kept++] = *eyelet;
    }
    fabric->eyelets.count = kept;
}

tc_status tc_hold_particle(tc_sim *sim, const tc_hold_particle_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(find_particle(sim, command->fabric, command->particle, &fabric, error));
    if ((command->holder == TC_HELD_BY_TOOL) != (command->tool >= 0))
        return TC_REFUSE(error, "hold_particle: its tool is missing or not wanted");
    if (command->tool >= 0) TC_TRY(tc_check_tool(sim, command->tool, error));
    untie(sim, fabric, command->particle);
    tc_set_holder(sim, fabric, (int32_t)command->particle, (tc_holder_kind)command->holder, command->tool, false);
    return TC_OK;
}

tc_status tc_tie_particle(tc_sim *sim, const tc_tie_particle_command *command, tc_error *error) {
    tc_fabric *fabric;
    tc_tie_end point = TC_END_OF(command, point);
    TC_TRY(find_particle(sim, command->fabric, command->particle, &fabric, error));
    TC_TRY(tc_check_tie_end(sim, &point, error));
    TC_TRY(TC_RESERVE(fabric->eyelets, 1, error));
    untie(sim, fabric, command->particle);
    tc_set_holder(sim, fabric, (int32_t)command->particle, TC_HELD_BY_NOTHING, -1, false);
    TC_APPEND(fabric->eyelets, error,
              (tc_eyelet){.point = point, .particle = command->particle, .slack = TC_UNLIMITED});
    return TC_OK;
}

void tc_lose_tool(tc_sim *sim, tc_fabric *fabric, int64_t tool) {
    tc_ungrasp(sim, fabric, tool, TC_FABRIC_WAS_LET_GO);
    const bool was_root = fabric->root.tool == tool, was_anchor = fabric->settings.anchor == tool;
    bool was_holder = false;
    for (int32_t i = 0; fabric->kind != TC_FABRIC_MESH && i < fabric->particles.count; i++) {
        const tc_particle *particle = &fabric->particles.items[i];
        if (particle->tool != tool && !(was_root && particle->holder == TC_HELD_BY_ROOT)) continue;
        tc_set_holder(sim, fabric, i, TC_HELD_BY_NOTHING, -1, false);
        was_holder = true;
    }
    if (was_root) tc_uproot(fabric);
    if (was_anchor) fabric->settings.anchor = -1;
    if (was_root || was_holder || was_anchor)
        tc_sim_notify(sim, TC_EVENT_WARNING, -1, "after step %" PRId64 ", '%s' lost its %s: '%s' was removed%s",
                      sim->steps, fabric->name,
                      was_root     ? "root"
                      : was_holder ? "holder"
                                   : "anchor",
                      sim->tools[tool].name, was_holder ? ", and what that held is now free" : "");
}

static bool survives(const tc_sim *sim, tc_tie_end *point, int64_t rebuilt) {
    return point->body != rebuilt && tc_tie_end_follows_cut(sim, point);
}

void tc_follow_tissue(tc_sim *sim, tc_fabric *fabric, int64_t rebuilt) {
    int64_t lost = -1;
    int32_t kept = 0;
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets) {
        if (survives(sim, &eyelet->point, rebuilt))
            fabric->eyelets.items[kept++] = *eyelet;
        else
            lost = eyelet->point.body;
    }
    fabric->eyelets.count = kept;
    if (fabric->needle.is_inside && !survives(sim, &fabric->needle.last_inside, rebuilt))
        fabric->needle.is_inside = false;
    if (fabric->root.is_in_tissue && !survives(sim, &fabric->root.point, rebuilt)) {
        lost = fabric->root.point.body;
        tc_uproot(fabric);
    }
    if (lost < 0) return;
    tc_sim_notify(sim, TC_EVENT_WARNING, (int32_t)lost,
                  "in step %" PRId64 ", '%s' lost its hold on a point in '%s', which was %s", sim->steps, fabric->name,
                  sim->bodies[lost]->name, lost == rebuilt ? "rebuilt" : "cut away");
    tc_fabric_unsettle(sim, fabric);
}
