// A simulated world. It changes only through tc_sim_apply and tc_sim_step, and holds no floating point, so the same
// commands give the same bits everywhere. Other layers may read its fields but never write them.
#pragma once

#include "engine/commands.h"
#include "engine/contact/boundary.h"
#include "engine/cutting/coverage.h"
#include "engine/lattice/shell.h"
#include "engine/scaled.h"
#include "engine/tissue/topology.h"
#include "kernels/backend.h"

// Raised whenever a hash changes on purpose.
enum { TC_PHYSICS_REVISION = 1 };

enum { TC_DEFAULT_RATE = 60 };
enum { TC_TORQUE_BITS = 48, TC_AREA_BITS = 48, TC_MAX_COMPONENTS = 9, TC_EVENT_TEXT_SIZE = 320 };

// Sums of bonds' forces stop here, at about a meganewton, so that a few can be added.
#define TC_MAX_FORCE TC_ONE(60)
// The force between two tools stops at 1,024 N, so that its torque fits anywhere in the world.
#define TC_MAX_KNOCK TC_ONE(50)

// Parties are numbered through the bodies, the tools and then the fabrics.
enum { TC_FIRST_FABRIC_PARTY = TC_MAX_BODIES + TC_MAX_TOOLS, TC_MAX_PARTIES = TC_FIRST_FABRIC_PARTY + TC_MAX_FABRICS };
static inline int32_t tc_party_of_tool(int32_t tool) { return TC_MAX_BODIES + tool; }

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

// A layer, an inclusion, or the body's own material.
typedef enum tc_region_kind { TC_REGION_BODY, TC_REGION_LAYER, TC_REGION_INCLUSION } tc_region_kind;
typedef struct tc_region {
    char name[TC_NAME_SIZE];
    tc_region_kind kind;
    int32_t colour;           // 0xRRGGBB in sRGB, or -1 if none was given.
    int64_t young, toughness; // Zero and -1 for the body's own.
    int64_t prestrain;        // A layer's, along the surface.
    int64_t bottom;           // How deep a layer reaches.
    tc_solid solid;           // An inclusion's, in `frame` when the body was made.
    tc_frame frame;
    bool is_ellipsoid; // It is only the ellipsoid that fills that solid's box.
} tc_region;

// A blade's hold on one node of tough tissue, for the next step.
typedef struct tc_bite {
    int64_t node, tool;
    int64_t force;    // The most that it bears, in TC_NEWTON_BITS.
    tc_xyz direction; // In which the blade pushes.
} tc_bite;

// What a blade did to a body from going in until coming out, measured at rest. Lengths are in TC_LENGTH_BITS.
typedef struct tc_stroke {
    int64_t body, tool, first_step, last_step;
    int64_t length, depth;
    int64_t area, region_area[TC_MAX_REGIONS]; // Of one wall, in TC_AREA_BITS.
    tc_xyz start, end, centre;                 // Where that material was when the body was made.
} tc_stroke;

// The stretch of a blade that was in a body at a moment when it cut or stabbed, at rest.
typedef struct tc_cutting_edge {
    int32_t tool;
    int32_t surface_ends; // How many of its ends are at the body's original surface. They come first.
    uint64_t regions;     // A bit for each that it is in.
    tc_xyz ends[2];
} tc_cutting_edge;

// Where a body's elements are in the scene. It has no effect on any result.
typedef struct tc_layout {
    tc_indices slot_of_node;  // TC_GONE for a node that is.
    tc_indices voxel_of_copy; // Likewise.
    tc_range voxels, voxel_tiles, links, grains, node_tiles, points, pieces;
    int order[3];            // The axes along a row, across it within a sheet, and out of the sheet.
    tc_indices spare_tile;   // For each sheet, the first voxel tile with room for a copy.
    tc_indices open_tile;    // For each piece, the node tile that its new nodes go to, or -1.
    int32_t spare_node_tile; // The first that no piece has.
} tc_layout;

