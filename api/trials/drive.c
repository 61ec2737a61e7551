// Tools that follow a trial, a move for each step.
#include <stdio.h>

#include "api/rotations.h"
#include "api/trials/trial.h"
#include "api/world.h"
#include "engine/cutting/blades.h"

// A tool that is this near to its first pose needs no approach.
static const double near_metres = 1e-6, near_degrees = 1e-3;

typedef struct driven {
    const tc_follower *follower;
    const tc_tracked_tool *source;
    bool is_blunted; // By us, until its motion is seen again.
} driven;

typedef struct drive {
    tc_world *world;
    const tc_trial *trial;
    driven tools[TC_MAX_MOTION_TOOLS];
    int count;
    int64_t from, to, steps, approach_steps;
} drive;

tc_drive_def tc_default_drive_def(void) { return (tc_drive_def){.to = -1, .approach = 0.5}; }

static int64_t time_of_step(const drive *self, int64_t step) {
    return tc_min(self->from + tc_mul_div(step, TC_SECOND, self->world->sim->settings.rate), self->to);
}

static tc_move_def move_to(const drive *self, const driven *tool, tc_followed_pose pose) {
    const bool is_mounted = self->world->mounts[tool->follower->tool.id - 1].is_mounted;
    return (tc_move_def){.has_to = true,
                         .to = pose.position,
                         .has_rotation = tool->follower->rotate && tool->source->has_rotation && !is_mounted,
                         .rotation = pose.rotation};
}

static tc_followed_pose pose_at(const drive *self, const driven *tool, int64_t step) {
    return tc_follow(self->trial, tool->source, tool->follower, time_of_step(self, step));
}

static bool is_at_start(const drive *self, const driven *tool) {
    const tc_move_def move = move_to(self, tool, pose_at(self, tool, 0));
    tc_vec position;
    tc_rotation rotation;
    tc_tool_get_pose(self->world, tool->follower->tool, &position, &rotation, NULL);
    tc_tool_get_joints(self->world, tool->follower->tool, NULL, &position, NULL);
    return tc_vec_length(tc_vec_sub(move.to, position)) <= near_metres &&
           (!move.has_rotation || tc_turn_of(tc_compose(move.rotation, tc_inverse(rotation))).degrees <= near_degrees);
}

static tc_status add_follower(drive *self, const tc_follower *follower, tc_error *error) {
    driven *tool = &self->tools[self->count];
    *tool = (driven){.follower = follower};
    TC_TRY(tc_world_check_usable(self->world, follower->tool, error));
    TC_TRY(tc_find_followed(self->trial, follower, &tool->source, error));
    const char *name = self->world->sim->tools[follower->tool.id - 1].name;
    for (int other = 0; other < self->count; other++)
        if (self->tools[other].follower->tool.id == follower->tool.id)
            return TC_REFUSE(error, "'%s' is given twice", name);
    if (follower->has_gripper && !tc_is_scissors(self->world, follower->tool) &&
        !tc_is_grasper(self->world, follower->tool))
        return TC_REFUSE(error, "'%s' has no jaws for a gripper to work", name);
    for (int64_t step = 0; step <= self->steps; step++) {
        char what[2 * TC_NAME_SIZE];
        const tc_vec position = pose_at(self, tool, step).position;
        if (tc_quantise_position("", position, &(tc_xyz){0}, NULL) == TC_OK) continue;
        snprintf(what, sizeof what, "register the motion first: at %g s, '%s' at",
                 (double)time_of_step(self, step) / 1e9, name);
        return tc_quantise_position(what, position, &(tc_xyz){0}, error);
    }
    self->count++;
    return TC_OK;
}

static tc_status plan(drive *self, const tc_drive_def *def, tc_error *error) {
    const double duration = tc_trial_get_facts(self->trial).duration, to = def->to == -1 ? duration : def->to;
    if (def->follower_count < 1 || def->follower_count > TC_MAX_MOTION_TOOLS)
        return TC_REFUSE(error, "it takes from 1 to %d tools, not %d", TC_MAX_MOTION_TOOLS, def->follower_count);
    TC_TRY(tc_check_number("from", def->from, 0, duration, error));
    TC_TRY(tc_check_number("to", to, def->from, duration, error));
    TC_TRY(tc_world_count_steps(self->world, "approach", def->approach, &self->approach_steps, error));
    self->from = llround(def->from * 1e9);
    self->to = llround(to * 1e9);
    // Rounded up, but for a clock's own rounding, so that the last pose is reached.
    self->steps = tc_max((int64_t)ceil((to - def->from) * (double)self->world->sim->settings.rate - 1e-3), 1);
    TC_TRY(tc_world_check_time(self->world, self->steps, error));
    bool needs_approach = false;
    for (int i = 0; i < def->follower_count; i++) {
        TC_TRY(add_follower(self, &def->followers[i], error));
        needs_approach |= !is_at_start(self, &self->tools[i]);
    }
    if (!needs_approach) self->approach_steps = 0;
    return tc_world_check_time(self->world, self->approach_steps + self->steps, error);
}

