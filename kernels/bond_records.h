// A bond acts between two places: a surface point and a facet, a tool's bead and a facet, the ends of a stitch, or a
// tool and a point that is attached to it. The host lists the bonds that a step might need. Each round pairs every one
// with the best of its options, and each substep corrects it.
#pragma once

#include "kernels/maths/geometry.h"
#include "kernels/maths/scaled.h"

enum {
    TC_FACET_BITS = 12,        // Of a voxel, in a facet's shape.
    TC_SLOPE_BITS = 14,        // Of its slopes.
    TC_PLACE_BITS = 16,        // Of a voxel, in a bond's place in its cell.
    TC_TERM_BITS = 20,         // A node's weight in that place.
    TC_CHANGE_BITS = 26,       // Metres a second: how fast a bond is corrected.
    TC_GAIN_BITS = 24,         // A node's share of that.
    TC_BOND_MASS_BITS = 32,    // In full voxels of the lighter of its two pieces.
    TC_BOND_IMPULSE_BITS = 40, // Metres a second, times full voxels.
    TC_MAX_TERMS = 16,
    TC_MOST_TERMS = TC_MAX_TERMS * TC_MOST_ITEMS // In a world.
};

// The fastest that one bond may be corrected: 16 m/s.
#define TC_MOST_CHANGE (16 * TC_ONE(TC_CHANGE_BITS))
#define TC_MOST_DUAL TC_ONE(50)
#define TC_MOST_BOND_IMPULSE TC_ONE(62)
// Far beyond any slip, correction or lever that fits in the world.
#define TC_MOST_SPAN TC_METRES(128)
#define TC_DEPTH_RANGE TC_UP_TO(TC_METRES(4096))
#define TC_FOOT_RANGE TC_WITHIN(4 << TC_PLACE_BITS)
#define TC_OPTION_RANGE TC_UP_TO(16 * TC_MOST_ITEMS)
#define TC_KIND_RANGE TC_UP_TO(TC_BOND_ATTACHMENT)

// A flat part of the visible surface within one voxel, at rest. It lies over the two axes that follow `across`, which
// are u and v, and is measured from its centre.
typedef struct tc_facet_shape {
    TC_UP_TO(1 << TC_FACET_BITS) int16_t centre[3];
    TC_WITHIN(1 << TC_SLOPE_BITS) int16_t slope[2];
    TC_RANGE(-(2 << TC_FACET_BITS), 0) int16_t lower[4]; // Along u, v, u + v and u - v.
    TC_UP_TO(2 << TC_FACET_BITS) int16_t upper[4];
    TC_UP_TO(2) int16_t across;
    TC_WITHIN(1) int16_t side; // It looks toward that side, 1 or -1, of that axis.
} tc_facet_shape;

// Where a facet is, in TC_POSITION_BITS: centre + u tangent[0] + v tangent[1] + u v twist.
typedef struct tc_facet_frame {
    TC_WITHIN(TC_ONE(32)) tc_xyz centre, tangent[2], twist;
    TC_UNIT_RANGE tc_xyz normal;            // Zero if it has been crushed to nothing.
    TC_WITHIN(TC_MOST_DUAL) tc_xyz dual[2]; // From an offset to u and v.
    TC_WITHIN(TC_ONE(30)) tc_xyz velocity;
} tc_facet_frame;

typedef struct tc_bond_node {
    TC_INDEX_RANGE int32_t slot;
    TC_BODY_RANGE int32_t body;
} tc_bond_node;

// The terms that lean on a bond node in this round.
typedef struct tc_node_terms {
    TC_SUM(TC_MOST_TERMS, 0, TC_MOST_TERMS *TC_ONE(TC_TERM_BITS)) int64_t leaning; // The sum of their weights.
    TC_UP_TO(TC_MOST_TERMS) int32_t first; // A term's number is its bond × TC_MAX_TERMS + its index + 1.
} tc_node_terms;

typedef struct tc_bond_cell {
    TC_INDEX_RANGE int32_t node[8]; // Bond nodes.
    TC_PIECE_RANGE int32_t piece;
} tc_bond_cell;

typedef struct tc_bond_facet {
    tc_bond_cell cell;
    tc_facet_shape shape;
    // For tips: the normal of the surface around it, which their own pits do not tilt.
    TC_UNIT_RANGE int32_t lie[3];
} tc_bond_facet;

// A ball that is within a tool and reaches its surface.
typedef struct tc_ball {
    TC_WITHIN(TC_METRES(16)) tc_xyz centre;
    TC_UP_TO(TC_METRES(16)) int64_t radius;
} tc_ball;

// A facet or a bead that a bond might be paired with.
typedef struct tc_bond_option {
    int64_t id;                          // The same in every step, and never zero.
    TC_WITHIN(TC_METRES(8)) int64_t gap; // The least that is allowed.
    TC_INDEX_RANGE int32_t target;
    TC_FRICTION_RANGE int32_t friction; // Q16
    // Of each end's piece: the lighter one's mass over its own.
    TC_UP_TO(1 << TC_UNIT_BITS) int32_t lightness[2];
} tc_bond_option;

