// Fabrics in the passes: strands, sheets, needles and moving meshes. Lengths are in TC_LENGTH_BITS, and a way is how
// far something goes in one substep. Particles are numbered through the whole scene.
#pragma once

#include "kernels/bond_records.h"
#include "kernels/fabric_traits.h"
#include "kernels/maths/atomic.h"
#include "kernels/maths/quick.h"

enum {
    TC_PER_KILO_BITS = 20,      // A mobility, which is one over kilograms.
    TC_PARTICLE_MASS_BITS = 52, // Kilograms.
    TC_PULL_BITS = 32,          // Newtons. One substep's is at most 2^46.
    TC_GIVE_BITS = 32,          // A compliance, in metres a newton.
    TC_DURATION_BITS = 46,      // Seconds.
    TC_LINE_BITS = 36,          // A line's mobilities are shifted to be under this.
    TC_ALONG_BITS = 32,         // Links.
    TC_TOP_LEVEL = 23,          // Of the bins. Its cells are wider than the world.
    TC_MASK_WORDS = 4           // For a bit for each body, or for each tool.
};

#define TC_MOST_PER_KILO TC_ONE(53)
#define TC_MOST_PULL TC_ONE(46)
#define TC_LIMP TC_ONE(60) // A compliance or a softness.

// Within a substep a particle may leave the world, but by no more than this. `settle` brings it back, and reports it.
#define TC_FABRIC_REACH TC_METRES(64)
#define TC_MOST_POSE (TC_FABRIC_REACH / 2)
// One contact's, on one particle. In the longest substep it is twice the limit on speed.
#define TC_MOST_NUDGE (TC_METRES(1) / 2)
// That act on one particle in a substep: a contact may do so for each jaw, and there are no more eyelets than contacts.
#define TC_MOST_PINCHES (3 * TC_MAX_FABRIC_CONTACTS)

#define TC_REACH_RANGE TC_WITHIN(TC_FABRIC_REACH)
#define TC_WAY_RANGE TC_WITHIN(4 * TC_FABRIC_REACH)
#define TC_LINK_RANGE TC_UP_TO(TC_METRES(16))
#define TC_LEANING_RANGE TC_UP_TO(TC_ONE(45))
#define TC_MOBILITY_RANGE TC_UP_TO(TC_MOST_PER_KILO)
#define TC_GIVE_RANGE TC_UP_TO(TC_LIMP)
#define TC_PARTICLE_RANGE TC_UP_TO(TC_MAX_PARTICLES)
#define TC_FABRIC_RANGE TC_UP_TO(TC_MAX_FABRICS - 1)
#define TC_TOOL_OR_NONE TC_RANGE(-1, TC_MAX_TOOLS - 1)
#define TC_ALONG_RANGE TC_WITHIN(TC_ONE(TC_ALONG_BITS + 1) * TC_MAX_PARTICLES)
#define TC_PULL_SUM TC_SUM(TC_MAX_SUBSTEPS, -TC_ONE(62), TC_ONE(62))

// A rigid motion in one substep: a way, and a turn in Q40 radians.
typedef struct tc_sweep {
    TC_WAY_RANGE tc_xyz way;
    TC_WITHIN(TC_ONE(43)) tc_xyz turn;
} tc_sweep;

typedef struct tc_fabric_constants {
    int32_t awake, is_sheet;
    int32_t can_crease; // It is a sheet, and thin enough for neighbours to meet.
    int32_t meets_fabrics, meets_itself, by_edge;
    uint32_t layer, mask;
    TC_TOOL_OR_NONE int32_t root_tool;
    TC_UP_TO(TC_TOP_LEVEL) int32_t level; // Its patches fit the cells of that level of the bins.
    int32_t tip;                          // The particle that is a needle's, or -1.
    int32_t is_carried, feels_flows;
    uint64_t bodies[TC_MASK_WORDS], tools[TC_MASK_WORDS]; // That it might meet in this step.
    TC_WITHIN(TC_ONE(60)) tc_xyz lower, upper;            // Around the facets that it might meet.
    TC_UP_TO(TC_ONE(40)) int64_t duration;                // Of a substep, in its own time.
    TC_RANGE(1, TC_ONE(50)) int64_t squared_rate;         // Likewise.
    TC_UP_TO(TC_UNLIMITED) int64_t release, allowance;    // As the clock's, and as a body's.
    TC_LINK_RANGE int64_t spacing;                        // Its mean link,
    TC_UP_TO(6 * TC_FABRIC_REACH) int64_t longest;        // and its longest as it now is.
    TC_UP_TO(TC_MAX_VOXEL) int64_t sampling; // Along its edges, against tissue. Zero if there is none near.
    TC_UP_TO(1 << 16) int64_t uprightness;   // Q16: one if its root is turned as it was made.
    TC_UP_TO(1000 << 16) int64_t settling;   // Q16 a second, of more damping.
    TC_UP_TO(TC_ONE(32)) int64_t kept;       // Q32: the share of a way that the world's drag leaves.
    TC_WITHIN(TC_ONE(35)) tc_xyz fall;       // What gravity adds to a way.
    tc_frame root;                           // At the start of the step.
    TC_WAY_RANGE tc_xyz root_way;
    tc_sweep moved[2], felt[2]; // The world's motion and the local motion, about the root.
} tc_fabric_constants;

