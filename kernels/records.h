// The records that the passes read and write, and the number formats that they are in.
#pragma once

#include "kernels/bond_records.h"
#include "kernels/fabric_records.h"
#include "kernels/maths/forms.h"
#include "kernels/mover_records.h"
#include "kernels/xpbd_records.h"

enum {
    TC_TILE = 16,                         // Items in a tile: the widest lane count.
    TC_POSITION_BITS = 29,                // Metres, in a node's upper word. Its lower word carries 32 more bits.
    TC_VELOCITY_BITS = 24,                // Metres a second, likewise.
    TC_KICK_BITS = TC_VELOCITY_BITS + 32, // A change of velocity, in the unit of both words.
    TC_STATE_LIMIT = (1 << 30) - 1,       // On either upper word: 2 m and 64 m/s.
    TC_SUBSTEP_BITS = 37,                 // Seconds, so that velocity × substep is in the unit of a whole position.
    TC_FILL_BITS = 16,                    // The share of a voxel that is tissue.
    TC_MASS_BITS = 19,                    // A node's mass, in full voxels: the sum of the fills around it.
    TC_INVERSE_MASS_BITS = 22,
    TC_STRAIN_BITS = 24,                  // The deformation gradient and the hourglass vectors.
    TC_MODULUS_BITS = 28,                 // Moduli, in units of the body's stiffness scale.
    TC_FORCE_BITS = 23,                   // Forces, in units of the stiffness scale × a quarter of a voxel's face.
    TC_MAX_FINE_BITS = 5,                 // Forces have up to this many more bits, while stresses leave room for them.
    TC_STRESS_LIMIT = 4 << TC_FORCE_BITS, // On each entry of a stress. A node sums 56, which stays under 2^31.
    TC_STIFFNESS_BITS = 12,               // The stability bound, in units of the stiffness scale.
    TC_IMPULSE_BITS = 32,                 // Metres a second, times a mass.
    TC_LOCAL_BITS = 10,                   // A surface point's place in its voxel.
    TC_SPIN_BITS = 14,                    // Velocity units for each unit of a piece's lever arm.
    TC_TOUCHES = 2,                       // Colliders that one point can stick to at once.
    TC_FIRMNESS_BITS = 30,                // A voxel's moduli over those of the stiffest in its body.
    TC_PRESTRETCH_BITS = 28,
    TC_PRESTRETCH_LIMIT = 5 << (TC_PRESTRETCH_BITS - 1) // On each entry, so that a row sums to under 8.
};

// Values of `holder` other than a tool's index plus one.
enum { TC_NODE_FREE = 0, TC_NODE_PADDING = -1 };

// Added to a `touch` of a grasper's lower jaw.
enum { TC_LOWER_JAW = 1 << 16 };

// The `allowance` of a tool that passes through the body.
#define TC_NO_CONTACT TC_ONE(60)

typedef enum tc_clamp_kind {
    TC_CLAMP_STRAIN,
    TC_CLAMP_FORCE,
    TC_CLAMP_SPEED,
    TC_CLAMP_EDGE,
    TC_CLAMP_KINDS
} tc_clamp_kind;

// Voxels in a row, whose corners are rows of nodes too: corner c of voxel i is the node in slot corner[c] + i.
// Bits 0, 1 and 2 of c are the corner's x, y and z. An indexed tile has any voxels of one sheet, and that sum is the
// place in `links` that holds the slot. A voxel with a fill of zero is a gap that a cut has left in a row.
typedef struct tc_voxel_tile {
    TC_UP_TO(8 * TC_MOST_ITEMS) int32_t corner[8];
    TC_INDEX_RANGE int32_t first_voxel;
    int32_t sheet; // Tiles of one sheet, a layer one voxel thick, add to the same nodes and stay on one CPU thread.
    TC_BODY_RANGE int16_t body;
    TC_UP_TO(TC_TILE) uint8_t count;
    uint8_t continues; // The next tile carries on the same row.
    TC_RANGE(1, 4)
    uint8_t axis_bit[3]; // The corner bits along the row, across it within the sheet, and out of the sheet.
    uint8_t is_indexed;
} tc_voxel_tile;

// Tile t is the nodes in slots 16 t to 16 t + count - 1.
typedef struct tc_node_tile {
    TC_PIECE_RANGE int32_t piece;
    TC_BODY_RANGE int16_t body;
    TC_UP_TO(TC_TILE) uint8_t count;
    uint8_t has_fixed; // Some of its slots are held, or padding.
} tc_node_tile;

