// A fabric: particles that are joined by the segments of chains and by triangles. Cuts only ever add particles, so an
// index into them is a stable id.
#pragma once

#include "engine/sim.h"

enum { TC_FABRIC_SPEED_BITS = 32, TC_DEPTH_BITS = 16, TC_FABRIC_MASS_BITS = 52 };

typedef struct tc_particle {
    tc_xyz position, velocity; // The velocity leaves out the motion of the root that it does not feel.
    tc_xyz pose, next_pose;    // In the root's frame, now and at the end of the next step.
    tc_xyz made;               // Its first place, which sets its mass and how it is woven.
    int64_t original;          // The particle that it was made as, before any cut.
    int64_t depth;
    int64_t holder, tool;  // A tc_holder_kind, and -1 unless that is a tool.
    int64_t is_grasped;    // Its tool lets go of it on opening.
    tc_xyz offset;         // In its holder's frame.
    int64_t strain;        // What it needs of mass: the tension over the length of its links, in Q16 N/m.
    int64_t ballast;       // In the last step.
    int64_t is_stray;      // It is on the wrong side of some sheet.
    int64_t own_traits;    // A bit for each that does not follow the fabric's curve.
    int64_t sunk, leaning; // As a tc_mote's, after the last substep.
} tc_particle;

typedef struct tc_segment {
    int64_t ends[2]; // The root's side first.
    int64_t tension; // Over the last step, in TC_NEWTON_BITS.
} tc_segment;

typedef struct tc_triangle {
    int32_t corners[3];
    // For the side from each corner to the next: one more than the corner that is nearer where a blade crossed it.
    uint8_t crossed[3];
    uint8_t seams; // A bit for each side that is cut.
} tc_triangle;

// A material point that a fabric is tied to, or that its thread runs through.
typedef struct tc_eyelet {
    tc_tie_end point;
    int64_t particle; // That is tied, or -1 in a track.
    int64_t along;    // In a track: how many segments it is from the needle's tip, in Q32.
    int64_t slide;    // How much that changed in the last step.
    int64_t length;   // Of the track that it stands for.
    int64_t bite;     // Counts the needle's punctures, from 1.
    int64_t is_locked;
    int64_t slack; // How far a tied particle has still to be drawn.
    tc_xyz force;  // On the tissue, over the last step.
} tc_eyelet;

typedef struct tc_needle_state {
    int64_t rigid; // Particles.
    int64_t bites, is_inside;
    int64_t tip_force;      // Against the surface, over the last step.
    tc_tie_end last_inside; // Where its tip last was in tissue.
} tc_needle_state;

// A rigid motion in a step: how far the root goes, and the turn about it as its axis times its angle in TC_UNIT_BITS.
typedef struct tc_twist {
    tc_xyz way, turn;
} tc_twist;

typedef struct tc_fabric_root {
    int64_t tool; // Or -1.
    int64_t is_in_tissue;
    tc_tie_end point;
    tc_frame frame;       // At the end of the last step. A particle's pose in the world is its `pose` in this.
    tc_frame first_frame; // When it was rooted.
    tc_twist felt[2];     // The world's motion and the local motion, smoothed.
    tc_twist moved[2];    // Those, as they are in this step.
    tc_xyz last_way;      // Of a material point, in the last step.
    int64_t has_jumped;   // It was teleported in this step.
} tc_fabric_root;

typedef struct tc_fabric {
    char name[TC_NAME_SIZE];
    int32_t index;
    int64_t kind, is_removed;
    int64_t first_particles; // How many it was made with.
    tc_fabric_settings settings;
    tc_curve_samples curves[TC_TRAIT_COUNT];
    tc_fabric_root root;
    tc_needle_state needle;

    TC_LIST(tc_particle) particles;
    TC_LIST(tc_traits) traits; // For each particle.
    TC_LIST(tc_segment) segments;
    TC_LIST(tc_triangle) triangles;
    TC_LIST(tc_eyelet) eyelets;          // Those of a track are in the order in which the needle made them.
    tc_coupling couplings[TC_MAX_TOOLS]; // An allowance is zero, or TC_NO_CONTACT for jaws that are ignored.

    int64_t is_awake, is_frozen, quiet_steps; // It is frozen while it is paused, by hand or by distance.
    int64_t top_speed;                        // In TC_VELOCITY_BITS.
    int64_t settling;                         // Steps since it was made or reset.
    int64_t allowance;                        // How deep it may still be in something that it started in.
    int64_t touches, crossings;               // In the last substep: its contacts, and its links through triangles.
    int64_t is_posing;                        // Its pose changes in the next step.
    int64_t is_sunken, has_new_tissue;        // It started inside tissue; and it has yet to be checked against some.
    int64_t haste;                            // The substeps that it has lately needed, to keep its contacts.
    int64_t tangled_steps;                    // In a row.

    // These follow from the rest.
    tc_xyz lower, upper;
    int64_t mass, pieces;
    int64_t revision; // Counts the changes to its segments and triangles.
    uint64_t traits_hash;
    struct tc_weave *weave;
    bool is_tuned; // The scene has what follows from its traits, its pose and its holders.
    bool warned_of_edge, warned_of_stretch, warned_of_folds;
} tc_fabric;

typedef struct tc_trait_info {
    const char *name;
    int bits;
    int64_t least, most, usual;
} tc_trait_info;

extern const tc_trait_info tc_trait_kinds[TC_TRAIT_COUNT];

static inline int64_t *tc_trait_of(tc_traits *traits, int64_t trait) { return (int64_t *)traits + trait; }

// What a new fabric has.
tc_fabric_settings tc_default_fabric_settings(void);
const char *tc_fabric_kind_name(int64_t kind);
// It refuses one that has been removed.
tc_status tc_find_fabric(const tc_sim *sim, int64_t index, tc_fabric **fabric, tc_error *error);
tc_status tc_apply_to_fabrics(tc_sim *sim, const tc_command *command, tc_error *error);
void tc_fabric_destroy(tc_fabric *fabric);

// Those that have not been removed.
#define TC_EACH_FABRIC(fabric, sim) \
    for (tc_fabric *fabric = tc_fabric_from(sim, 0); (fabric); (fabric) = tc_fabric_from(sim, (fabric)->index + 1))

static inline tc_fabric *tc_fabric_from(const tc_sim *sim, int32_t index) {
    while (index < sim->fabric_count && sim->fabrics[index]->is_removed) index++;
    return index < sim->fabric_count ? sim->fabrics[index] : NULL;
}

static inline bool tc_fabric_runs(const tc_fabric *fabric) { return fabric->is_awake && !fabric->is_frozen; }
static inline int32_t tc_party_of_fabric(const tc_fabric *fabric) { return TC_FIRST_FABRIC_PARTY + fabric->index; }

// For the engine's own files.
tc_status tc_check_particle(const tc_fabric *fabric, int64_t particle, tc_error *error);
void tc_fabric_wake(const tc_sim *sim, tc_fabric *fabric);
void tc_fabric_sleep(const tc_sim *sim, tc_fabric *fabric);
// Wakes it, and lets it ease out of whatever it now finds itself in.
void tc_fabric_unsettle(const tc_sim *sim, tc_fabric *fabric);
// `particle` and `tool` may be -1.
void tc_fabric_tell(const tc_sim *sim, const tc_fabric *fabric, tc_fabric_change change, int64_t particle, int64_t tool,
                    int64_t force);
void tc_find_fabric_bounds(tc_fabric *fabric);
// After any command that was not refused.
void tc_fabrics_follow_command(tc_sim *sim, const tc_command *command);