// Where a particle is on its fabric. Two are neighbours if no entry differs by more than TC_NEIGHBOURHOOD.
enum { TC_CHART_ENTRIES = 6, TC_NEIGHBOURHOOD = 16 };
typedef struct tc_chart {
    uint16_t e[TC_CHART_ENTRIES];
} tc_chart;

// What follows from a fabric's structure, for one particle. It owns the edges and faces that it is the first of.
typedef struct tc_knit {
    TC_FABRIC_RANGE int32_t fabric;
    TC_UP_TO(TC_MOST_ITEMS) int32_t first_edge, end_edge, first_face, end_face;
    TC_UP_TO(TC_MOST_ITEMS) int32_t first_fold, end_fold; // In `fold_terms`.
    int32_t guides[2];                                    // Two neighbours, or one twice.
    int32_t tether;                                       // The nearest pin, or -1.
    int32_t has_limits;                                   // To its travel.
    TC_UP_TO(TC_UNLIMITED) int64_t tether_length;
    int64_t area;                              // That a flow meets, in Q48.
    TC_UP_TO(TC_ONE(50)) int64_t fold_leaning; // The sum of its weights in folds.
    TC_WITHIN(2 * TC_MOST_UNIT) tc_xyz normal; // In the root's frame.
    tc_chart chart;
    tc_traits traits;
} tc_knit;

typedef enum tc_grip_kind { TC_GRIP_NONE, TC_GRIP_POSE, TC_GRIP_SPRING, TC_GRIP_WORLD, TC_GRIP_TOOL } tc_grip_kind;

typedef struct tc_particle_start {
    TC_REACH_RANGE tc_xyz position;
    TC_WAY_RANGE tc_xyz way;
    TC_WAY_RANGE tc_xyz stillness;                // The way that damping draws it toward.
    TC_WITHIN(TC_MOST_POSE) tc_xyz pose[2];       // At the start and the end of the step.
    TC_WITHIN(4 * TC_FABRIC_REACH) tc_xyz offset; // In the frame of its tool or of the world.
    TC_MOBILITY_RANGE int64_t mobility;
    TC_RANGE(1, TC_ONE(60)) int64_t mass;
    TC_UP_TO(TC_MOST_UNIT) int64_t weight; // The share of that mass which is its own, and so has weight.
    TC_DEPTH_RANGE int64_t sunk;
    TC_LEANING_RANGE int64_t leaning;
    int32_t grip;
    TC_TOOL_OR_NONE int32_t tool; // That feels it.
    TC_BOOLEAN int32_t is_buried, is_stray;
    int32_t is_falling; // Its stillness falls with it.
} tc_particle_start;

// All that a line touches, which is kept small.
typedef struct tc_spot {
    TC_REACH_RANGE tc_xyz position;
    TC_MOBILITY_RANGE int64_t mobility;
} tc_spot;

typedef struct tc_mote {
    TC_REACH_RANGE tc_xyz before; // The substep.
    TC_WAY_RANGE tc_xyz way;      // That it feels: it leaves out what the root carries it by.
    TC_SUM(TC_MOST_PINCHES, -3 * TC_ONE(61), 3 * TC_ONE(61)) tc_xyz push; // From contacts, in this substep.
    TC_SUM(TC_MOST_PINCHES, 0, TC_ONE(45)) int64_t leaning; // The sum of its weights in them, in TC_TERM_BITS.
    TC_LEANING_RANGE int64_t last_leaning;
    TC_UP_TO(TC_METRES(1)) int64_t radius;
    int64_t grip;
    uint64_t near_tools; // A bit for each index, modulo 64.
    TC_WITHIN(TC_METRES(1) / 2) tc_xyz fall;
    TC_SUM(TC_MAX_SUBSTEPS, -TC_ONE(56), TC_ONE(56)) tc_xyz stillness;
    TC_UP_TO(TC_ONE(33)) int64_t damping; // The share that a substep takes, in Q32.
    TC_UP_TO(TC_METRES(1)) int64_t longest_way;
    TC_DEPTH_RANGE int64_t sunk, sinking; // How deep it bore on tissue in the last substep, and in this one.
    TC_REACH_RANGE tc_xyz carried;
    TC_WITHIN(16 * TC_FABRIC_REACH) tc_xyz aim; // Where its holder has it.
    int32_t is_knotted;                         // It is a strand's, and has come near another edge in this step.
    int32_t is_squashed;                        // Such an edge has been pressed well into one of its own.
    int32_t is_falling;
} tc_mote;

