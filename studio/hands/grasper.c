// A grasper needs an edge that fits between its jaws. It finds the one nearest to a press, and slides onto it.
#include "studio/hands/hands.h"

enum { DIRECTIONS = 24 };
static const float jaw_length = 0.012F, jaw_width = 0.007F, opening = 0.014F, just_inside = 2e-5F;
static const float least_bite = 0.3F, deepest_bite = 0.85F; // In lengths of a jaw.

static studio_pose pose_over(const studio_hands *self, const studio_hit *hit, float clearance) {
    const tc_float3 up = studio_up_at(self, &(studio_hit){.normal = {0, 1, 0}});
    return (studio_pose){studio_overhead(self, hit->at, clearance), studio_rotation(self->pointer.right, up)};
}

static tc_status provide(studio_hands *self, const studio_hit *hit, tc_error *error) {
    if (studio_chosen(self)->tool.id > 0) return TC_OK;
    const studio_pose pose = pose_over(self, hit, opening * self->scale);
    tc_grasper_def def = tc_default_grasper_def();
    def.name = studio_tool_name(STUDIO_GRASPER);
    def.at = studio_vec(pose.at);
    def.rotation = pose.rotation;
    def.length = jaw_length * self->scale;
    def.width = jaw_width * self->scale;
    def.opening = opening * self->scale;
    def.friction = 0.6;
    tc_tool tool;
    TC_TRY(tc_grasper_create(self->world, &def, &tool, error));
    return studio_take_tool(self, tool, error);
}

static float gape_of(const tc_tool_state *tool) {
    return 2 * (tc_float_of(tool->collider.grip.widest, TC_LENGTH_BITS) - tc_metres(tool->solid.half_size)[1]);
}

static tc_status rise_over(studio_hands *self, studio_pose pose, tc_error *error) {
    const float clearance = gape_of(studio_tool_of(studio_chosen(self), self->world));
    studio_pose now = studio_hand_goal(studio_chosen(self), self->world);
    now.at = studio_overhead(self, now.at, clearance);
    pose.at = studio_overhead(self, pose.at, clearance);
    TC_TRY(studio_go(self, now, STUDIO_TRAVELLING, STUDIO_PASS, error));
    return studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_PASS, error);
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    TC_TRY(provide(self, hit, error));
    const float clearance = gape_of(studio_tool_of(studio_chosen(self), self->world));
    studio_pose pose = studio_hand_goal(studio_chosen(self), self->world);
    // One that starts low rises before it crosses the tissue.
    const tc_float3 above = studio_overhead(self, pose.at, 0.9F * clearance);
    const bool is_low = tc_length(above - pose.at) > 1e-4F;
    pose.at = studio_overhead(self, is_low ? pose.at : hit->at, clearance);
    return is_low ? studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_PASS, error)
                  : studio_follow(self, pose, STUDIO_TRAVELLING, error);
}

static tc_float3 around(tc_float3 axis, int index) {
    const float angle = 2 * TC_PI * (float)index / DIRECTIONS;
    return tc_any_across(axis) * cosf(angle) + tc_cross(axis, tc_any_across(axis)) * sinf(angle);
}

static float way_out(const studio_hands *self, tc_float3 from, tc_float3 along) {
    return studio_cast_out(self->pane, (studio_ray){from, along});
}

// The thinnest way through the tissue under a place: straight in, or across it. Its length is returned.
static float find_thinnest(const studio_hands *self, const studio_hit *hit, float length, tc_axes *grip) {
    const float depth = way_out(self, hit->at - hit->normal * just_inside, -hit->normal);
    const tc_float3 inside = hit->at - hit->normal * tc_least(depth / 2, length / 3);
    float thinnest = depth;
    *grip = (tc_axes){.origin = hit->at - hit->normal * (depth / 2), .y = hit->normal};
    // On a wedge, the jaws lie evenly between its two faces.
    studio_hit under;
    const studio_ray back = {hit->at - hit->normal * (depth + length / 8), hit->normal};
    if (isfinite(depth) && studio_cast(self->pane, back, &under)) grip->y = tc_direction(hit->normal - under.normal);
    for (int i = 0; i < DIRECTIONS / 2; i++) {
        const tc_float3 way = around(hit->normal, i);
        const float ahead = way_out(self, inside, way), behind = way_out(self, inside, -way);
        if (!(ahead + behind < thinnest)) continue;
        thinnest = ahead + behind;
        *grip = (tc_axes){.origin = inside + way * ((ahead - behind) / 2), .y = way};
    }
    return thinnest;
}

