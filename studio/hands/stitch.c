// A stitch joins two places in the tissue. Its driver goes in at one and out at the other, but touches nothing.
#include "studio/hands/hands.h"

enum { ARC_STRIDES = 10 };
static const float jaw_length = 0.006F, clearance = 0.003F, bite_depth = 0.0005F, shortest = 0.002F, speed = 0.04F;

static studio_pose pose_at(const studio_hands *self, tc_float3 place, tc_float3 up) {
    const tc_float3 pointing = -tc_direction(up + tc_across(self->pointer.right, up) * 0.6F);
    return (studio_pose){place - pointing * (jaw_length / 2),
                         studio_rotation(pointing, tc_across(self->pointer.right, pointing))};
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    const tc_float3 up = studio_up_at(self, hit);
    const studio_pose pose = pose_at(self, hit->at + up * clearance, up);
    if (studio_chosen(self)->tool.id > 0) return studio_follow(self, pose, STUDIO_TRAVELLING, error);
    tc_grasper_def def = tc_default_grasper_def();
    def.name = studio_tool_name(STUDIO_STITCH);
    def.at = studio_vec(pose.at);
    def.rotation = pose.rotation;
    def.length = jaw_length;
    def.width = 0.0016;
    def.opening = 0.0002;
    def.collider.filter.ignores = UINT32_MAX;
    tc_tool tool;
    TC_TRY(tc_grasper_create(self->world, &def, &tool, error));
    return studio_take_tool(self, tool, error);
}

static tc_status sew(studio_hands *self, tc_float3 from, tc_point end, const studio_hit *hit, tc_error *error) {
    const tc_float3 up = studio_up_at(self, hit), to = hit->at;
    studio_waypoint waypoint = {.speed = speed * self->scale,
                                .seam = {{self->first_end, end},
                                         self->settings[STUDIO_SETTING_strength],
                                         self->settings[STUDIO_SETTING_tightening]}};
    self->first_end.id = 0;
    TC_TRY(studio_go(self, pose_at(self, from, up), STUDIO_TRAVELLING, STUDIO_PASS, error));
    for (int i = 1; i <= ARC_STRIDES; i++) {
        const float angle = TC_PI * (float)i / ARC_STRIDES;
        const tc_float3 dip = up * (0.35F * tc_length(to - from) * sinf(angle));
        waypoint.pose = pose_at(self, tc_mix(from, to, (1 - cosf(angle)) / 2) - dip, up);
        waypoint.deed = i == ARC_STRIDES ? STUDIO_SEW : STUDIO_PASS;
        TC_TRY(studio_hand_go(studio_chosen(self), self->world, waypoint, error));
    }
    return studio_go(self, pose_at(self, to + up * clearance, up), STUDIO_WORKING, STUDIO_PASS, error);
}

// Takes the place under the pointer as the first end, or as the second if it is far enough from that.
static tc_status pierce(studio_hands *self, bool *is_taken, tc_error *error) {
    studio_hit hit;
    tc_point point;
    tc_vec first = {0};
    if (!studio_cast(self->pane, self->pointer.ray, &hit) || hit.body < 0) return TC_OK;
    *is_taken = true;
    TC_TRY(hover(self, &hit, error));
    if (self->first_end.id > 0) TC_TRY(tc_point_get_position(self->world, self->first_end, &first, error));
    if (self->first_end.id > 0 && tc_length(hit.at - studio_float3(first)) < shortest) return TC_OK;
    TC_TRY(tc_point_create(self->world, (tc_tissue){hit.body + 1}, studio_vec(hit.at - hit.normal * bite_depth), &point,
                           error));
    if (self->first_end.id > 0) return sew(self, studio_float3(first), point, &hit, error);
    self->first_end = point;
    return TC_OK;
}

static tc_status release(studio_hands *self, tc_error *error) {
    bool is_taken;
    return self->first_end.id > 0 ? pierce(self, &is_taken, error) : TC_OK;
}

const studio_manner studio_stitch = {"Click on one side of the wound and then on the other, or drag across it.", hover,
                                     pierce, NULL, release};