// The flow at a particle, in this round.
typedef struct tc_breeze {
    TC_WITHIN(TC_ONE(59)) tc_xyz way;
    TC_UNIT_RANGE tc_xyz axis;          // A strand's tangent or a sheet's normal.
    TC_WITHIN(TC_ONE(50)) int64_t drag; // Q16 a metre.
} tc_breeze;

typedef struct tc_current {
    tc_frame frame;
    tc_xyz half_size;
    int64_t shape;
    TC_RANGE(1, 2 * TC_WORLD_EDGE) int64_t radius;
    TC_WITHIN(64 << 16) int64_t speed;
    TC_UP_TO(20000 << 16) int64_t density;
    TC_UP_TO(2 << 16) int64_t turbulence, noise;
    TC_UP_TO(TC_ONE(48)) int64_t seed;
    TC_UP_TO(TC_ONE(60)) int64_t phase;            // In Q32 cycles: at the start of the step,
    TC_UP_TO(TC_ONE(34)) int64_t phase_change;     // and in each substep.
    TC_WITHIN(10000 << 16) int64_t cycles_a_metre; // Q16
} tc_current;

// A path of links that is solved at once. The lines of one colour share no particle.
typedef struct tc_fabric_line {
    TC_INDEX_RANGE int32_t first;
    TC_RANGE(1, TC_MAX_PARTICLES) int32_t links; // It has one more stay than links.
    TC_FABRIC_RANGE int32_t fabric;
    int32_t colour;
    TC_UP_TO(54 - TC_LINE_BITS) int32_t shift; // From a mobility to TC_LINE_BITS.
    int32_t bends, is_clamped, is_curved;      // Only a chain bends, and only one that starts at the root is clamped.
    TC_UP_TO(TC_MAX_RIGID_PARTICLES) int32_t rigid; // How many of its first particles are a needle.
    TC_PARTICLE_RANGE int32_t landmarks[2];         // Stays that make a triangle with the first,
    TC_WITHIN(2 * TC_MOST_UNIT) tc_matrix triad;    // and its triad in the pose.
} tc_fabric_line;

// A particle of a line, the link to the next, and the joint between that and the link before.
typedef struct tc_stay {
    int32_t particle;
    TC_LINK_RANGE int64_t length;            // At the start of the step,
    TC_WITHIN(TC_METRES(16)) int64_t growth; // and over it.
    TC_GIVE_RANGE int64_t give;
} tc_stay;

typedef struct tc_joint {
    TC_UNIT_RANGE tc_xyz direction;       // Of the link in the pose.
    TC_WITHIN(TC_METRES(8)) tc_xyz steel; // In a needle: the particle's place in its triad, from its centre.
    TC_GIVE_RANGE int64_t give;
    TC_UP_TO(2 * TC_MOST_UNIT) int64_t chord;          // Of the limit on its angle, in TC_UNIT_BITS.
    TC_UP_TO(TC_ONE(TC_UNIT_BITS)) int64_t weights[2]; // Of the particles before and after it, in TC_UNIT_BITS.
} tc_joint;

// One row of a line's equations, as they are eliminated.
typedef struct tc_row_work {
    TC_WITHIN(TC_ONE(58)) tc_xyz vector;
    // Of a link. For a joint, the way that it is turned while it is at its limit, or else zero.
    TC_UNIT_RANGE tc_xyz direction;
    TC_WITHIN(TC_ONE(59)) int64_t value;
    TC_WITHIN(TC_ONE(42)) int64_t factors[2];
    tc_reciprocal inverse;
    int32_t is_bearing; // On that limit, in the last substep.
} tc_row_work;

typedef struct tc_edge {
    int32_t ends[2];
} tc_edge;

typedef struct tc_fabric_face {
    int32_t corners[3];
} tc_fabric_face;

// Two triangles that share their first two particles. The weighted sum of the four is zero while they are flat.
typedef struct tc_fold {
    int32_t particles[4];
    TC_WITHIN(10 << TC_TERM_BITS) int32_t weights[4]; // TC_TERM_BITS
    TC_FABRIC_RANGE int32_t fabric;
    TC_WITHIN(TC_METRES(256)) int64_t height;
    TC_GIVE_RANGE int64_t give;
} tc_fold;