static tc_status refuse_thickness(const tc_tool_state *tool, tc_error *error) {
    return TC_REFUSE(error,
                     "It is too thick there for the grasper, whose jaws open to %.0f mm: forceps take hold anywhere",
                     1e3 * gape_of(tool));
}

// How far the open jaws can go past the edge, which is at the grip's origin, before their tips meet tissue.
static float find_room(const studio_hands *self, const tc_tool_state *tool, const tc_axes *grip) {
    const tc_float3 half_size = tc_metres(tool->solid.half_size), across = tc_cross(grip->x, grip->y) * half_size[2];
    const float start = 2 * half_size[0];
    float room = INFINITY;
    for (int corner = 0; corner < 6; corner++) {
        const tc_float3 offset =
            grip->y * (gape_of(tool) * (corner % 2 ? 0.48F : -0.48F)) + across * (float)(corner % 3 - 1);
        studio_hit hit;
        if (studio_cast(self->pane, (studio_ray){grip->origin + offset - grip->x * start, grip->x}, &hit))
            room = tc_least(room, hit.distance - start);
    }
    return room;
}

// The jaws point along the grip's x, and close along its y.
static tc_status find_edge(const studio_hands *self, const studio_hit *hit, const tc_tool_state *tool, tc_axes *grip,
                           tc_error *error) {
    const float length = 2 * tc_metres(tool->solid.half_size)[0];
    if (!(find_thinnest(self, hit, length, grip) < 2 * gape_of(tool))) return refuse_thickness(tool, error);
    float nearest = INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        const float distance = way_out(self, grip->origin, around(grip->y, i));
        if (distance < nearest) nearest = distance, grip->x = -around(grip->y, i);
    }
    if (nearest > 1.5F * length) return TC_REFUSE(error, "The grasper takes an edge: press nearer to one");
    grip->origin -= grip->x * nearest;
    const float bite = tc_least(deepest_bite * length, find_room(self, tool, grip) - 0.1F * length);
    if (bite < least_bite * length) return refuse_thickness(tool, error);
    grip->origin += grip->x * (bite - length / 2);
    return TC_OK;
}

static tc_status set_grip(studio_hands *self, tc_error *error) {
    const tc_tool tool = studio_chosen(self)->tool;
    double friction;
    tc_collider_def collider;
    TC_TRY(tc_tool_get_collider(self->world, tool, &friction, &collider, error));
    collider.force = self->settings[STUDIO_SETTING_grip];
    return tc_tool_set_collider(self->world, tool, friction, &collider, error);
}

static tc_status take_hold(studio_hands *self, const studio_hit *hit, tc_error *error) {
    TC_TRY(provide(self, hit, error));
    const tc_tool_state *tool = studio_tool_of(studio_chosen(self), self->world);
    tc_axes grip;
    TC_TRY(find_edge(self, hit, tool, &grip, error));
    const studio_pose held = self->held[STUDIO_GRASPER] = (studio_pose){grip.origin, studio_rotation(grip.x, grip.y)};
    const studio_pose before = {held.at - grip.x * (2.4F * tc_metres(tool->solid.half_size)[0]), held.rotation};
    TC_TRY(rise_over(self, before, error));
    TC_TRY(studio_go(self, before, STUDIO_TRAVELLING, STUDIO_OPEN, error));
    return studio_go(self, held, STUDIO_WORKING, STUDIO_CLOSE, error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    studio_hit hit = {.at = self->held[STUDIO_GRASPER].at};
    if (!self->is_holding[STUDIO_GRASPER]) {
        if (!studio_cast(self->pane, self->pointer.ray, &hit)) return TC_OK;
        TC_TRY(take_hold(self, &hit, error));
    }
    *is_taken = self->is_holding[STUDIO_GRASPER] = true;
    studio_begin_carrying(self, hit.at);
    return set_grip(self, error);
}

const studio_manner studio_grasper = {
    "Press on a thin edge to take it, and drag to lift. Let go of the button with Shift down to keep holding.", hover,
    press, studio_carry, studio_stop_carrying};