// What a contact takes from one round to the next. It is zero if there was none.
typedef struct tc_bond_memory {
    int64_t option;                 // Its id.
    TC_DEPTH_RANGE int64_t depth;   // How far it is past its gap,
    TC_DEPTH_RANGE int64_t forgone; // and how much of that it is not yet being pushed out of.
    TC_BOOLEAN int64_t is_stuck, is_loaded;
    TC_WITHIN(8 * TC_MOST_SPAN) tc_xyz slip; // From where it stuck.
    TC_FOOT_RANGE int64_t foot[2];           // Its u and v on the facet.
    TC_UNIT_RANGE tc_xyz normal;
} tc_bond_memory;

typedef enum tc_bond_kind {
    TC_BOND_TOUCH, // A surface point, whose options are facets.
    TC_BOND_TIP,   // A sharp bead, likewise.
    TC_BOND_DENT, // A facet, whose options are blunt beads. It goes by the form of their tool, as a surface point does.
    TC_BOND_STITCH,
    TC_BOND_ATTACHMENT
} tc_bond_kind;

typedef struct tc_bond_end {
    tc_bond_cell cell;
    TC_UP_TO(1 << TC_PLACE_BITS) int32_t place[3];
} tc_bond_end;

// It runs from its second end to its first. A tool is always the first, and a facet the second.
typedef struct tc_bond {
    TC_KIND_RANGE int32_t kind;
    TC_OPTION_RANGE int32_t first_option, end_option; // A stitch or an attachment has one, for its lightness.
    TC_RANGE(-1, TC_MAX_TOOLS - 1) int32_t tool;      // -1 if it has none.
    TC_WITHIN(1) int32_t jaw;
    TC_INDEX_RANGE int32_t facet, bead; // Of a dent, and of a tip.
    tc_bond_end ends[2];                // Those that are points.
    tc_bond_memory memory;
    TC_UP_TO(TC_METRES(16)) int64_t length[2]; // Of a stitch, at the start and the end of the step.
    TC_WITHIN(TC_METRES(64)) tc_xyz offset;    // Of an attachment, in the tool's frame.
    tc_scaled compliance;                      // Likewise, times the mass of a full voxel.
} tc_bond;

typedef struct tc_term {
    TC_INDEX_RANGE int32_t slot;
    TC_WITHIN(1 << TC_TERM_BITS) int32_t weight; // The weight is negative at the second end.
    int32_t gain;
    TC_UP_TO(TC_MOST_TERMS) int32_t next;
} tc_term;

// A bond in the present round.
typedef struct tc_pairing {
    TC_WITHIN(TC_MOST_CHANGE) int32_t change[3]; // In the last substep, at the first end.
    TC_UP_TO(TC_MAX_TERMS) int32_t count;        // Of terms: zero if it has nothing to pair with.
    TC_FRICTION_RANGE int32_t friction;          // As the option's,
    TC_KIND_RANGE int32_t kind;                  // and as the bond's, to be at hand.
    TC_BOOLEAN int32_t is_stuck;
    TC_UNIT_RANGE tc_xyz normal;
    TC_WITHIN(TC_METRES(4096)) tc_xyz anchor; // The span at which it stuck.
    TC_WITHIN(TC_METRES(8)) int64_t gap;
    TC_UP_TO(TC_METRES(8192))
    int64_t forgone, release; // Each substep takes the second from the first.
                              // Of the changes in this round.
    TC_SUM(8, -8 * TC_MOST_CHANGE, 8 * TC_MOST_CHANGE) tc_xyz total;
    tc_term terms[TC_MAX_TERMS];
    TC_INDEX_RANGE int32_t nodes[TC_MAX_TERMS];
    TC_OPTION_RANGE int32_t option;
    TC_PIECE_RANGE int32_t pieces[2];
    TC_FOOT_RANGE int64_t foot[2];
    TC_UP_TO(64 * TC_ONE(TC_BOND_MASS_BITS)) int64_t mass;
    TC_UP_TO(TC_ONE(TC_UNIT_BITS)) int64_t firmness; // The share of an attachment's stretch that is corrected.
    TC_WITHIN(TC_MOST_SPAN) tc_xyz tool_point;       // In the frame of the tool or jaw.
} tc_pairing;

typedef struct tc_bond_result {
    tc_bond_memory memory;
    TC_WITHIN(TC_MOST_BOND_IMPULSE) tc_xyz impulse; // On its first end, in voxels of the first piece that it has.
    TC_UP_TO(TC_MAX_PIECES) int64_t partner;        // Its second piece plus one, in the last round in which it acted.
} tc_bond_result;