typedef struct tc_body {
    char name[TC_NAME_SIZE];
    int32_t index;
    tc_add_tissue_command shape; // As it was last built.
    tc_mesh mesh;                // With that command, if it had one.
    tc_frame frame;              // Of the lattice's lowest corner, when it was made.
    uint64_t shape_hash;         // Of its lattice and its cuts.
    uint64_t makeup_hash;        // Of its prestrain and its regions, or zero.
    int64_t revision, rebuilds;  // Count the changes to its topology, and those that replaced it.
    int64_t voxel;
    tc_topology topology;
    tc_shell shell;       // Empty until something needs it.
    tc_boundary boundary; // Likewise.
    tc_coverage coverage;
    tc_layout layout;

    tc_material_values material;
    tc_yielding_values yielding;
    tc_contact_values contact;
    tc_xyz prestrain, facing;
    TC_LIST(tc_region) regions;
    tc_grid depths;               // Of each site under the surface that has layers.
    struct tc_cell_grain *grains; // For each uncut copy, or NULL if it has none.
    tc_material_values stiffest;  // With the modulus of its stiffest voxel, of which the others have a share.
    TC_LIST(tc_bite) bites;

    int64_t is_awake, quiet_steps;
    bool is_new;          // It has not taken a step since it was built.
    int64_t stiffness;    // The last step's peak over that at rest, in TC_STIFFNESS_BITS.
    int64_t stress;       // The last step's peak over the stiffness at rest, in TC_FORCE_BITS + TC_MAX_FINE_BITS.
    int64_t last_substep; // Its length, or zero before the first.
    int64_t top_speed;
    tc_xyz lower, upper;           // Around its nodes.
    tc_xyz last_lower, last_upper; // At the start of the step.
    size_t saved_positions[3];     // Where the backup has them.
    bool is_flowing;               // Plastically, and fast enough to stay awake.
    bool is_thrashing;             // In this step, and so is damped as hard as it can be.
    tc_coupling couplings[TC_MAX_TOOLS];

    int64_t clamps[TC_CLAMP_KINDS];
    bool warned_of_tool[TC_MAX_TOOLS], warned_of_substeps, warned_of_overlap, warned_of_thrashing, hashes_are_current;
    uint64_t array_hashes[TC_ARRAY_COUNT][TC_MAX_COMPONENTS];
} tc_body;

typedef enum tc_tool_kind {
    TC_TOOL_PIN,
    TC_TOOL_PROBE,
    TC_TOOL_FORCEPS,
    TC_TOOL_SCALPEL,
    TC_TOOL_SCISSORS,
    TC_TOOL_GRASPER,
    TC_TOOL_FRAME
} tc_tool_kind;

typedef struct tc_blade {
    tc_frame edge; // In the tool's frame: it starts at the origin and runs along z.
    int64_t length;
    int64_t is_cutting;
    int64_t reach;                   // Of scissors, from the pivot along +x to the tips.
    int64_t closure, target_closure; // Q16: from wide open to shut. A grasper's are what it is asked for.
} tc_blade;

// Of a free body.
typedef struct tc_flight {
    tc_free_state state;
    int64_t is_awake, quiet_steps, last_substep;
    int64_t speed;           // The most at its surface, roughly, in TC_VELOCITY_BITS.
    int64_t ground, damping; // As in tc_free_constants.
} tc_flight;

// Of a grasper's jaws. Offsets are as in tc_jaw_constants.
typedef struct tc_grip {
    int64_t offset, last_change, widest;
    int64_t pinched; // As a mover's.
    int64_t is_holding;
} tc_grip;

typedef struct tc_bead_set {
    int64_t voxel;
    tc_beads beads;
} tc_bead_set;

