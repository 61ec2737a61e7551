// The inside of a tc_world: the engine's world, its recording, and what the API keeps beside them.
#pragma once

#include <limits.h>

#include "api/haptics.h"
#include "api/mounts.h"
#include "api/quantise.h"
#include "recorder/writer.h"
#include "render/renderer.h"

enum { TC_MAX_MEASURES = 4096, TC_MAX_POINTS = 1 << 20 };

// A move in progress, from which each step's command is made.
typedef struct tc_motion {
    int64_t steps, steps_done;
    tc_placement start;
    tc_vec pivot, shift;
    tc_turn turn;
    bool ease;
    bool is_steered; // Its path is in the tool's mount.
} tc_motion;

typedef struct tc_jaw_motion {
    int64_t steps, steps_done;
    int64_t from, to;
} tc_jaw_motion;

typedef struct tc_material_point {
    int32_t body, copy; // The body is -1 while a restore has put the world before the point was made.
    double rest[3];     // In voxels from the lattice's lowest corner.
    tc_xyz anchor;      // The place nearest to it on its own side of the cuts so far.
    // What it last saw of its copy and its body.
    uint8_t real;
    int32_t piece;
    int64_t rebuilds, voxel;
} tc_material_point;

typedef struct tc_named_value {
    char name[TC_NAME_SIZE];
    double value;
} tc_named_value;

typedef TC_LIST(struct tc_fabric_notes) tc_fabric_notes_list;

struct tc_world {
    tc_world_def def; // Its strings are not kept.
    tc_sim *sim;
    tc_writer *writer;
    char *task;    // The text of its event, or NULL.
    tc_error halt; // Why it takes no more changes: it is finished, or its recording or a step failed.
    tc_motion motions[TC_MAX_TOOLS];
    tc_jaw_motion jaw_motions[TC_MAX_TOOLS];
    tc_mount mounts[TC_MAX_TOOLS];
    struct tc_estimator *estimators[TC_MAX_TOOLS]; // NULL until its force model is asked for.
    tc_haptics *haptics;                           // A list.
    TC_LIST(tc_material_point) points;
    int64_t followed_revisions;
    tc_fabric_notes_list fabrics;
    tc_flow_def flows[TC_MAX_FLOWS];
    TC_LIST(tc_named_value) measures;
    TC_LIST(tc_stroke) strokes;
    TC_LIST(int64_t) tensions; // Of each tie, as last recorded.
    TC_LIST(struct tc_snapshot_notes) snapshots;
    int32_t last_snapshot;
    int recorded_strokes;             // Unlike `strokes`, a restore does not take it back.
    TC_LIST(tc_sim_event) unrecorded; // A step's events wait here until the step itself is recorded.
    TC_LIST(tc_event) undelivered;
    int32_t delivered;
    tc_event_callback *listener;
    void *listener_context;
    bool is_finished;
    int failed_expectations;
    int64_t stepping_nanoseconds, recording_nanoseconds;

    tc_renderer renderer;
    char recording[PATH_MAX]; // Captures go beside it.
    int64_t command_count;
};

tc_status tc_world_check_running(const tc_world *world, tc_error *error);
// Passes on `status`, and halts the world if it is a failure.
tc_status tc_world_halt_on(tc_world *world, tc_status status, const tc_error *cause, tc_error *error);
// Applies a command and records it.
tc_status tc_world_submit(tc_world *world, const tc_command *command, tc_error *error);
tc_status tc_world_add_tool(tc_world *world, const tc_command *command, tc_tool *tool, tc_error *error);
// Makes a new world what `def`'s parent was, and starts its recording.
tc_status tc_world_branch(tc_world *world, const tc_world_def *def, tc_error *error);
tc_status tc_world_start_recording(tc_world *world, const tc_world_def *def, tc_error *error);
void tc_world_free_snapshots(tc_world *world);

// The engine's listener. Flushing records what it has held, and delivering passes that on to the program's.
void tc_world_hold_event(void *context, const tc_sim_event *event);
tc_status tc_world_flush_events(tc_world *world, tc_error *error);
tc_status tc_world_deliver_events(tc_world *world, tc_error *error);
// After anything that may have cut or rebuilt a tissue.
void tc_world_follow_points(tc_world *world);
double tc_volume_of(const tc_body *body, int64_t fill);
double tc_mass_of(const tc_body *body, int64_t fill);

tc_status tc_world_find_tissue(const tc_world *world, tc_tissue tissue, const tc_body **body, tc_error *error);
tc_status tc_world_check_tool(const tc_world *world, tc_tool tool, tc_error *error);
// The world must be running, and the tool not removed.
tc_status tc_world_check_usable(const tc_world *world, tc_tool tool, tc_error *error);
tc_status tc_world_find_point(const tc_world *world, tc_point point, const tc_material_point **found, tc_error *error);
// In lattice coordinates, within its copy's cell.
tc_xyz tc_place_of_point(const tc_world *world, const tc_material_point *point);
tc_vec tc_position_of_point(const tc_world *world, const tc_material_point *point);
// The path of a file beside the recording. `what` names the name in a message.
tc_status tc_world_name_output(const tc_world *world, const char *what, const char *name, const char *extension,
                               char path[PATH_MAX], tc_error *error);
tc_contact tc_real_contact(const tc_meeting *meeting);
tc_status tc_world_count_steps(const tc_world *world, const char *name, double seconds, int64_t *steps,
                               tc_error *error);
// Refuses to take that many more steps if they would pass the time limit.
tc_status tc_world_check_time(const tc_world *world, int64_t steps, tc_error *error);
tc_status tc_world_advance(tc_world *world, int64_t steps, tc_error *error);
tc_status tc_world_plan_move(const tc_world *world, tc_tool tool, const tc_move_def *move, tc_motion *motion,
                             tc_error *error);
// How much of the way it has gone after that many of its steps.
double tc_motion_share(const tc_motion *motion, int64_t step);
tc_status tc_motion_check_turn(const tc_motion *motion, double degrees, tc_error *error);
tc_status tc_world_work_jaws(tc_world *world, tc_tool tool, double closure, double time, bool wait, tc_error *error);
// Submits each moving tool's pose for the next step.
tc_status tc_world_submit_motions(tc_world *world, tc_error *error);
bool tc_world_has_motion(const tc_world *world);

// fabrics/
// Submits each changing pose for the next step.
tc_status tc_world_submit_poses(tc_world *world, tc_error *error);
bool tc_world_is_posing(const tc_world *world);
bool tc_is_grasping_fabric(const tc_world *world, tc_tool tool);
void tc_world_free_fabrics(tc_world *world);
// Makes the notes for the fabrics and flows of a world that has branched.
tc_status tc_world_note_fabrics(tc_world *world, tc_error *error);
void tc_world_note_flow(tc_world *world, int32_t index);
