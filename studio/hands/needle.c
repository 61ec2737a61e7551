// A curved needle rides on a frame at the centre of its arc, which turns it once round for each bite.
#include "api/rotations.h"
#include "studio/hands/hands.h"

enum { TURN_STRIDES = 48 };
static const float shortest_bite = 0.003F, widest_bite = 1.9F; // The second is in radii.
static const float turning_seconds = 1.2F, lifting_speed = 0.03F;
static const double thread_spacing = 0.001;

static float radius_of(const studio_hands *self) {
    tc_needle_info info;
    if (tc_needle_get_info(self->world, self->needle, &info, NULL) != TC_OK) return STUDIO_SETTING(self, needle_radius);
    return (float)tc_vec_length(tc_vec_sub(info.tip, info.centre));
}

// Its thread trails off to one side, clear of the tissue.
static tc_status provide(studio_hands *self, studio_pose pose, tc_error *error) {
    const float radius = radius_of(self), length = STUDIO_SETTING(self, thread_length);
    const tc_vec thread[] = {
        studio_vec(pose.at + studio_turned(pose.rotation, (tc_float3){radius + 0.002F, -0.001F, 0.002F})),
        studio_vec(pose.at +
                   studio_turned(pose.rotation, (tc_float3){radius + 0.5F * length, 0.1F * length, 0.85F * length}))};
    // It is sharp, or a shallow bite would only dent soft tissue.
    const tc_property traits[] = {{.key = "friction", .number = 0.05}, {.key = "puncture_force", .number = 0.005}};
    tc_needle_def def = tc_default_needle_def();
    def.fabric.name = "hand needle";
    def.fabric.style.properties = traits;
    def.fabric.style.property_count = TC_COUNT_OF(traits);
    def.radius = radius;
    def.at = studio_vec(pose.at);
    def.rotation = pose.rotation;
    def.thread_line = (tc_polyline){thread, TC_COUNT_OF(thread)};
    def.thread_spacing = thread_spacing;
    TC_TRY(tc_frame_create(self->world, def.at, def.rotation, studio_tool_name(STUDIO_NEEDLE), &def.fabric.root.tool,
                           error));
    TC_TRY(tc_needle_create(self->world, &def, &self->needle, error));
    return studio_take_tool(self, def.fabric.root.tool, error);
}

static tc_status bite(studio_hands *self, tc_float3 from, tc_float3 to, tc_float3 up, tc_error *error) {
    const float radius = radius_of(self), half = tc_length(to - from) / 2;
    if (2 * half > widest_bite * radius)
        return TC_REFUSE(error, "That bite is too wide for this needle, which spans %.0f mm",
                         1e3 * widest_bite * radius);
    up = tc_direction(tc_across(up, tc_direction(to - from)));
    const studio_pose pose = {(from + to) / 2 + up * sqrtf(radius * radius - half * half),
                              studio_rotation(to - from, up)};
    const studio_pose above = {pose.at + up * radius, pose.rotation};
    if (self->needle.id == 0) TC_TRY(provide(self, above, error));
    studio_hand *hand = studio_chosen(self);
    self->last_bite = to;
    TC_TRY(studio_go(self, above, STUDIO_WORKING, STUDIO_PASS, error));
    const tc_float3 axis = tc_cross(tc_direction(to - from), up);
    for (int i = 0; i <= TURN_STRIDES; i++) {
        const tc_turn turn = {studio_vec(axis), 360.0 * i / TURN_STRIDES};
        const studio_waypoint waypoint = {.pose = {pose.at, tc_compose(tc_rotation_of(turn), pose.rotation)},
                                          .speed = lifting_speed,
                                          .turning_speed = 360 / turning_seconds};
        TC_TRY(studio_hand_go(hand, self->world, waypoint, error));
    }
    self->held[STUDIO_NEEDLE] = (studio_pose){pose.at + up * (1.5F * radius), pose.rotation};
    return studio_hand_go(hand, self->world,
                          (studio_waypoint){.pose = self->held[STUDIO_NEEDLE], .speed = lifting_speed}, error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    const studio_ray ray = self->pointer.ray;
    const tc_float3 centre = self->held[STUDIO_NEEDLE].at;
    studio_hit hit;
    const bool is_on_tissue = studio_cast(self->pane, ray, &hit) && hit.body >= 0;
    const bool is_on_needle = tc_length(tc_across(centre - ray.from, ray.along)) < radius_of(self);
    if (self->needle.id > 0 && (!is_on_tissue || is_on_needle || self->pointer.shift)) {
        *is_taken = true;
        studio_begin_carrying(self, centre);
        return TC_OK;
    }
    *is_taken = self->gesture.is_straight = is_on_tissue;
    return is_on_tissue ? studio_begin_stroke(self, error) : TC_OK;
}

static tc_status drag(studio_hands *self, tc_error *error) {
    if (!self->gesture.is_straight) return studio_carry(self, error);
    studio_glide_to(&self->gesture.glide, self->pointer.ray);
    return TC_OK;
}

static tc_status release(studio_hands *self, tc_error *error) {
    const studio_gesture *gesture = &self->gesture;
    if (!gesture->is_straight || tc_length(gesture->glide.at - gesture->start) < shortest_bite) return TC_OK;
    return bite(self, gesture->start, gesture->glide.at, gesture->glide.normal, error);
}

void studio_spare_thread(studio_hands *self) {
    studio_hand *hand = &self->hands[STUDIO_NEEDLE];
    tc_fabric_stats thread;
    if (hand->next == hand->route.count || studio_hand_is_busy(hand) ||
        tc_fabric_get_stats(self->world, self->needle, &thread, NULL) != TC_OK ||
        thread.max_tension < STUDIO_SETTING(self, draw))
        return;
    const studio_pose now = studio_hand_goal(hand, self->world);
    if (tc_dot(self->held[STUDIO_NEEDLE].at - now.at, now.at - self->last_bite) <= 0) return;
    hand->next = hand->route.count;
    self->held[STUDIO_NEEDLE] = now;
}

tc_status studio_lock_thread(studio_hands *self, tc_error *error) {
    if (self->needle.id == 0) return TC_REFUSE(error, "There is no thread to lock: take a bite first");
    return tc_needle_lock(self->world, self->needle, true, error);
}

tc_status studio_leave_thread(studio_hands *self, tc_error *error) {
    if (self->chosen != STUDIO_NEEDLE || self->needle.id == 0) return TC_OK;
    if (self->gesture.is_down || studio_hand_is_busy(studio_chosen(self)))
        return TC_REFUSE(error, "The needle is still moving");
    self->needle.id = 0;
    studio_chosen(self)->tool.id = 0;
    studio_chosen(self)->next = studio_chosen(self)->route.count;
    return TC_OK;
}

const studio_manner studio_needle = {"Drag from where the needle goes in to where it comes out. Then drag the needle, "
                                     "or anywhere off the tissue, to draw the thread up, and lock it.",
                                     NULL, press, drag, release};
