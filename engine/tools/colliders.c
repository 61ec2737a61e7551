#include "engine/tools/colliders.h"

#include <string.h>

#include "engine/contact/contact.h"
#include "engine/cutting/blades.h"
#include "engine/tools/flight.h"
#include "engine/tools/jaws.h"
#include "kernels/passes/parts.h"

enum { MAX_SWEEP_SAMPLES = 256 };
#define EVERYWHERE (4 * TC_WORLD_EDGE)

tc_xyz tc_half_turn(const tc_tool_state *tool) {
    const int64_t *from = tool->placement.rotation.e, *to = tool->target.rotation.e;
    const tc_xyz a = tc_xyz_of(from[1], from[2], from[3]), b = tc_xyz_of(to[1], to[2], to[3]);
    const tc_xyz turn =
        tc_xyz_add(tc_xyz_sub(tc_xyz_scale(b, from[0], TC_UNIT_BITS), tc_xyz_scale(a, to[0], TC_UNIT_BITS)),
                   tc_xyz_cross(a, b, TC_UNIT_BITS));
    return tc_quaternion_dot(tool->placement.rotation, tool->target.rotation) < 0 ? tc_xyz_scale(turn, -1, 0) : turn;
}

// An angle is at most π times the sine of its half.
int64_t tc_turning_travel(const tc_tool_state *tool, int64_t reach) {
    return tc_mul_shift(reach, tc_xyz_length(tc_half_turn(tool)) * 22 / 7, TC_UNIT_BITS);
}

// A solid that holds the tool, both jaws and the gap between them included, and where in the tool its centre is.
static tc_solid envelope_of(const tc_tool_state *tool, tc_xyz *centre) {
    const tc_form *form = &tool->collider.form.form;
    tc_solid solid = tool->solid;
    solid.half_size.e[1] += tool->collider.grip.widest;
    *centre = tc_xyz_all(0);
    if (tool->collider.form_hash == 0) return solid;
    *centre = tc_xyz_scale(tc_xyz_add(form->lower, form->upper), 1, 1);
    return (tc_solid){TC_SOLID_BOX, tc_xyz_sub(form->upper, *centre), 0};
}

static int64_t reach_of(const tc_tool_state *tool) {
    tc_xyz centre;
    const tc_solid solid = envelope_of(tool, &centre);
    return solid.kind == TC_SOLID_PLANE ? EVERYWHERE
                                        : tc_xyz_length(centre) + tc_xyz_length(solid.half_size) + solid.radius;
}

// The furthest that its move in the next step takes any of its surface.
static int64_t tool_travel(const tc_tool_state *tool) {
    return tc_xyz_length(tc_xyz_sub(tool->target.position, tool->placement.position)) +
           tc_turning_travel(tool, reach_of(tool));
}

int64_t tc_fall(const tc_sim *sim) {
    return tc_xyz_length(sim->settings.gravity) * TC_ONE(TC_LENGTH_BITS - TC_GRAVITY_BITS - 1) /
           (sim->settings.rate * sim->settings.rate);
}

static int64_t coasting(const tc_sim *sim, int64_t speed) {
    return speed * TC_ONE(TC_LENGTH_BITS - TC_VELOCITY_BITS) / sim->settings.rate;
}

int64_t tc_tool_speed(const tc_sim *sim, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    const tc_grip *grip = &tool->collider.grip;
    if (tc_is_free(tool) && !tool->collider.is_carried) return coasting(sim, tool->collider.flight.speed);
    if (!tc_jaws_are_busy(sim, tool)) return tool_travel(tool);
    const bool is_steady = grip->is_holding && tool->blade.closure == tool->blade.target_closure;
    return tool_travel(tool) + (is_steady ? 0 : tc_min(sim->scene.tools[index].jaws.travel, grip->widest));
}

// A free body can be struck by anything that moves, and leave twice as fast.
static int64_t wandering(const tc_sim *sim, const tc_tool_state *own) {
    int64_t fastest = 0;
    for (int32_t i = 0; i < sim->body_count; i++) fastest = tc_max(fastest, coasting(sim, sim->bodies[i]->top_speed));
    for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++)
        if (tool != own && !tc_has_blade(tool))
            fastest = tc_max(fastest, tool_travel(tool) + coasting(sim, tool->collider.flight.speed));
    return 2 * (fastest + tc_fall(sim)) + coasting(sim, own->collider.flight.speed);
}

int64_t tc_tool_stray(const tc_sim *sim, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    if (sim->scene.tools[index].is_free) return wandering(sim, tool) / 2;
    return tc_turning_travel(tool, reach_of(tool)) / 4 + sim->scene.tools[index].jaws.travel / 4;
}

