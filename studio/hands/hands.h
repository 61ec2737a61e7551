// From the pointer to the instruments. Each has a hand of its own, so one can hold while another cuts.
#pragma once

#include "studio/hands/hand.h"
#include "studio/hands/settings.h"
#include "studio/hands/surface.h"
#include "studio/task.h"

typedef enum studio_phase { STUDIO_DOWN, STUDIO_MOVE, STUDIO_UP } studio_phase;

typedef struct studio_pointer {
    studio_ray ray;
    tc_float3 right; // On the screen.
    bool shift;
} studio_pointer;

// From a press to its release.
typedef struct studio_gesture {
    bool is_down, has_begun, is_straight, was_holding;
    studio_glide glide;
    tc_float3 start, anchor; // On the surface: where it began, and where the instrument has got to.
    tc_float3 wake, heading; // The heading is from the wake, which trails the pointer.
    tc_float3 facing;        // Of the plane in which something that is held is dragged,
    tc_float3 offset;        // and from the pointer's place in that to the tool.
} studio_gesture;

typedef struct studio_hands {
    tc_world *world;
    const studio_pane *pane;
    studio_task *task;
    double settings[STUDIO_SETTING_COUNT];
    studio_instrument chosen;
    studio_hand hands[STUDIO_INSTRUMENTS];
    bool is_own[STUDIO_INSTRUMENTS];      // The studio made its tool, and so may put it aside.
    bool is_holding[STUDIO_INSTRUMENTS];  // Or it will be, by the end of its route.
    studio_pose held[STUDIO_INSTRUMENTS]; // Where one that holds is being taken.
    studio_gesture gesture;
    studio_pointer pointer;
    bool is_hover_due;
    float scale;        // Of instruments and speeds: 1 for a pad of tissue, and more for a whole organ.
    tc_point first_end; // Of a stitch that has no second yet.
    tc_fabric_id needle;
    tc_float3 last_bite; // Where the needle came out.
} studio_hands;

// What an instrument does. `press` says whether a gesture begins, and `hover` may be NULL.
typedef struct studio_manner {
    const char *hint;
    tc_status (*hover)(studio_hands *self, const studio_hit *hit, tc_error *error);
    tc_status (*press)(studio_hands *self, bool *is_taken, tc_error *error);
    tc_status (*drag)(studio_hands *self, tc_error *error);
    tc_status (*release)(studio_hands *self, tc_error *error);
} studio_manner;

extern const studio_manner studio_scalpel, studio_forceps, studio_grasper, studio_scissors, studio_probe, studio_stitch,
    studio_needle;

#define STUDIO_SETTING(self, key) ((float)(self)->settings[STUDIO_SETTING_##key])

// hands.c
void studio_hands_init(studio_hands *self);
// Takes up the task's tools, or those that an earlier attempt left. The settings stay.
void studio_hands_begin(studio_hands *self, tc_world *world, const studio_pane *pane, studio_task *task);
void studio_hands_end(studio_hands *self);
tc_status studio_hands_choose(studio_hands *self, studio_instrument instrument, tc_error *error);
tc_status studio_hands_point(studio_hands *self, studio_phase phase, const studio_pointer *pointer, tc_error *error);
// As if the button were released.
tc_status studio_hands_release(studio_hands *self, tc_error *error);
// Before each step.
tc_status studio_hands_advance(studio_hands *self, tc_error *error);
bool studio_hands_are_busy(const studio_hands *self);
bool studio_is_suggested(const studio_hands *self, studio_instrument instrument);

// For the manners. These act on the chosen instrument.
static inline studio_hand *studio_chosen(studio_hands *self) { return &self->hands[self->chosen]; }
const char *studio_tool_name(studio_instrument instrument);
// Makes way for a new tool, and then takes note of it.
tc_status studio_discard_tool(studio_hands *self, tc_error *error);
tc_status studio_take_tool(studio_hands *self, tc_tool tool, tc_error *error);
typedef enum studio_pace { STUDIO_TRAVELLING, STUDIO_WORKING } studio_pace;
tc_status studio_go(studio_hands *self, studio_pose pose, studio_pace pace, studio_deed deed, tc_error *error);
// Toward a pose that the pointer may soon replace.
tc_status studio_follow(studio_hands *self, studio_pose pose, studio_pace pace, tc_error *error);
// The task's up, or else the surface's.
tc_float3 studio_up_at(const studio_hands *self, const studio_hit *hit);
// Straight above `place`, and that far clear of all the tissue, for a tool that would push it on the way.
tc_float3 studio_overhead(const studio_hands *self, tc_float3 place, float clearance);
// Starts the gesture's glide, start and anchor.
tc_status studio_begin_stroke(studio_hands *self, tc_error *error);

// carrying.c: forceps, a grasper or a needle, dragged across the screen from a place on it.
void studio_begin_carrying(studio_hands *self, tc_float3 place);
tc_status studio_carry(studio_hands *self, tc_error *error);
// It keeps its hold if Shift or its setting says so.
tc_status studio_stop_carrying(studio_hands *self, tc_error *error);
tc_status studio_turn_held(studio_hands *self, tc_turn turn, tc_error *error);
tc_status studio_let_go(studio_hands *self, tc_error *error);
// Opens a grasper that has lost its hold.
tc_status studio_notice_slips(studio_hands *self, tc_error *error);

// needle.c
// Stops a pull once the thread is as tight as it is set to be.
void studio_spare_thread(studio_hands *self);
tc_status studio_lock_thread(studio_hands *self, tc_error *error);
tc_status studio_leave_thread(studio_hands *self, tc_error *error);

// feedback.c
tc_status studio_stage_gesture(const studio_hands *self, tc_stage *stage, tc_error *error);
void studio_describe_hands(const studio_hands *self, cJSON *object);
const studio_manner *studio_manner_of(studio_instrument instrument);
