// A hand takes one tool along a route at a hand's speed, however fast the pointer went, one recorded move a step.
#pragma once

#include "api/world.h"

// What is done on reaching a waypoint.
typedef enum studio_deed {
    STUDIO_PASS,
    STUDIO_START_CUTTING,
    STUDIO_STOP_CUTTING,
    STUDIO_CLOSE,
    STUDIO_OPEN,
    STUDIO_SEW
} studio_deed;

typedef struct studio_pose {
    tc_float3 at;
    tc_rotation rotation;
} studio_pose;

typedef struct studio_seam {
    tc_point ends[2];
    double strength, tightening;
} studio_seam;

typedef struct studio_waypoint {
    studio_pose pose;
    float speed;
    float turning_speed; // In degrees a second, or 0 for a quick wrist's.
    bool is_loose;       // The next waypoint replaces it,
    bool is_eased;       // and it slows down toward it.
    studio_deed deed;
    studio_seam seam;
} studio_waypoint;

typedef struct studio_hand {
    tc_tool tool; // Zeroed until it has one.
    TC_LIST(studio_waypoint) route;
    int32_t next;
    bool has_arrived; // At the next waypoint, whose deed is still to do.
    float wait;       // For jaws.
} studio_hand;

tc_status studio_hand_go(studio_hand *hand, const tc_world *world, studio_waypoint waypoint, tc_error *error);
// Before each step. After a failure it drops its route.
tc_status studio_hand_advance(studio_hand *hand, tc_world *world, tc_error *error);
// Where it will be at the end of its route, but for a loose waypoint.
studio_pose studio_hand_goal(const studio_hand *hand, const tc_world *world);
static inline bool studio_hand_is_busy(const studio_hand *hand) {
    return hand->next < hand->route.count && !hand->route.items[hand->next].is_loose;
}

static inline const tc_tool_state *studio_tool_of(const studio_hand *hand, const tc_world *world) {
    return &world->sim->tools[hand->tool.id - 1];
}
static inline tc_vec studio_vec(tc_float3 value) { return (tc_vec){value[0], value[1], value[2]}; }
static inline tc_float3 studio_float3(tc_vec value) {
    return (tc_float3){(float)value.x, (float)value.y, (float)value.z};
}
// Takes +y to `y`, and +x as near to `x` as that allows.
tc_rotation studio_rotation(tc_float3 x, tc_float3 y);
tc_float3 studio_turned(tc_rotation rotation, tc_float3 vector);
