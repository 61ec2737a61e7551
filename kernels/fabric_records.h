// Fabrics in the passes: strands, sheets, needles and moving meshes. Lengths are in TC_LENGTH_BITS, and a way is how
// far something goes in one substep. Particles are numbered through the whole scene.
#pragma once

#include "kernels/bond_records.h"
#include "kernels/fabric_traits.h"
#include "kernels/maths/quick.h"

enum {
    TC_PER_KILO_BITS = 20,      // A mobility, which is one over kilograms.
    TC_PARTICLE_MASS_BITS = 52, // Kilograms.
    TC_PULL_BITS = 32,          // Newtons. One substep's is at most 2^46.
    TC_GIVE_BITS = 32,          // A compliance, in metres a newton.
    TC_DURATION_BITS = 46,      // Seconds.
    TC_LINE_BITS = 36,          // A line's mobilities are shifted to be under this.
    TC_ALONG_BITS = 32,         // Links.
    TC_MASK_WORDS = 4           // For a bit for each body, or for each tool.
};

#define TC_MOST_PER_KILO TC_ONE(53)
#define TC_MOST_PULL TC_ONE(46)
#define TC_LIMP TC_ONE(60) // A compliance or a softness.

// A rigid motion in one substep: a way, and a turn in Q40 radians.
typedef struct tc_sweep {
    tc_xyz way, turn;
} tc_sweep;

typedef struct tc_fabric_constants {
    int32_t awake, is_sheet;
    int32_t can_crease; // It is a sheet, and thin enough for neighbours to meet.
    int32_t meets_fabrics, meets_itself, by_edge;
    uint32_t layer, mask;
    int32_t root_tool, level; // The tool may be -1. Its patches fit the cells of that level of the bins.
    int32_t tip;              // The particle that is a needle's, or -1.
    int32_t is_carried, feels_flows;
    uint64_t bodies[TC_MASK_WORDS], tools[TC_MASK_WORDS]; // That it might meet in this step.
    tc_xyz lower, upper;                                  // Around the facets that it might meet.
    int64_t duration, squared_rate;                       // Of a substep, in its own time.
    int64_t release, allowance;                           // As the clock's, and as a body's.
    int64_t spacing, longest;                             // Its mean link, and its longest as it now is.
    int64_t sampling;    // Along its edges, against tissue. Zero if there is none near.
    int64_t uprightness; // Q16: one if its root is turned as it was made.
    int64_t settling;    // Q16 a second, of more damping.
    int64_t kept;        // Q32: the share of a way that the world's drag leaves.
    tc_xyz fall;         // What gravity adds to a way.
    tc_frame root;       // At the start of the step.
    tc_xyz root_way;
    tc_sweep moved[2], felt[2]; // The world's motion and the local motion, about the root.
} tc_fabric_constants;

// Where a particle is on its fabric. Two are neighbours if no entry differs by more than TC_NEIGHBOURHOOD.
enum { TC_CHART_ENTRIES = 6, TC_NEIGHBOURHOOD = 16 };
typedef struct tc_chart {
    uint16_t e[TC_CHART_ENTRIES];
} tc_chart;

// What follows from a fabric's structure, for one particle. It owns the edges and faces that it is the first of.
typedef struct tc_knit {
    int32_t fabric;
    int32_t first_edge, end_edge, first_face, end_face, first_fold, end_fold; // The last are in `fold_terms`.
    int32_t guides[2];                                                        // Two neighbours, or one twice.
    int32_t tether;                                                           // The nearest pin, or -1.
    int32_t has_limits;                                                       // To its travel.
    int64_t tether_length;
    int64_t area;         // That a flow meets, in Q48.
    int64_t fold_leaning; // The sum of its weights in folds.
    tc_xyz normal;        // In the root's frame.
    tc_chart chart;
    tc_traits traits;
} tc_knit;

typedef enum tc_grip_kind { TC_GRIP_NONE, TC_GRIP_POSE, TC_GRIP_SPRING, TC_GRIP_WORLD, TC_GRIP_TOOL } tc_grip_kind;

typedef struct tc_particle_start {
    tc_xyz position, way;
    tc_xyz stillness; // The way that damping draws it toward.
    tc_xyz pose[2];   // At the start and the end of the step.
    tc_xyz offset;    // In the frame of its tool or of the world.
    int64_t mobility, mass;
    int64_t weight; // The share of that mass which is its own, and so has weight, in TC_UNIT_BITS.
    int64_t sunk, leaning;
    int32_t grip, tool; // The tool that feels it, or -1.
    int32_t is_buried, is_stray;
    int32_t is_falling; // Its stillness falls with it.
} tc_particle_start;

// All that a line touches, which is kept small.
typedef struct tc_spot {
    tc_xyz position;
    int64_t mobility;
} tc_spot;