// Of a probe or a grasper.
typedef struct tc_collider {
    tc_collider_values values;
    tc_tool_form form;
    int64_t resolution; // Of its mesh, or zero.
    uint64_t form_hash; // Of what its solid does not say, or zero.
    tc_beads feet;
    int32_t first_distance, first_foot; // In the scene.
    TC_LIST(tc_bead_set) bead_sets;     // For each size of voxel that it has come near.

    tc_inertia inertia;
    tc_flight flight;
    bool is_carried;     // It has a mass, but is being moved in this step.
    tc_coupling *knocks; // What each tool last did to it, once it has had a mass.
    tc_grip grip;
    tc_xyz last_grip_force;
    int32_t held_body;  // Or -1.
    bool has_explained; // Since its jaws last opened, they have held something or warned that they did not.
    bool warned_of_edge;
} tc_collider;

typedef struct tc_tool_state {
    char name[TC_NAME_SIZE];
    int64_t kind;
    tc_solid solid;
    tc_collider collider;
    int64_t is_removed;
    tc_placement placement; // At the end of the last step.
    tc_placement target;    // At the end of the next.
    int64_t is_closed;
    tc_blade blade;
    tc_add_pin_command pin; // As it was made, for when its body is rebuilt.
    tc_tool_wrench wrench;
} tc_tool_state;

static inline bool tc_has_collider(const tc_tool_state *tool) {
    return tool->kind == TC_TOOL_PROBE || tool->kind == TC_TOOL_GRASPER;
}
static inline bool tc_is_colliding(const tc_tool_state *tool) {
    return tc_has_collider(tool) && !tool->collider.values.is_off && !tool->is_removed;
}
static inline bool tc_is_free(const tc_tool_state *tool) { return tool->collider.values.mass > 0 && !tool->is_removed; }

// As the fields of the command that made it.
typedef struct tc_tie_end {
    int64_t body, copy;
    tc_xyz place, anchor;
    int64_t real; // What it last saw of its copy.
} tc_tie_end;

// A stitch, whose `tool` is -1, or an attachment, which has only a second end.
typedef struct tc_tie {
    tc_tie_end ends[2];
    int64_t tool, is_holding, strength;
    int64_t length, goal, speed;
    tc_xyz thread[2]; // Where a stitch's ends were after the last step.
    tc_xyz offset;    // In the tool's frame.
    int64_t compliance;
    tc_xyz force; // On the first end or the tool, over the last step.
} tc_tie;

typedef struct tc_remembered {
    uint64_t key;
    tc_bond_memory memory;
} tc_remembered;

// Two parties that are touching.
typedef struct tc_meeting {
    int32_t parties[2];
    tc_xyz force, centre; // On the first, over the last step in which they touched.
    int64_t peak, first_step;
} tc_meeting;

typedef enum tc_release_cause {
    TC_CAUSE_OPENED,
    TC_CAUSE_SLIPPED,
    TC_CAUSE_BROKE,
    TC_CAUSE_TORE,
    TC_CAUSE_CUT,
    TC_CAUSE_REMOVED,
    TC_CAUSE_LOST
} tc_release_cause;

typedef struct tc_release {
    tc_release_cause cause;
    int32_t tool, tie; // Either may be -1.
    tc_xyz force;      // The last that it bore.
} tc_release;

// A tool's wish to hold a node. The earliest claim on a node holds it, and the next takes over when that one lets go.
typedef struct tc_claim {
    int32_t body, node, tool;
    int32_t is_active;
    tc_xyz offset; // In the tool's frame, from when it became active.
} tc_claim;

typedef enum tc_fabric_change {
    TC_FABRIC_SLEPT,
    TC_FABRIC_WOKE,
    TC_FABRIC_WAS_CUT,
    TC_FABRIC_TELEPORTED,
    TC_FABRIC_WAS_GRASPED,
    TC_FABRIC_WAS_LET_GO,
    TC_FABRIC_SLIPPED,
    TC_FABRIC_PUNCTURED,
    TC_FABRIC_CAME_OUT
} tc_fabric_change;

// The event's body is the tissue that a needle went into or came out of.
typedef struct tc_fabric_news {
    tc_fabric_change change;
    int32_t fabric, tool, particle; // The last two may be -1.
    tc_xyz position;
    int64_t force; // At which it punctured or slipped.
} tc_fabric_news;