static void widen_sweep(const tc_tool_state *tool, const tc_placement *placement, int64_t margin,
                        tc_tool_motion *motion) {
    const tc_frame frame = tc_frame_of(placement);
    tc_xyz centre;
    const tc_solid solid = envelope_of(tool, &centre);
    centre = tc_to_world(&frame, centre);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t *row = frame.rotation.row[axis].e;
        const tc_xyz spread = tc_xyz_of(tc_abs(row[0]), tc_abs(row[1]), tc_abs(row[2]));
        // The slack covers the rounding of the rotation.
        const int64_t extent =
            tc_xyz_dot(spread, solid.half_size, TC_UNIT_BITS) + solid.radius + margin + TC_MIN_VOXEL / 100;
        const bool is_plane = solid.kind == TC_SOLID_PLANE, is_square_on = row[0] == 0 && row[2] == 0;
        const int64_t below = is_plane && !(is_square_on && row[1] < 0) ? EVERYWHERE : extent;
        const int64_t above = is_plane && !(is_square_on && row[1] > 0) ? EVERYWHERE : extent;
        motion->lower.e[axis] = tc_min(motion->lower.e[axis], centre.e[axis] - below);
        motion->upper.e[axis] = tc_max(motion->upper.e[axis], centre.e[axis] + above);
    }
}

tc_tool_motion tc_tool_motion_of(const tc_sim *sim, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    const tc_collider *collider = &tool->collider;
    const int64_t rate = sim->settings.rate;
    tc_tool_motion motion = {.from = tool->placement,
                             .to = tool->target,
                             .form = collider->form.form,
                             .lower = tool->target.position,
                             .upper = tool->target.position,
                             .friction = collider->values.friction,
                             .stickiness = collider->values.stickiness,
                             .release_distance =
                                 collider->values.stickiness > 0 ? collider->values.release_distance : 0,
                             .layer = (uint32_t)1 << collider->values.layer,
                             .mask = ~(uint32_t)collider->values.passes,
                             .first_foot = collider->first_foot,
                             .end_foot = collider->first_foot + collider->feet.count,
                             .moves = memcmp(&tool->placement, &tool->target, sizeof tool->target) != 0,
                             .collides = tc_is_colliding(tool),
                             .dents = collider->values.dents != 0};
    motion.form.field.first = collider->first_distance;
    motion.velocity = tc_xyz_scale(tc_xyz_sub(tool->target.position, tool->placement.position), rate,
                                   TC_LENGTH_BITS - TC_VELOCITY_BITS);
    // The half angle is the arcsine, of which two terms are enough for damping.
    const tc_xyz turn = tc_half_turn(tool);
    const int64_t arcsine_ratio = TC_ONE(TC_UNIT_BITS) + tc_xyz_dot(turn, turn, TC_UNIT_BITS) / 6;
    motion.spin = tc_xyz_scale(turn, 2 * rate * arcsine_ratio, 2 * TC_UNIT_BITS - 20);
    if (tc_is_free(tool)) tc_plan_flight(sim, tool, &motion);
    if (tool->kind == TC_TOOL_GRASPER && !tool->is_removed) tc_plan_jaws(sim, index, &motion);
    if (!motion.collides) return motion;
    const int64_t margin = motion.release_distance + (tc_is_free(tool) && !collider->is_carried
                                                          ? wandering(sim, tool)
                                                          : tc_turning_travel(tool, reach_of(tool)) / 2);
    widen_sweep(tool, &tool->placement, margin, &motion);
    if (motion.moves) widen_sweep(tool, &tool->target, margin, &motion);
    return motion;
}

bool tc_sweep_is_near(const tc_tool_motion *motion, const tc_body *body, int64_t margin) {
    return motion->collides &&
           tc_boxes_meet(motion->lower, motion->upper, body->lower, body->upper, margin + body->contact.margin);
}

// The least distance from the form to a surface point within `reach` of its sweep.
static int64_t least_gap(const tc_scene *scene, const tc_body *body, const tc_tool_motion *motion, int64_t reach,
                         const tc_frame *frames, int64_t count) {
    int64_t least = INT64_MAX;
    const tc_range points = tc_body_range(body, TC_POINTS);
    for (int32_t i = points.first; i < points.end; i++) {
        if (scene->points[i].mass == 0) continue;
        const tc_xyz position = tc_point_position(scene, &scene->points[i]);
        if (!tc_within_sweep(motion, position, reach + body->contact.margin)) continue;
        for (const tc_frame *frame = frames; frame < frames + count; frame++) TC_EACH_JAW(jaw, motion) {
                tc_xyz normal, local = tc_to_local(frame, position);
                local.e[1] -= jaw * motion->jaws.start;
                least = tc_min(least, tc_form_distance(&motion->form, scene->distances, local, &normal) -
                                          body->contact.margin);
            }
    }
    return least;
}

