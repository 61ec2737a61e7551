#include "engine/tools/colliders.h"

#include <string.h>

#include "kernels/nodes.h"

enum { MAX_SWEEP_SAMPLES = 256 };
#define EVERYWHERE (4 * TC_WORLD_EDGE)

// The vector part of the turn from one rotation to the other, by the shorter way: the axis times sin(angle / 2).
static tc_xyz half_turn(const tc_tool_state *tool) {
    const int64_t *from = tool->placement.rotation.e, *to = tool->target.rotation.e;
    const tc_xyz a = tc_xyz_of(from[1], from[2], from[3]), b = tc_xyz_of(to[1], to[2], to[3]);
    const tc_xyz turn =
        tc_xyz_add(tc_xyz_sub(tc_xyz_scale(b, from[0], TC_UNIT_BITS), tc_xyz_scale(a, to[0], TC_UNIT_BITS)),
                   tc_xyz_cross(a, b, TC_UNIT_BITS));
    return tc_quaternion_dot(tool->placement.rotation, tool->target.rotation) < 0 ? tc_xyz_scale(turn, -1, 0) : turn;
}

// An angle is at most π times the sine of its half.
int64_t tc_turning_travel(const tc_tool_state *tool, int64_t reach) {
    return tc_mul_shift(reach, tc_xyz_length(half_turn(tool)) * 22 / 7, TC_UNIT_BITS);
}

// Of its surface.
static int64_t turning_travel(const tc_tool_state *tool) {
    const tc_solid *solid = &tool->solid;
    return tc_turning_travel(tool, solid->kind == TC_SOLID_PLANE ? EVERYWHERE
                                                                 : tc_xyz_length(solid->half_size) + solid->radius);
}

int64_t tc_tool_travel(const tc_tool_state *tool) {
    return tc_xyz_length(tc_xyz_sub(tool->target.position, tool->placement.position)) + turning_travel(tool);
}

static void widen_sweep(tc_tool_motion *motion, const tc_placement *placement, int64_t margin) {
    const tc_frame frame = tc_frame_of(placement);
    const tc_solid *solid = &motion->solid;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t *row = frame.rotation.row[axis].e;
        const tc_xyz spread = tc_xyz_of(tc_abs(row[0]), tc_abs(row[1]), tc_abs(row[2]));
        // The slack covers the rounding of the rotation.
        const int64_t extent =
            tc_xyz_dot(spread, solid->half_size, TC_UNIT_BITS) + solid->radius + margin + TC_MIN_VOXEL / 100;
        const bool is_plane = solid->kind == TC_SOLID_PLANE, is_square_on = row[0] == 0 && row[2] == 0;
        const int64_t below = is_plane && !(is_square_on && row[1] < 0) ? EVERYWHERE : extent;
        const int64_t above = is_plane && !(is_square_on && row[1] > 0) ? EVERYWHERE : extent;
        motion->lower.e[axis] = tc_min(motion->lower.e[axis], frame.origin.e[axis] - below);
        motion->upper.e[axis] = tc_max(motion->upper.e[axis], frame.origin.e[axis] + above);
    }
}

tc_tool_motion tc_tool_motion_of(const tc_tool_state *tool, int64_t rate) {
    tc_tool_motion motion = {.from = tool->placement,
                             .to = tool->target,
                             .solid = tool->solid,
                             .friction = tool->friction,
                             .lower = tool->target.position,
                             .upper = tool->target.position,
                             .moves = memcmp(&tool->placement, &tool->target, sizeof tool->target) != 0,
                             .collides = tool->kind == TC_TOOL_PROBE};
    motion.velocity = tc_xyz_scale(tc_xyz_sub(tool->target.position, tool->placement.position), rate,
                                   TC_LENGTH_BITS - TC_VELOCITY_BITS);
    // The half angle is the arcsine, of which two terms are enough for damping.
    const tc_xyz turn = half_turn(tool);
    const int64_t arcsine_ratio = TC_ONE(TC_UNIT_BITS) + tc_xyz_dot(turn, turn, TC_UNIT_BITS) / 6;
    motion.spin = tc_xyz_scale(turn, 2 * rate * arcsine_ratio, 2 * TC_UNIT_BITS - 20);
    if (!motion.collides) return motion;
    widen_sweep(&motion, &tool->placement, turning_travel(tool) / 2);
    if (motion.moves) widen_sweep(&motion, &tool->target, turning_travel(tool) / 2);
    return motion;
}