typedef enum tc_event_kind {
    TC_EVENT_WARNING,
    TC_EVENT_SLEEP,
    TC_EVENT_WAKE,
    TC_EVENT_SEVERED,
    TC_EVENT_PIECES,
    TC_EVENT_STROKE,
    TC_EVENT_CONTACT_BEGAN,
    TC_EVENT_CONTACT_ENDED,
    TC_EVENT_RELEASED,
    TC_EVENT_FABRIC,
    TC_EVENT_CUT
} tc_event_kind;

typedef struct tc_sim_event {
    tc_event_kind kind;
    int32_t body; // Or -1.
    union {
        char text[TC_EVENT_TEXT_SIZE]; // A warning, or the name of a body that slept or woke.
        tc_piece_info piece;           // That was severed.
        int32_t count;                 // Of pieces.
        tc_stroke stroke;
        tc_cutting_edge cut;
        tc_meeting meeting;
        tc_release release;
        tc_fabric_news news;
    };
} tc_sim_event;

typedef void tc_event_listener(void *context, const tc_sim_event *event);

typedef TC_LIST(struct tc_kept_state) tc_snapshots;

typedef struct tc_sim {
    tc_backend *backend;
    tc_scene scene;
    unsigned changed; // For the next tc_job.
    void *backup;     // The awake bodies' state at the start of the step, in case it must be retaken.
    size_t backup_size;

    tc_configure_command settings;
    tc_body *bodies[TC_MAX_BODIES];
    tc_tool_state tools[TC_MAX_TOOLS];
    TC_LIST(struct tc_open_stroke) strokes;
    int64_t copy_limit;
    int32_t body_count, tool_count, claim_count;
    tc_claim *claims;
    uint64_t claims_hash;
    int64_t push_out; // The speed at which an overlap is undone, as a length each second.
    TC_LIST(tc_tie) ties;
    TC_LIST(tc_remembered) memories; // Of bonds.
    TC_LIST(tc_meeting) meetings;    // They have no effect on the physics.
    struct tc_fabric *fabrics[TC_MAX_FABRICS];
    tc_set_flow_command flows[TC_MAX_FLOWS];
    int32_t fabric_count, flow_count;
    bool has_new_weave; // The fabrics must be laid out in the scene again.

    // For the step that is being taken.
    struct tc_search *search;
    int32_t islands[TC_MAX_PARTIES]; // A forest of the parties that wake and sleep together.
    int64_t least_substeps, least_rounds, fabric_substeps, fabric_rounds;
    TC_LIST(tc_eyelet_start) eyelets;

    tc_snapshots snapshots;
    int64_t restores; // Ids and revisions from before one mean nothing after it.
    int64_t steps;
    int64_t age;      // In steps. Unlike their count, it goes back with a restore.
    bool has_moved;   // The tissue is at the end of a step, and the tools' placements are still those of its start.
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
void tc_sim_tell(const tc_sim *sim, tc_sim_event event);
// Works out the counts that follow from the others.
void tc_derive_counts(int32_t count[TC_DOMAINS]);
// Resizes the scene to `count`, with those derived.
tc_status tc_sim_resize(tc_sim *sim, int32_t count[TC_DOMAINS], tc_error *error);
// A device rebuilds its graphs whenever a count changes, so this leaves room to spare. Returns whether it changed.
bool tc_fit_count(int32_t *count, int32_t needed);
// The elements of a state array that belong to a body.
tc_range tc_body_range(const tc_body *body, tc_domain domain);

// A tool counts only if it is a free body, and a fabric only if it is not paused.
bool tc_party_is_awake(const tc_sim *sim, int32_t party);
// No party from this one on exists.
static inline int32_t tc_end_of_parties(const tc_sim *sim) { return TC_FIRST_FABRIC_PARTY + sim->fabric_count; }

// Where a tool is at the same moment as the tissue.
static inline const tc_placement *tc_present_placement(const tc_sim *sim, int32_t tool) {
    return sim->has_moved ? &sim->tools[tool].target : &sim->tools[tool].placement;
}
