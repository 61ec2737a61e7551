#include "engine/fabrics/roots.h"

#include <string.h>

#include "engine/contact/ties.h"
#include "engine/fabrics/traits.h"
#include "engine/stepping/sleep.h"
#include "engine/tools/colliders.h"
#include "engine/tools/tools.h"

enum { WORLD, LOCAL };

// A pose moves with its root, so one that is handed from root to root could be taken ever further away.
static tc_xyz reposed(const tc_frame *from, const tc_frame *to, tc_xyz pose) {
    return tc_xyz_saturate(tc_to_local(to, tc_to_world(from, pose)), TC_MOST_POSE);
}

static void replant(tc_fabric *fabric, tc_fabric_root root) {
    TC_EACH(tc_particle, particle, fabric->particles) {
        particle->pose = reposed(&fabric->root.frame, &root.frame, particle->pose);
        particle->next_pose = reposed(&fabric->root.frame, &root.frame, particle->next_pose);
    }
    root.first_frame = root.frame;
    fabric->root = root;
    fabric->is_tuned = false;
}

static tc_frame unturned_at(tc_xyz position) {
    return tc_frame_of(&(tc_placement){position, {{TC_ONE(TC_UNIT_BITS)}}});
}

void tc_uproot(tc_fabric *fabric) {
    replant(fabric, (tc_fabric_root){.tool = -1, .frame = unturned_at(tc_xyz_all(0))});
}

tc_status tc_root_fabric(tc_sim *sim, const tc_root_fabric_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    if (command->tool >= 0) TC_TRY(tc_check_tool(sim, command->tool, error));
    if (command->tool < 0)
        tc_uproot(fabric);
    else
        replant(fabric,
                (tc_fabric_root){.tool = command->tool, .frame = tc_frame_of(&sim->tools[command->tool].placement)});
    tc_fabric_wake(sim, fabric);
    return TC_OK;
}

tc_status tc_root_in_tissue(tc_sim *sim, const tc_root_in_tissue_command *command, tc_error *error) {
    tc_fabric *fabric;
    tc_tie_end point = TC_END_OF(command, point);
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    TC_TRY(tc_check_tie_end(sim, &point, error));
    replant(fabric, (tc_fabric_root){.tool = -1,
                                     .is_in_tissue = true,
                                     .point = point,
                                     .frame = unturned_at(tc_tie_end_position(sim, &point))});
    tc_fabric_wake(sim, fabric);
    return TC_OK;
}

// What holds a particle, other than the root, holds it again wherever that leaves it.
static void reset(const tc_sim *sim, tc_fabric *fabric, bool keeps_shape) {
    TC_EACH(tc_particle, particle, fabric->particles) {
        particle->velocity = tc_xyz_all(0);
        if (keeps_shape) continue;
        particle->position = tc_to_world(&fabric->root.frame, particle->pose);
        particle->strain = particle->sunk = particle->leaning = particle->is_stray = 0;
        if (particle->holder == TC_HELD_BY_WORLD) particle->offset = particle->position;
        if (particle->holder != TC_HELD_BY_TOOL) continue;
        const tc_frame frame = tc_frame_of(&sim->tools[particle->tool].placement);
        particle->offset = tc_to_local(&frame, particle->position);
    }
    memset(fabric->root.felt, 0, sizeof fabric->root.felt);
    fabric->top_speed = fabric->settling = 0;
    if (keeps_shape) return;
    int32_t kept = 0;
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets) {
        eyelet->slack = TC_UNLIMITED;
        if (eyelet->particle >= 0) fabric->eyelets.items[kept++] = *eyelet;
    }
    fabric->eyelets.count = kept;
    fabric->needle.is_inside = false;
    tc_find_fabric_bounds(fabric);
}

tc_status tc_reset_fabric(tc_sim *sim, const tc_reset_fabric_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    tc_wake_around(sim, fabric->lower, fabric->upper, TC_MIN_VOXEL);
    reset(sim, fabric, command->keeps_shape);
    return TC_OK;
}

// Twice the arcsine, by halving.
static int64_t angle_of(int64_t half_sine) {
    int64_t turns = 0;
    for (int64_t part = TC_ONE(29); part > 0; part /= 2)
        if (tc_sine(turns + part) <= half_sine) turns += part;
    return half_sine < TC_ONE(22) ? 2 * half_sine : tc_mul_shift(turns, TC_PI_Q30, 30);
}

// Of the place `at` on a tool. A free body is taken to coast.
static tc_twist twist_of(const tc_sim *sim, int64_t index, tc_xyz at) {
    const tc_tool_state *tool = &sim->tools[index];
    tc_twist twist = {0};
    if (sim->scene.tools[index].is_free)
        twist.way = tc_xyz_ratio(tool->collider.flight.state.velocity, TC_ONE(TC_LENGTH_BITS - TC_FREE_SPEED_BITS),
                                 sim->settings.rate);
    if (sim->scene.tools[index].is_free || !sim->scene.tools[index].moves) return twist;
    const tc_frame from = tc_frame_of(&tool->placement), to = tc_frame_of(&tool->target);
    twist.way = tc_xyz_sub(tc_to_world(&to, tc_to_local(&from, at)), at);
    const int64_t angle = angle_of(tc_xyz_split(tc_half_turn(tool), &twist.turn));
    twist.turn = tc_xyz_scale(twist.turn, angle, TC_UNIT_BITS);
    return twist;
}

static int64_t radians_of(int64_t degrees) { return tc_mul_div(degrees, TC_PI_Q30, TC_Q16(180)); }