bool tc_sweep_is_near(const tc_tool_motion *motion, const tc_body *body, int64_t margin) {
    for (int axis = 0; axis < 3; axis++)
        if (motion->lower.e[axis] > body->upper.e[axis] + margin ||
            motion->upper.e[axis] < body->lower.e[axis] - margin)
            return false;
    return motion->collides;
}

// The least distance from the solid to a surface point within its sweep.
static int64_t least_gap(const tc_scene *scene, const tc_body *body, const tc_tool_motion *motion,
                         const tc_frame *frames, int64_t count) {
    int64_t least = INT64_MAX;
    const tc_range points = tc_body_range(body, TC_POINTS);
    for (int32_t i = points.first; i < points.end; i++) {
        if (scene->points[i].mass == 0) continue;
        const tc_xyz position = tc_point_position(scene, &scene->points[i]);
        if (!tc_within_sweep(motion, position, 0)) continue;
        tc_xyz normal;
        for (const tc_frame *frame = frames; frame < frames + count; frame++)
            least = tc_min(least, tc_solid_distance(&motion->solid, tc_to_local(frame, position), &normal));
    }
    return least;
}

bool tc_sweep_touches(const tc_sim *sim, const tc_body *body, int32_t tool) {
    const tc_tool_motion *motion = &sim->scene.tools[tool];
    if (!motion->moves) return false;
    const int64_t travel = tc_tool_travel(&sim->tools[tool]);
    const int64_t samples = tc_clamp(4 * travel / body->voxel + 1, 1, MAX_SWEEP_SAMPLES);
    tc_frame frames[MAX_SWEEP_SAMPLES + 1];
    for (int64_t i = 0; i <= samples; i++) frames[i] = tc_frame_between(&motion->from, &motion->to, i, samples);
    return least_gap(&sim->scene, body, motion, frames, samples + 1) <= travel / samples / 2;
}

void tc_allow_overlap(const tc_sim *sim, tc_body *body, int32_t tool) {
    const tc_tool_motion motion = tc_tool_motion_of(&sim->tools[tool], sim->settings.rate);
    if (!motion.collides) return;
    const tc_frame frame = tc_frame_of(&motion.from);
    const int64_t depth = -least_gap(&sim->scene, body, &motion, &frame, 1);
    body->couplings[tool].allowance = tc_max(depth, 0);
    if (depth > body->voxel)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index, "'%s' starts inside '%s', and will ease it aside",
                      sim->tools[tool].name, body->name);
}

void tc_warn_if_thin(const tc_sim *sim, tc_body *body, int32_t tool) {
    const tc_solid *solid = &sim->tools[tool].solid;
    const int64_t *half = solid->half_size.e,
                  middle = tc_max(tc_min(half[0], half[1]), tc_min(tc_max(half[0], half[1]), half[2]));
    const int64_t least = tc_min(half[0], tc_min(half[1], half[2]));
    const bool is_narrow = solid->radius + middle < body->voxel, is_thin = 2 * (solid->radius + least) < body->voxel;
    if (body->warned_of_tool[tool] || solid->kind == TC_SOLID_PLANE || !(is_narrow || is_thin)) return;
    body->warned_of_tool[tool] = true;
    tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                  is_narrow ? "'%s' is under two voxels of '%s' wide, and may slip through its surface"
                            : "'%s' is thinner than a voxel of '%s', and its edges may slip through that surface",
                  sim->tools[tool].name, body->name);
}