// A material point on the visible surface, where colliders touch the tissue.
typedef struct tc_surface_point {
    TC_INDEX_RANGE int32_t corner[8];
    TC_UP_TO(8 << TC_MASS_BITS)
    int32_t mass; // Its share of its nodes' masses, so that neighbours do not push one node twice over. Zero if unused.
    TC_PIECE_RANGE int32_t piece;
    TC_UP_TO(1 << TC_LOCAL_BITS) uint16_t local[3];
    TC_UP_TO(7) uint16_t nearest; // The corner.
} tc_surface_point;

typedef struct tc_hold {
    TC_WITHIN(TC_METRES(16)) tc_xyz offset; // In the tool's frame.
    TC_INDEX_RANGE int32_t slot;
    TC_TOOL_RANGE int32_t tool;
} tc_hold;

// A blade pushes a node of tough tissue up to its own speed, but by no more than `limit` in a substep.
typedef struct tc_node_bite {
    TC_UNIT_RANGE tc_xyz direction;
    TC_WITHIN(TC_STATE_LIMIT) int64_t speed; // TC_VELOCITY_BITS
    TC_UP_TO(TC_STATE_LIMIT) int64_t limit;  // Likewise. It is zero in an unused record.
    TC_INDEX_RANGE int32_t slot;
    TC_TOOL_RANGE int32_t tool;
} tc_node_bite;

// A connected part of a body. Lever arms run from its first node, in positions shifted right by `lever_shift`.
enum { TC_LEVER_LIMIT = 1 << 20 };
typedef struct tc_piece {
    TC_UP_TO(TC_MOST_ITEMS *TC_ONE(TC_MASS_BITS + 3)) int64_t surface_mass; // Of its points.
    TC_BODY_RANGE int32_t body;
    TC_INDEX_RANGE int32_t first_slot;
    TC_UP_TO(20) int32_t lever_shift;
} tc_piece;

#define TC_MOMENT_RANGE TC_SUM(TC_MOST_ITEMS, -TC_POWER(96), TC_POWER(96))
// Sums over a piece's free nodes, of mass m, lever arm r and velocity v. The last two are over 2^TC_MASS_BITS.
typedef struct tc_moments {
    TC_SUM(TC_MOST_ITEMS, 0, TC_POWER(96)) tc_total mass;
    TC_MOMENT_RANGE tc_total lever[3], momentum[3]; // m r, m v
    TC_MOMENT_RANGE tc_total angular[3], second[6]; // m r × v; m r r as xx, yy, zz, yz, zx, xy
} tc_moments;

// The rigid motion that damping draws a piece toward.
typedef struct tc_rigid_motion {
    TC_WITHIN(INT32_MAX) tc_xyz velocity, spin; // At its first node.
} tc_rigid_motion;

// What one piece did to one tool in this step. Levers run from the tool's origin, in TC_POSITION_BITS.
// The step's totals are kept modulo 2^128, which is the same in any order. To reach that, a piece of millions of voxels
// would have to be struck at the speed limit, metres from the tool, in each of tens of thousands of substeps.
typedef struct tc_load {
    TC_WRAPPING tc_total impulse[3], moment[3];
    TC_WRAPPING tc_total weight, weighted_lever[3]; // For the centre of contact.
    // In the current round. Only damping reads these, and without it nothing empties them.
    TC_SUM(2 * TC_MOST_TOUCHES, 0, TC_ONE(51)) int64_t held_mass, stuck_mass;
    TC_WRAPPING tc_xyz stuck_lever; // That mass times its lever arm in the piece.
} tc_load;

// A substep changes velocity over a span of time that is centred on its start. The first of a step also spans half
// of the last step's substep, so it has constants of its own.
typedef struct tc_kick {
    TC_WITHIN(TC_ONE(TC_KICK_BITS)) int64_t gravity[3]; // TC_KICK_BITS
    TC_UP_TO(3 << 29) int32_t gain;                     // force / mass × gain << gain_shift is in TC_KICK_BITS.
    TC_UP_TO(1 << 30) int32_t drag;                     // Q32
} tc_kick;