// It feels no more than the limits, and only after a lag.
static void feel(const tc_sim *sim, tc_fabric *fabric, int which, int64_t speed_limit, int64_t turn_limit) {
    const int64_t rate = sim->settings.rate, share = TC_ONE(48) / (TC_Q16(1) + fabric->settings.smoothing * rate);
    tc_twist goal = fabric->root.moved[which], *felt = &fabric->root.felt[which];
    if (speed_limit > 0) tc_xyz_limit(&goal.way, speed_limit * TC_ONE(TC_LENGTH_BITS - TC_PARAMETER_BITS) / rate);
    if (turn_limit > 0) tc_xyz_limit(&goal.turn, radians_of(turn_limit) / rate);
    const tc_twist next = {tc_between(felt->way, goal.way, share, 32), tc_between(felt->turn, goal.turn, share, 32)};
    *felt = memcmp(&next, felt, sizeof next) == 0 ? goal : next;
}

static tc_frame next_frame(const tc_sim *sim, const tc_fabric_root *root) {
    if (root->is_in_tissue) return unturned_at(tc_tie_end_position(sim, &root->point));
    return root->tool < 0 ? root->frame : tc_frame_of(&sim->tools[root->tool].target);
}

static void carry(const tc_sim *sim, tc_fabric *fabric) {
    const tc_frame from = fabric->root.frame, to = next_frame(sim, &fabric->root);
    if (memcmp(&from, &to, sizeof to) == 0) return;
    TC_EACH(tc_particle, particle, fabric->particles) {
        particle->position = tc_xyz_saturate(tc_to_world(&to, tc_to_local(&from, particle->position)), TC_WORLD_EDGE);
        particle->velocity = tc_rotate(&to.rotation, tc_rotate_back(&from.rotation, particle->velocity));
    }
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets) eyelet->slack = TC_UNLIMITED;
    fabric->root.frame = to;
    tc_find_fabric_bounds(fabric);
    tc_fabric_unsettle(sim, fabric);
}

static bool is_paused(const tc_fabric *fabric) {
    const tc_fabric_settings *settings = &fabric->settings;
    if (settings->is_paused || settings->pause_distance == 0) return settings->is_paused;
    TC_EACH(const tc_particle, particle, fabric->particles)
        if (tc_quick_length(tc_xyz_sub(particle->position, settings->pause_point)) <= settings->pause_distance)
            return false;
    return true;
}

static bool teleports(const tc_fabric_settings *settings, const tc_twist *twist) {
    return (settings->teleport_distance > 0 && tc_xyz_length(twist->way) > settings->teleport_distance) ||
           (settings->teleport_angle > 0 && tc_xyz_length(twist->turn) > radians_of(settings->teleport_angle));
}

void tc_plan_root(tc_sim *sim, tc_fabric *fabric) {
    tc_fabric_root *root = &fabric->root;
    const tc_fabric_settings *settings = &fabric->settings;
    const tc_twist whole =
        root->tool >= 0 ? twist_of(sim, root->tool, root->frame.origin) : (tc_twist){.way = root->last_way};
    const bool was_frozen = fabric->is_frozen;
    fabric->is_frozen = is_paused(fabric);
    if (fabric->is_frozen && !was_frozen) memset(fabric->couplings, 0, sizeof fabric->couplings);
    if (fabric->is_frozen != was_frozen) tc_wake_around(sim, fabric->lower, fabric->upper, TC_MIN_VOXEL);
    root->has_jumped =
        !fabric->is_frozen && root->tool >= 0 && !sim->scene.tools[root->tool].is_free && teleports(settings, &whole);
    if (fabric->is_frozen || root->has_jumped) {
        memset(root->moved, 0, sizeof root->moved);
        memset(root->felt, 0, sizeof root->felt);
        if (!root->has_jumped) return;
        carry(sim, fabric);
        if (settings->teleport_resets) reset(sim, fabric, false);
        tc_fabric_tell(sim, fabric, TC_FABRIC_TELEPORTED, -1, root->tool, 0);
        return;
    }
    root->moved[WORLD] =
        settings->anchor >= 0 ? twist_of(sim, settings->anchor, root->frame.origin) : (tc_twist){.way = whole.way};
    root->moved[LOCAL] =
        (tc_twist){tc_xyz_sub(whole.way, root->moved[WORLD].way), tc_xyz_sub(whole.turn, root->moved[WORLD].turn)};
    feel(sim, fabric, WORLD, settings->world_speed_limit, settings->world_turn_limit);
    feel(sim, fabric, LOCAL, settings->local_speed_limit, settings->local_turn_limit);
}

void tc_follow_root(const tc_sim *sim, tc_fabric *fabric) {
    if (fabric->is_frozen) carry(sim, fabric);
    const tc_frame next = next_frame(sim, &fabric->root);
    if (fabric->root.is_in_tissue) fabric->root.last_way = tc_xyz_sub(next.origin, fabric->root.frame.origin);
    fabric->root.frame = next;
    if (!fabric->is_posing) return;
    TC_EACH(tc_particle, particle, fabric->particles) particle->pose = particle->next_pose;
    fabric->is_tuned &= fabric->kind == TC_FABRIC_MESH;
    fabric->is_posing = false;
}

bool tc_root_moves(const tc_fabric *fabric) {
    static const tc_twist still[2];
    return fabric->is_posing || (!fabric->root.is_in_tissue && memcmp(fabric->root.moved, still, sizeof still) != 0);
}
