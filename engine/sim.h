// A simulated world. It changes only through tc_sim_apply and tc_sim_step, and holds no floating point, so the same
// commands give the same bits everywhere. Other layers may read its fields but never write them.
#pragma once

#include "engine/commands.h"
#include "engine/scaled.h"
#include "kernels/backend.h"

// Raised whenever a hash changes on purpose.
enum { TC_PHYSICS_REVISION = 1 };

enum { TC_NEWTON_BITS = 40, TC_TORQUE_BITS = 48, TC_MAX_COMPONENTS = 6, TC_EVENT_TEXT_SIZE = 320 };

// What tissue exerts on a tool, averaged over a step. The torque is about the tool's origin.
typedef struct tc_tool_wrench {
    tc_xyz force, torque;
    tc_xyz lever; // From the tool's origin to the centre of contact.
} tc_tool_wrench;

// Between one body and one tool.
typedef struct tc_coupling {
    tc_tool_wrench wrench;
    int64_t allowance; // See tc_scene.
    int64_t is_loaded;
} tc_coupling;

typedef struct tc_range {
    int32_t first, end;
} tc_range;

// A voxel that is nearly empty would be too light to step, so the dynamics give it at least 1/32 of a fill. Forces are
// then scaled by `fill` / `dynamic_fill`, which makes the piece's mass and weight exact.
typedef struct tc_piece_info {
    int64_t fill, dynamic_fill;
    tc_range node_tiles;
} tc_piece_info;

typedef struct tc_body {
    char name[TC_NAME_SIZE];
    int32_t index;
    uint64_t shape_hash; // Of everything that was fixed when it was made.
    int64_t voxel;
    int32_t voxel_count, node_count;
    int32_t *slot_of_node; // By stable id.
    tc_range voxel_tiles, node_tiles, points, pieces;

    tc_material_values material;
    int64_t is_awake, quiet_steps;
    int64_t stiffness;    // The last step's peak over that at rest, in TC_STIFFNESS_BITS.
    int64_t stress;       // The last step's peak over the stiffness at rest, in TC_FORCE_BITS + TC_MAX_FINE_BITS.
    int64_t last_substep; // Its length, or zero before the first.
    int64_t top_speed;
    tc_xyz lower, upper; // Around its nodes.
    tc_coupling couplings[TC_MAX_TOOLS];

    int64_t clamps[TC_CLAMP_KINDS];
    bool warned_of_tool[TC_MAX_TOOLS], warned_of_substeps, hashes_are_current;
    uint64_t array_hashes[TC_ARRAY_COUNT][TC_MAX_COMPONENTS];
} tc_body;

typedef enum tc_tool_kind { TC_TOOL_PIN, TC_TOOL_PROBE, TC_TOOL_FORCEPS } tc_tool_kind;

typedef struct tc_tool_state {
    char name[TC_NAME_SIZE];
    int64_t kind;
    tc_solid solid;
    int64_t friction;
    tc_placement placement; // At the end of the last step.
    tc_placement target;    // At the end of the next.
    int64_t is_closed;
    tc_tool_wrench wrench;
} tc_tool_state;

// A tool's wish to hold a node. The earliest claim on a node holds it, and the next takes over when that one lets go.
typedef struct tc_claim {
    int32_t body, node, tool;
    int32_t is_active;
    tc_xyz offset; // In the tool's frame, from when it became active.
} tc_claim;

typedef enum tc_event_kind { TC_EVENT_WARNING, TC_EVENT_SLEEP, TC_EVENT_WAKE } tc_event_kind;
typedef void tc_event_listener(void *context, tc_event_kind kind, int32_t body, const char *text);

typedef struct tc_sim {
    tc_backend *backend;
    tc_scene scene;
    unsigned changed; // For the next tc_job.
    void *backup;     // The awake bodies' state at the start of the step, in case it must be retaken.
    size_t backup_size;

    tc_configure_command settings;
    tc_body *bodies[TC_MAX_BODIES];
    tc_tool_state tools[TC_MAX_TOOLS];
    tc_piece_info pieces[TC_MAX_PIECES];
    int32_t body_count, tool_count, claim_count;
    tc_claim *claims;
    uint64_t claims_hash;

    int64_t steps;
    int32_t substeps; // In the last step: zero if everything slept.
    uint64_t position_hash, state_hash;
    uint64_t run_hash; // Chains every step's state hash.
    int64_t hashing_nanoseconds;

    tc_event_listener *listener;
    void *listener_context;
    tc_pass_observer *observer; // Sees each pass of each step, once the step's substep count is settled.
    void *observer_context;
} tc_sim;

// The world takes over the backend, even on failure.
tc_status tc_sim_create(tc_backend *backend, tc_sim **result, tc_error *error);
void tc_sim_destroy(tc_sim *sim);
// A refused command changes nothing.
tc_status tc_sim_apply(tc_sim *sim, const tc_command *command, tc_error *error);
// After a failure, the world can be read but must not be stepped again.
tc_status tc_sim_step(tc_sim *sim, tc_error *error);

// For the engine's own files.
void tc_sim_notify(const tc_sim *sim, tc_event_kind kind, int32_t body, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Resizes the scene to `count`, after working out the counts that follow from the others.
tc_status tc_sim_resize(tc_sim *sim, int32_t count[TC_DOMAINS], tc_error *error);
// The elements of a state array that belong to a body.
tc_range tc_body_range(const tc_body *body, tc_domain domain);