typedef struct tc_mote {
    tc_xyz before;                 // The substep.
    tc_xyz way;                    // That it feels: it leaves out what the root carries it by.
    tc_xyz push;                   // From contacts, in this substep.
    int64_t leaning, last_leaning; // The sum of its weights in them, in TC_TERM_BITS.
    int64_t radius, grip;
    uint64_t near_tools; // A bit for each index, modulo 64.
    tc_xyz fall, stillness;
    int64_t damping, longest_way; // The first is the share that a substep takes, in Q32.
    int64_t sunk, sinking;        // How deep it bore on tissue in the last substep, and in this one.
    tc_xyz carried, aim;          // The aim is where its holder has it.
    int32_t is_knotted;           // It is a strand's, and has come near another edge in this step.
    int32_t is_squashed;          // Such an edge has been pressed well into one of its own.
    int32_t is_falling;
} tc_mote;

// The flow at a particle, in this round.
typedef struct tc_breeze {
    tc_xyz way, axis; // A strand's tangent or a sheet's normal.
    int64_t drag;     // Q16 a metre.
} tc_breeze;

typedef struct tc_current {
    tc_frame frame;
    tc_xyz half_size;
    int64_t shape, radius, speed, density, turbulence, noise, seed;
    int64_t phase, phase_change; // In Q32 cycles: at the start of the step, and in each substep.
    int64_t cycles_a_metre;      // Q16
} tc_current;

// A path of links that is solved at once. The lines of one colour share no particle.
typedef struct tc_fabric_line {
    int32_t first, links; // It has one more stay than links.
    int32_t fabric, colour;
    int32_t shift;                        // From a mobility to TC_LINE_BITS.
    int32_t bends, is_clamped, is_curved; // Only a chain bends, and only one that starts at the root is clamped.
    int32_t rigid;                        // How many of its first particles are a needle.
    int32_t landmarks[2];                 // Stays that make a triangle with the first,
    tc_matrix triad;                      // and its triad in the pose.
} tc_fabric_line;

// A particle of a line, the link to the next, and the joint between that and the link before.
typedef struct tc_stay {
    int32_t particle;
    int64_t length, growth; // At the start of the step, and over it.
    int64_t give;
} tc_stay;

typedef struct tc_joint {
    tc_xyz direction;    // Of the link in the pose.
    tc_xyz steel;        // In a needle: the particle's place in its triad, from its centre.
    int64_t give, chord; // The chord is that of the limit on its angle, in TC_UNIT_BITS.
    int64_t weights[2];  // Of the particles before and after it, in TC_UNIT_BITS.
} tc_joint;

// One row of a line's equations, as they are eliminated.
typedef struct tc_row_work {
    tc_xyz vector;
    int64_t value, factors[2];
    tc_reciprocal inverse;
    tc_xyz stop;        // The way that a joint is turned while it is at its limit, or else zero.
    int32_t is_bearing; // On that, in the last substep.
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
    int32_t weights[4]; // TC_TERM_BITS
    int32_t fabric;
    int64_t height, give;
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
    int32_t next; // In its bin, plus one.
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
    int32_t target, share; // A facet or a tool, and how far along the edge.
    int32_t place[3];      // In the facet's cell.
    int32_t friction, is_pressing;
    int32_t side; // 1 or -1. Against tissue: whether it is steep enough to be running through the surface.
    int64_t gap, forgone;
    tc_xyz normal, anchor;
} tc_graze;

typedef struct tc_eyelet_start {
    tc_bond_end point;
    int32_t fabric, particle; // The particle is -1 in a track,
    int32_t line, is_locked;  // which runs along that line.
    int32_t has_stopper;
    int64_t along, grip, slack; // The grip is a pull. The slack is how far a particle may still be from the point.
} tc_eyelet_start;

typedef struct tc_eyelet_result {
    int64_t along;
    tc_xyz pull; // On the tissue, summed over the substeps.
} tc_eyelet_result;

typedef struct tc_fabric_report {
    int64_t touches, depth; // In the last substep.
    int64_t has_hit_edge;
    int64_t first_depth;        // In fabrics, at the start of the step.
    int32_t has_nearly_crossed; // Itself or another.
    int64_t tip_pull;           // Summed over the substeps.
} tc_fabric_report;

// What fabrics do to a free body: their pulls and moments in this substep, and how many might push it in this round.
typedef struct tc_free_tug {
    int64_t pull[3], moment[3];
    int64_t crowd;
} tc_free_tug;

typedef struct tc_graze_count {
    int64_t listed; // In this round.
    int64_t excess; // The most in any round that had no room for them all, or zero.
} tc_graze_count;

typedef struct tc_fabric_clock {
    int64_t inverse_cell;    // From TC_POSITION_BITS to the cells of level 0, in Q40. Each level's are twice as wide.
    tc_xyz common_way;       // The mean of the fabrics' ways.
    uint32_t levels;         // A bit for each that has fabrics,
    int32_t facet_level;     // and the one that has the facets.
    int32_t seeks_crossings; // In this step.
    int32_t eyelets;         // That are in use.
} tc_fabric_clock;
