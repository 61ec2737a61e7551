#include "engine/tools/wrenches.h"

#include "engine/fabrics/fabric.h"
#include "engine/tissue/constants.h"

// The centres of several contacts are averaged by the size of their forces.
typedef struct wrench_sum {
    tc_i128 force[3], torque[3], weighted_lever[3], weight;
} wrench_sum;

// A tool that is only a ground feels damping, but has no centre of contact for it.
static void add_wrench(wrench_sum *sum, const tc_tool_wrench *wrench, bool is_touching) {
    const int64_t weight = is_touching ? tc_xyz_length(wrench->force) + 1 : 0;
    for (int axis = 0; axis < 3; axis++) {
        sum->force[axis] += wrench->force.e[axis];
        sum->torque[axis] += wrench->torque.e[axis];
        sum->weighted_lever[axis] += (tc_i128)weight * wrench->lever.e[axis];
    }
    sum->weight += weight;
}

static tc_tool_wrench finish_sum(const wrench_sum *sum) {
    tc_tool_wrench wrench = {0};
    for (int axis = 0; axis < 3; axis++) {
        wrench.force.e[axis] = tc_saturate(sum->force[axis], TC_ONE(62));
        wrench.torque.e[axis] = tc_saturate(sum->torque[axis], TC_ONE(62));
        if (sum->weight > 0) wrench.lever.e[axis] = (int64_t)tc_divide(sum->weighted_lever[axis], sum->weight);
    }
    return wrench;
}

tc_tool_wrench tc_wrench_of(const tc_load *load, tc_scaled to_newtons) {
    tc_tool_wrench wrench;
    for (int axis = 0; axis < 3; axis++) {
        const tc_scaled impulse = tc_scaled_of(tc_total_value(&load->impulse[axis]), 0);
        const tc_scaled moment = tc_scaled_of(tc_total_value(&load->moment[axis]), TC_POSITION_BITS);
        const tc_i128 weight = tc_total_value(&load->weight);
        const tc_i128 lever = weight > 0 ? tc_divide(tc_total_value(&load->weighted_lever[axis]), weight) : 0;
        wrench.force.e[axis] = tc_scaled_fixed(tc_scaled_mul(impulse, to_newtons), TC_NEWTON_BITS);
        wrench.torque.e[axis] = tc_scaled_fixed(tc_scaled_mul(moment, to_newtons), TC_TORQUE_BITS);
        wrench.lever.e[axis] = (int64_t)lever * TC_ONE(TC_LENGTH_BITS - TC_POSITION_BITS);
    }
    return wrench;
}

void tc_read_loads(const tc_sim *sim, tc_body *body) {
    const tc_scaled per_step = tc_scaled_of(sim->settings.rate, TC_MASS_BITS + TC_IMPULSE_BITS);
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        wrench_sum sum = {0};
        for (int32_t piece = 0; piece < body->topology.pieces.count; piece++) {
            const tc_load *load = &sim->scene.loads[(body->layout.pieces.first + piece) * sim->tool_count + tool];
            const bool is_touching = tc_total_value(&load->weight) > 0;
            if (!is_touching && body->topology.pieces.items[piece].ground != tool + 1) continue;
            const tc_tool_wrench wrench =
                tc_wrench_of(load, tc_scale_by_mass(body, &body->topology.pieces.items[piece], per_step));
            add_wrench(&sum, &wrench, is_touching);
        }
        body->couplings[tool].wrench = finish_sum(&sum);
        body->couplings[tool].is_loaded = sum.weight > 0;
    }
}

// What a free body does to a tool, from what that tool does to it. `way` is from the tool's origin to the body's.
static tc_tool_wrench reaction_to(const tc_tool_wrench *wrench, tc_xyz way) {
    const tc_xyz torque =
        tc_xyz_add(wrench->torque, tc_xyz_cross(way, wrench->force, TC_LENGTH_BITS + TC_NEWTON_BITS - TC_TORQUE_BITS));
    return (tc_tool_wrench){tc_xyz_scale(wrench->force, -1, 0), tc_xyz_scale(torque, -1, 0),
                            tc_xyz_add(wrench->lever, way)};
}

tc_tool_wrench tc_total_wrench(const tc_sim *sim, int32_t tool) {
    wrench_sum sum = {0};
    for (int32_t i = 0; i < sim->body_count; i++)
        add_wrench(&sum, &sim->bodies[i]->couplings[tool].wrench, sim->bodies[i]->couplings[tool].is_loaded);
    TC_EACH_FABRIC(fabric, sim) add_wrench(&sum, &fabric->couplings[tool].wrench, fabric->couplings[tool].is_loaded);
    const tc_tool_state *own = &sim->tools[tool];
    for (int32_t i = 0; i < sim->tool_count; i++) {
        const tc_coupling *knocks = sim->tools[i].collider.knocks;
        if (own->collider.knocks) add_wrench(&sum, &own->collider.knocks[i].wrench, own->collider.knocks[i].is_loaded);
        if (!knocks) continue;
        const tc_tool_wrench reaction =
            reaction_to(&knocks[tool].wrench, tc_xyz_sub(sim->tools[i].target.position, own->target.position));
        add_wrench(&sum, &reaction, knocks[tool].is_loaded);
    }
    return finish_sum(&sum);
}
