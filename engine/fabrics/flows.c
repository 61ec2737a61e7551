#include "engine/fabrics/flows.h"

#include <inttypes.h>

#include "engine/tools/tools.h"

tc_status tc_set_flow(tc_sim *sim, const tc_set_flow_command *command, tc_error *error) {
    if (command->flow > sim->flow_count) return TC_REFUSE(error, "there is no flow %d", (int)command->flow);
    if (command->tool >= 0) TC_TRY(tc_check_tool(sim, command->tool, error));
    sim->flows[command->flow] = *command;
    sim->flow_count += command->flow == sim->flow_count;
    TC_EACH_FABRIC(fabric, sim) tc_fabric_wake(sim, fabric);
    return TC_OK;
}

void tc_stop_flows_on(tc_sim *sim, int64_t tool) {
    for (tc_set_flow_command *flow = sim->flows; flow < sim->flows + sim->flow_count; flow++) {
        if (flow->tool != tool || flow->is_off) continue;
        flow->is_off = true;
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "after step %" PRId64 ", flow %d stopped: '%s', which it was on, was removed", sim->steps,
                      (int)flow->flow + 1, sim->tools[tool].name);
    }
}

static tc_frame frame_of(const tc_sim *sim, const tc_set_flow_command *flow) {
    const tc_frame own = tc_frame_of(&(tc_placement){flow->position, flow->rotation});
    if (flow->tool < 0) return own;
    const tc_frame carrier = tc_frame_of(&sim->tools[flow->tool].target);
    tc_frame frame = {.origin = tc_to_world(&carrier, own.origin)};
    for (int i = 0; i < 3; i++) frame.rotation.row[i] = tc_rotate_back(&own.rotation, carrier.rotation.row[i]);
    return frame;
}

bool tc_flows_reach(const tc_sim *sim, const tc_fabric *fabric, int64_t margin, bool if_changing) {
    for (const tc_set_flow_command *flow = sim->flows; flow < sim->flows + sim->flow_count; flow++) {
        const bool moves =
            flow->tool >= 0 && (sim->scene.tools[flow->tool].moves || sim->scene.tools[flow->tool].is_free);
        if (flow->is_off || (if_changing && !moves && flow->turbulence * flow->speed == 0)) continue;
        const tc_xyz centre = frame_of(sim, flow).origin;
        const int64_t reach = flow->shape == TC_FLOW_BOX ? tc_xyz_length(flow->half_size) : flow->radius;
        if (flow->shape == TC_FLOW_DIRECTIONAL ||
            tc_boxes_meet(centre, centre, fabric->lower, fabric->upper, reach + margin))
            return true;
    }
    return false;
}

void tc_load_flows(const tc_sim *sim) {
    for (int32_t i = 0; i < sim->flow_count; i++) {
        const tc_set_flow_command *flow = &sim->flows[i];
        const int64_t cycles_a_second = flow->frequency * TC_ONE(16);
        sim->scene.flows[i] = (tc_current){
            .frame = frame_of(sim, flow),
            .half_size = flow->half_size,
            .shape = flow->shape,
            .radius = tc_max(flow->radius, 1),
            .speed = flow->speed,
            .density = flow->is_off ? 0 : flow->density,
            .turbulence = flow->turbulence,
            .noise = flow->noise,
            .seed = flow->seed,
            .phase = (int64_t)(tc_divide((tc_i128)cycles_a_second * sim->age, sim->settings.rate) & (TC_ONE(60) - 1)),
            .phase_change = cycles_a_second / sim->scene.clock->substeps_per_second,
            .cycles_a_metre = flow->speed == 0 ? 0 : tc_saturate(cycles_a_second / flow->speed, TC_Q16(10000))};
    }
}