// A tool that may have beads can reach the surface between its points.
static int64_t beyond_points(const tc_tool_state *tool, const tc_body *body) {
    const tc_solid *solid = &tool->solid;
    const int64_t *half = solid->half_size.e, least = solid->radius + tc_min(half[0], tc_min(half[1], half[2]));
    const bool is_thick =
        solid->kind == TC_SOLID_PLANE || (tool->collider.form_hash == 0 && 2 * least >= 5 * body->voxel);
    return tool->collider.values.dents && !is_thick
               ? tc_xyz_length(tc_xyz_of(solid->radius, body->voxel * 3 / 4, 0)) - solid->radius
               : 0;
}

bool tc_sweep_touches(const tc_sim *sim, const tc_body *body, int32_t tool) {
    const tc_tool_motion *motion = &sim->scene.tools[tool];
    const int64_t reach = beyond_points(&sim->tools[tool], body);
    const bool has_busy_jaws = tc_jaws_are_busy(sim, &sim->tools[tool]);
    if (!(motion->moves || has_busy_jaws) || !tc_tool_collides(&sim->tools[tool], body) ||
        !tc_sweep_is_near(motion, body, reach))
        return false;
    const int64_t travel = tool_travel(&sim->tools[tool]);
    const int64_t samples = tc_clamp(4 * travel / body->voxel + 1, 1, MAX_SWEEP_SAMPLES);
    tc_frame frames[MAX_SWEEP_SAMPLES + 1];
    for (int64_t i = 0; i <= samples; i++) frames[i] = tc_frame_between(&motion->from, &motion->to, i, samples);
    return least_gap(&sim->scene, body, motion, reach, frames, samples + 1) <=
           travel / samples / 2 + reach + (has_busy_jaws ? motion->jaws.travel : 0);
}

// Whether a node under the surface is within `reach` of the form.
static bool reaches_interior(const tc_scene *scene, const tc_body *body, const tc_tool_motion *motion,
                             const tc_frame *frame, int64_t reach) {
    const tc_range nodes = tc_body_range(body, TC_NODES);
    for (int32_t slot = nodes.first; slot < nodes.end; slot++) {
        if (scene->mass[slot] < TC_ONE(TC_MASS_BITS)) continue;
        const tc_xyz position = tc_node_position(scene, slot);
        tc_xyz normal;
        if (tc_within_sweep(motion, position, reach) &&
            tc_form_distance(&motion->form, scene->distances, tc_to_local(frame, position), &normal) < reach)
            return true;
    }
    return false;
}

void tc_allow_overlap(const tc_sim *sim, tc_body *body, int32_t tool) {
    body->couplings[tool].allowance = 0;
    if (!tc_tool_collides(&sim->tools[tool], body)) return;
    const tc_tool_motion motion = tc_tool_motion_of(sim, tool);
    const tc_frame frame = tc_frame_of(&motion.from);
    const int64_t depth = -least_gap(&sim->scene, body, &motion, 0, &frame, 1);
    body->couplings[tool].allowance = tc_max(depth, 0);
    if (depth > body->voxel)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index, "'%s' starts inside '%s', and will ease it aside",
                      sim->tools[tool].name, body->name);
    else if (depth <= 0 && !motion.has_jaws && tc_sweep_is_near(&motion, body, 0) &&
             reaches_interior(&sim->scene, body, &motion, &frame,
                              least_gap(&sim->scene, body, &motion, body->voxel, &frame, 1) > body->voxel ? body->voxel
                                                                                                          : 0))
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "'%s' starts buried in '%s', and will pass through it freely: only the surface collides",
                      sim->tools[tool].name, body->name);
}

void tc_warn_if_thin(const tc_sim *sim, tc_body *body, int32_t tool) {
    const tc_solid *solid = &sim->tools[tool].solid;
    const int64_t *half = solid->half_size.e,
                  middle = tc_max(tc_min(half[0], half[1]), tc_min(tc_max(half[0], half[1]), half[2]));
    const int64_t least = tc_min(half[0], tc_min(half[1], half[2]));
    const bool is_narrow = solid->radius + middle < body->voxel, is_thin = 2 * (solid->radius + least) < body->voxel;
    if (sim->tools[tool].collider.values.dents || sim->tools[tool].collider.form_hash != 0 ||
        body->warned_of_tool[tool] || solid->kind == TC_SOLID_PLANE || !(is_narrow || is_thin))
        return;
    body->warned_of_tool[tool] = true;
    tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                  is_narrow ? "'%s' is under two voxels of '%s' wide, and may slip through its surface"
                            : "'%s' is thinner than a voxel of '%s', and its edges may slip through that surface",
                  sim->tools[tool].name, body->name);
}