static tc_status blunt(drive *self, driven *tool, bool is_unseen, tc_error *error) {
    if (is_unseen == tool->is_blunted) return TC_OK;
    const tc_tool id = tool->follower->tool;
    TC_TRY(tc_world_check_usable(self->world, id, error));
    const tc_tool_state *state = &self->world->sim->tools[id.id - 1];
    if (is_unseen && !(tc_has_blade(state) && state->blade.is_cutting)) return TC_OK;
    tool->is_blunted = is_unseen;
    return tc_tool_set_cutting(self->world, id, !is_unseen, error);
}

static tc_status aim(drive *self, const driven *tool, int64_t step, double time, tc_error *error) {
    const tc_follower *follower = tool->follower;
    const tc_followed_pose pose = pose_at(self, tool, step);
    tc_move_def move = move_to(self, tool, pose);
    move.time = time;
    move.ease = step == 0;
    TC_TRY(tc_tool_move(self->world, follower->tool, &move, error));
    if (!follower->has_gripper) return TC_OK;
    const double closure = (pose.gripper - follower->open) / (follower->shut - follower->open);
    return tc_world_work_jaws(self->world, follower->tool, fmin(fmax(closure, 0), 1), time, false, error);
}

// Whether any of that step is in a gap that splits the track. It warns as each such gap begins.
static bool crosses_gap(const drive *self, const driven *tool, int64_t step) {
    const int64_t start = time_of_step(self, step - 1), end = time_of_step(self, step);
    const tc_tracked_tool *source = tool->source;
    bool is_unseen = false;
    for (int32_t i = tc_sample_by(self->trial, source, start); i + 1 < source->samples.count; i++) {
        const int64_t lost = tc_time_of_sample(self->trial, source, i),
                      found = tc_time_of_sample(self->trial, source, i + 1);
        if (lost >= end) break;
        if (found - lost <= source->longest_bridge) continue;
        is_unseen = true;
        if (lost < start && step > 1) continue;
        // The engine is built without floating point, so it cannot be passed any to print.
        char text[TC_EVENT_TEXT_SIZE];
        snprintf(text, sizeof text, "'%s' was not seen from %g to %g s: it goes straight across, and cuts nothing",
                 source->name, (double)lost / 1e9, (double)found / 1e9);
        tc_sim_notify(self->world->sim, TC_EVENT_WARNING, -1, "%s", text);
    }
    return is_unseen;
}

static tc_status play(drive *self, double approach, tc_error *error) {
    driven *const end = self->tools + self->count;
    for (driven *tool = self->tools; tool < end && self->approach_steps > 0; tool++) {
        TC_TRY(blunt(self, tool, true, error));
        TC_TRY(aim(self, tool, 0, approach, error));
    }
    TC_TRY(tc_world_advance(self->world, self->approach_steps, error));
    for (int64_t step = 1; step <= self->steps; step++) {
        for (driven *tool = self->tools; tool < end; tool++) {
            TC_TRY(blunt(self, tool, crosses_gap(self, tool, step), error));
            TC_TRY(aim(self, tool, step, 0, error));
        }
        TC_TRY(tc_step(self->world, error));
    }
    return TC_OK;
}

static void doubt_registration(const drive *self) {
    const double largest_miss = 0.003, miss = self->trial->placing.error;
    if (miss <= largest_miss) return;
    char text[TC_EVENT_TEXT_SIZE];
    snprintf(text, sizeof text, "the registered landmarks miss by %.3g mm RMS: check their order and units",
             miss * 1e3);
    tc_sim_notify(self->world->sim, TC_EVENT_WARNING, -1, "%s", text);
}

tc_status tc_trial_drive(tc_world *world, const tc_trial *trial, const tc_drive_def *def, tc_error *error) {
    drive self = {.world = world, .trial = trial};
    TC_TRY(plan(&self, def, error));
    doubt_registration(&self);
    tc_status status = play(&self, def->approach, error);
    for (int i = 0; i < self.count; i++) {
        const tc_status sharpened = blunt(&self, &self.tools[i], false, status == TC_OK ? error : NULL);
        if (status == TC_OK) status = sharpened;
    }
    return status;
}

tc_status tc_trial_note_warnings(tc_world *world, const tc_trial *trial, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_EACH(const tc_motion_note, note, trial->tracking.warnings) {
        tc_sim_notify(world->sim, TC_EVENT_WARNING, -1, "motion: %s", note->text);
    }
    return tc_world_flush_events(world, error);
}