typedef struct tc_body_constants {
    tc_kick kick, first_kick;
    int32_t awake;
    TC_EACH_UP_TO(TC_MAX_FINE_BITS)
    int32_t fine_bits; // Beyond TC_FORCE_BITS. Without them, rounding keeps the lightest nodes trembling.
    TC_UP_TO(33) int32_t gain_shift;
    TC_UP_TO(TC_STATE_LIMIT) int32_t force_limit; // For a full node: the force that would add 32 m/s in one substep.
    TC_UP_TO((1 << TC_MODULUS_BITS) / 3) int32_t shear, bulk; // μ and λ + μ
    TC_UP_TO(10 << 26) int32_t stiffening;                    // μ β, Q26
    TC_UP_TO(INT32_MAX) int32_t energy_limit; // Q18: the z at which the shear modulus reaches its limit.
    TC_UP_TO(1 << 28) int32_t hourglass;      // 2 (1 + ν) / 3, Q28
    TC_UP_TO(1 << 30) int32_t damping;        // Q32: the share of the velocity that one round takes.
    TC_UP_TO(1 << 30) int32_t sample_scale;   // From a position to Q22 voxels,
    TC_RANGE(20, 31) int32_t sample_shift;    // with this.
    TC_WITHIN(TC_MOST_ITEMS) int32_t has_grains, grain_offset; // A voxel's grain is at its own index plus this.
    TC_UP_TO(1 << TC_PRESTRETCH_BITS) int32_t yield, cap;      // Plastic strains, in TC_PRESTRETCH_BITS.
    TC_UP_TO(1 << 30) int32_t creep, recovery;                 // Q30: the shares that one step takes.
    tc_xpbd_constants xpbd;
    TC_RANGE(TC_MIN_VOXEL, TC_MAX_VOXEL) int64_t voxel;
    TC_UP_TO(TC_METRES(1024)) int64_t travel; // How far a node might go in one round.
    TC_UP_TO(TC_MAX_VOXEL) int64_t margin;    // Around its visible surface.
    TC_FRICTION_RANGE int64_t friction;       // Q16
    TC_UP_TO(TC_ONE(62)) int64_t adhesion;    // Q56: how far a pascal moves a surface point in a substep.
} tc_body_constants;

// Each field is a sum or a maximum over a step.
typedef struct tc_body_report {
    int64_t stiffness, stress;
    TC_SUM(TC_ONE(56), 0, INT64_MAX) int64_t clamps[TC_CLAMP_KINDS];
    TC_SUM(TC_ONE(56), 0, INT64_MAX) int64_t torn; // Voxels stretched so far that their strain would soon wrap.
    int64_t speed_squared;
    int64_t upper[3], negated_lower[3]; // Bounds, plus 2^31 so that zero is below them all.
} tc_body_report;

typedef struct tc_tool_motion {
    tc_placement from, to;
    TC_WITHIN(TC_ONE(TC_VELOCITY_BITS + 32)) tc_xyz velocity; // TC_VELOCITY_BITS
    TC_WITHIN(TC_ONE(48)) tc_xyz spin;                        // Q20 radians a second, which are many for a free speck.
    tc_form form;
    TC_WITHIN(TC_METRES(2048)) tc_xyz lower, upper;     // Around everything that it sweeps in this step.
    TC_UP_TO(TC_METRES(2048)) int64_t travel;           // How far its surface goes in one round.
    TC_FRICTION_RANGE int64_t friction;                 // Q16
    TC_UP_TO(10000000 * TC_ONE(16)) int64_t stickiness; // Likewise.
    TC_UP_TO(TC_MAX_VOXEL) int64_t release_distance;
    uint32_t layer, mask; // Two things collide if each one's mask has the other's layer.
    TC_UP_TO(TC_MOST_ITEMS) int32_t first_foot, end_foot;
    TC_BOOLEAN int32_t moves, collides, dents;
    TC_BOOLEAN int32_t is_free, has_jaws; // A free body that sleeps, or is being moved, is not free.
    tc_free_constants free;
    tc_jaw_constants jaws;
} tc_tool_motion;

typedef struct tc_tool_frames {
    tc_frame before, after; // The substep.
    tc_frame round_end;
} tc_tool_frames;

typedef struct tc_clock {
    TC_RANGE(TC_MIN_SUBSTEP_RATE, TC_MAX_SUBSTEP_RATE) int64_t substeps_per_second;
    TC_UP_TO(TC_METRES(1)) int64_t release; // How much each substep takes from an `allowance`.
    TC_RANGE(1, TC_MAX_SUBSTEPS) int32_t substeps;
    TC_RANGE(TC_ONE(TC_SUBSTEP_BITS) / TC_MAX_SUBSTEP_RATE, TC_ONE(TC_SUBSTEP_BITS) / TC_MIN_SUBSTEP_RATE)
    int32_t substep;                                            // Its length.
    TC_UP_TO(TC_MOST_ITEMS) int32_t bonds, facets, bond_nodes;  // How many of each are in use.
    TC_UP_TO(10000 << 16) int64_t drag;                         // Q16
    TC_WITHIN(100 * TC_ONE(TC_FREE_SPEED_BITS)) tc_xyz gravity; // TC_FREE_SPEED_BITS a second.
} tc_clock;
