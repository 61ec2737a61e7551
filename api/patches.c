// Reads the engine's touches and claims, and falls back on the wrench alone for a load that has neither.
#include "api/patches.h"

#include "api/quantise.h"
#include "api/vectors.h"
#include "engine/contact/contact.h"
#include "engine/cutting/blades.h"
#include "engine/tools/colliders.h"
#include "kernels/nodes.h"

// Sums over the surface points that a tool touches, or the nodes that it holds.
typedef struct patch_sum {
    double area;
    int32_t touches, slips;
    double modulus; // Area times E / (1 - ν²).
    tc_vec normal;  // Area times the normal.
} patch_sum;

static void add_face(patch_sum *sum, const tc_body *body, int64_t young, tc_vec normal) {
    const double side = tc_real(body->voxel, TC_LENGTH_BITS), area = side * side,
                 poisson = tc_real(body->material.poisson, TC_UNIT_BITS);
    sum->area += area;
    sum->modulus += area * tc_real(young, TC_PARAMETER_BITS) / (1 - poisson * poisson);
    sum->normal = tc_vec_add(sum->normal, tc_vec_scale(normal, area));
}

// A rigid disc of radius a meets 2 a E / (1 - ν²).
static double punch_stiffness(const patch_sum *sum) { return 2 * sqrt(sum->area / M_PI) * sum->modulus / sum->area; }

static bool has_distances(const tc_tool_state *tool) { return tool->kind == TC_TOOL_PROBE && tc_is_colliding(tool); }

static int64_t gap_to(const tc_tool_state *tool, const tc_frame *frame, tc_xyz position, tc_vec *normal) {
    tc_xyz outward;
    const int64_t gap = tc_form_distance(&tool->collider.form.form, tool->collider.form.distances,
                                         tc_to_local(frame, position), &outward);
    *normal = tc_vec_scale(tc_real_vec(tc_rotate(&frame->rotation, outward), TC_UNIT_BITS), -1);
    return gap;
}

static void add_touches(patch_sum *sum, const tc_sim *sim, const tc_body *body, int32_t tool) {
    const tc_scene *scene = &sim->scene;
    const tc_tool_state *state = &sim->tools[tool];
    const tc_frame frame = tc_frame_of(&state->placement);
    for (int32_t index = body->layout.points.first; index < body->layout.points.end; index++) {
        int32_t touch = 0;
        for (int i = 0; i < TC_TOUCHES; i++)
            if (tc_abs(scene->touch[i][index]) % TC_LOWER_JAW == tool + 1) touch = scene->touch[i][index];
        if (touch == 0 || scene->points[index].mass == 0) continue;
        sum->touches++;
        sum->slips += touch < 0;
        tc_vec normal = {0, 0, 0};
        if (has_distances(state)) gap_to(state, &frame, tc_point_position(scene, &scene->points[index]), &normal);
        add_face(sum, body, body->material.young, normal);
    }
}

// Of a lump of n nodes, only about n^(2/3) face any one way.
static double holding_stiffness(const tc_sim *sim, int32_t tool) {
    patch_sum sum = {0};
    int32_t count = 0;
    for (const tc_claim *claim = sim->claims; claim < sim->claims + sim->claim_count; claim++) {
        if (claim->tool != tool || !claim->is_active) continue;
        add_face(&sum, sim->bodies[claim->body], sim->bodies[claim->body]->material.young, (tc_vec){0, 0, 0});
        count++;
    }
    return count > 0 ? punch_stiffness(&sum) * pow(count, -1.0 / 6) : 0;
}

// The nearest surface point within `reach`, as a wall that will be felt when the gap has closed.
static tc_contact_patch find_wall(const tc_sim *sim, int32_t tool, double reach) {
    const tc_tool_state *state = &sim->tools[tool];
    const tc_tool_motion motion = tc_tool_motion_of(sim, tool);
    const tc_frame frame = tc_frame_of(&state->placement);
    int64_t least = llround(ldexp(reach, TC_LENGTH_BITS));
    tc_contact_patch patch = {.kind = TC_FORCE_FREE};
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        if (!tc_tool_collides(state, body) || !tc_sweep_is_near(&motion, body, tc_max(least, 0))) continue;
        for (int32_t index = body->layout.points.first; index < body->layout.points.end; index++) {
            const tc_surface_point *point = &sim->scene.points[index];
            if (point->mass == 0) continue;
            const tc_xyz corner = tc_node_position(&sim->scene, point->corner[point->nearest]);
            if (!tc_within_sweep(&motion, corner, least + 2 * body->voxel)) continue;
            const tc_xyz position = tc_point_position(&sim->scene, point);
            tc_vec normal;
            const int64_t gap = gap_to(state, &frame, position, &normal);
            if (gap >= least) continue;
            least = gap;
            patch_sum sum = {0};
            add_face(&sum, body, body->material.young, normal);
            patch = (tc_contact_patch){.kind = TC_FORCE_CONTACT,
                                       .centre = tc_real_vec(position, TC_LENGTH_BITS),
                                       .normal = normal,
                                       .gap = tc_real(tc_max(gap, 0), TC_LENGTH_BITS),
                                       .along = punch_stiffness(&sum)};
        }
    }
    return patch;
}

// A tool can be loaded with no surface point touching it, as a blade is. It then counts one voxel's face.
static patch_sum sum_contact(const tc_sim *sim, int32_t tool) {
    patch_sum sum = {0};
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        if (!body->couplings[tool].is_loaded) continue;
        const double before = sum.area;
        add_touches(&sum, sim, body, tool);
        if (sum.area == before) add_face(&sum, body, body->material.young, (tc_vec){0, 0, 0});
    }
    return sum;
}

static bool can_pull(const tc_sim *sim, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (tie->is_holding && tie->tool == index) return true;
    }
    if (tc_has_collider(tool)) return tool->collider.grip.is_holding || tool->collider.values.stickiness > 0;
    return !tc_has_blade(tool);
}

tc_contact_patch tc_find_patch(const tc_sim *sim, int32_t tool, const tc_wrench *wrench, double reach) {
    const tc_tool_state *state = &sim->tools[tool];
    const double held = holding_stiffness(sim, tool), force = tc_vec_length(wrench->force);
    if (held > 0)
        return (tc_contact_patch){.kind = TC_FORCE_HELD, .centre = wrench->centre, .along = held, .across = held};
    if (force == 0)
        return has_distances(state) ? find_wall(sim, tool, reach) : (tc_contact_patch){.kind = TC_FORCE_FREE};

    const patch_sum sum = sum_contact(sim, tool);
    const double stiffness = sum.area > 0 ? punch_stiffness(&sum) : 0;
    if (can_pull(sim, tool))
        return (tc_contact_patch){
            .kind = TC_FORCE_HELD, .centre = wrench->centre, .along = stiffness, .across = stiffness};
    // Round a thin tool the normals cancel, and then the force is the better guide.
    const bool has_normal = tc_vec_dot(sum.normal, wrench->force) > 0.1 * sum.area * force;
    const tc_vec normal = has_normal ? sum.normal : wrench->force;
    // Mindlin's 2 (1 - ν) / (2 - ν), for tissue that is nearly incompressible.
    return (tc_contact_patch){.kind = TC_FORCE_CONTACT,
                              .centre = wrench->centre,
                              .normal = tc_vec_scale(normal, 1 / tc_vec_length(normal)),
                              .along = stiffness,
                              .across = state->collider.values.friction > 0 ? stiffness * 2 / 3 : 0,
                              .friction = tc_real(state->collider.values.friction, TC_PARAMETER_BITS),
                              .slips = sum.slips > 0.9 * sum.touches};
}