typedef struct tc_fold_work {
    int32_t error[3]; // With four bits fewer than a length.
    int32_t gains[4]; // TC_GAIN_BITS
} tc_fold_work;

typedef struct tc_round_box {
    int32_t lower[3], upper[3];
} tc_round_box;

// Around the edges and faces that a particle owns, wherever they might go in this round. In TC_POSITION_BITS.
typedef struct tc_patch_box {
    tc_round_box box;
    TC_WITHIN(TC_MOST_ITEMS) int32_t next; // In its bin, plus one.
    uint32_t cell;
    tc_chart chart;
    int8_t facing[4]; // Neighbours meet only if these are opposed. They are zero at a crease.
} tc_patch_box;

typedef enum tc_graze_kind {
    TC_GRAZE_CORDS,    // Two edges, of which one at least is a strand's.
    TC_GRAZE_EDGES,    // Two edges of sheets.
    TC_GRAZE_FACE,     // A particle and a face.
    TC_GRAZE_CROSSING, // A particle that must go back through a face.
    TC_GRAZE_TISSUE,   // A place on an edge, and a facet.
    TC_GRAZE_TOOL      // An edge or a face, and a tool.
} tc_graze_kind;

// Two things that might touch in this round. The list is in no fixed order, so what they do is only ever summed.
typedef struct tc_graze {
    int32_t kind, particles[4];
    TC_INDEX_RANGE int32_t target;                 // A facet or a tool.
    TC_UP_TO(1 << TC_TERM_BITS) int32_t share;     // How far along the edge.
    TC_UP_TO(1 << TC_PLACE_BITS) int32_t place[3]; // In the facet's cell.
    TC_FRICTION_RANGE int32_t friction;
    int32_t is_pressing;
    int32_t side; // 1 or -1. Against tissue: whether it is steep enough to be running through the surface.
    TC_UP_TO(TC_METRES(2)) int64_t gap;
    TC_DEPTH_RANGE int64_t forgone;
    TC_UNIT_RANGE tc_xyz normal;
    TC_WAY_RANGE tc_xyz anchor;
} tc_graze;

typedef struct tc_eyelet_start {
    tc_bond_end point;
    TC_FABRIC_RANGE int32_t fabric;
    int32_t particle;        // It is -1 in a track,
    int32_t line, is_locked; // which runs along that line.
    int32_t has_stopper;
    TC_ALONG_RANGE int64_t along;
    TC_WITHIN(TC_MOST_PULL) int64_t grip; // A pull.
    TC_UP_TO(TC_UNLIMITED) int64_t slack; // How far a particle may still be from the point.
} tc_eyelet_start;

typedef struct tc_eyelet_result {
    TC_ALONG_RANGE int64_t along;
    TC_PULL_SUM tc_xyz pull; // On the tissue, summed over the substeps.
} tc_eyelet_result;

typedef struct tc_fabric_report {
    TC_SUM(TC_ONE(32), 0, TC_ONE(32)) int64_t touches; // In the last substep,
    int64_t depth;                                     // and the deepest of them.
    int64_t has_hit_edge;
    TC_UP_TO(TC_METRES(2)) int64_t first_depth;             // In fabrics, at the start of the step.
    int32_t has_nearly_crossed;                             // Itself or another.
    TC_SUM(TC_MAX_SUBSTEPS, 0, INT64_MAX) int64_t tip_pull; // Summed over the substeps.
} tc_fabric_report;

// What fabrics do to a free body: their pulls and moments in this substep, and how many might push it in this round.
typedef struct tc_free_tug {
    TC_SUM(TC_ONE(34), -TC_POWER(90), TC_POWER(90)) tc_total pull[3], moment[3];
    TC_SUM(2 * TC_MOST_ITEMS, 0, 2 * TC_MOST_ITEMS) int64_t crowd;
} tc_free_tug;

typedef struct tc_graze_count {
    TC_SUM(TC_ONE(56), 0, TC_ONE(56)) int64_t listed; // In this round.
    int64_t excess;                                   // The most in any round that had no room for them all, or zero.
} tc_graze_count;

typedef struct tc_fabric_clock {
    // From TC_POSITION_BITS to the cells of level 0, in Q40. Each level's are twice as wide.
    TC_UP_TO(TC_ONE(51) / TC_MIN_VOXEL) int64_t inverse_cell;
    TC_WAY_RANGE tc_xyz common_way;                   // The mean of the fabrics' ways.
    uint32_t levels;                                  // A bit for each that has fabrics,
    TC_UP_TO(TC_TOP_LEVEL) int32_t facet_level;       // and the one that has the facets.
    int32_t seeks_crossings;                          // In this step.
    TC_UP_TO(TC_MAX_FABRIC_CONTACTS) int32_t eyelets; // That are in use.
} tc_fabric_clock;
