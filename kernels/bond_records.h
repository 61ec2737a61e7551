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
    TC_MAX_TERMS = 16
};

// A flat part of the visible surface within one voxel, at rest. It lies over the two axes that follow `across`, which
// are u and v, and is measured from its centre.
typedef struct tc_facet_shape {
    int16_t centre[3];
    int16_t slope[2];
    int16_t lower[4], upper[4]; // Along u, v, u + v and u - v.
    int16_t across, side;       // It looks toward that side, 1 or -1, of that axis.
} tc_facet_shape;

// Where a facet is, in TC_POSITION_BITS: centre + u tangent[0] + v tangent[1] + u v twist.
typedef struct tc_facet_frame {
    tc_xyz centre, tangent[2], twist;
    tc_xyz normal;  // Zero if it has been crushed to nothing.
    tc_xyz dual[2]; // From an offset to u and v.
    tc_xyz velocity;
} tc_facet_frame;

typedef struct tc_bond_node {
    int32_t slot, body;
} tc_bond_node;

// The terms that lean on a bond node in this round.
typedef struct tc_node_terms {
    int64_t leaning; // The sum of their weights.
    int32_t first;   // A term's number is its bond × TC_MAX_TERMS + its index + 1.
} tc_node_terms;

typedef struct tc_bond_cell {
    int32_t node[8]; // Bond nodes.
    int32_t piece;
} tc_bond_cell;

typedef struct tc_bond_facet {
    tc_bond_cell cell;
    tc_facet_shape shape;
    int32_t lie[3]; // For tips: the normal of the surface around it, which their own pits do not tilt.
} tc_bond_facet;

// A ball that is within a tool and reaches its surface.
typedef struct tc_ball {
    tc_xyz centre;
    int64_t radius;
} tc_ball;

// A facet or a bead that a bond might be paired with.
typedef struct tc_bond_option {
    int64_t id;  // The same in every step, and never zero.
    int64_t gap; // The least that is allowed.
    int32_t target;
    int32_t friction;     // Q16
    int32_t lightness[2]; // Of each end's piece: the lighter one's mass over its own, in TC_UNIT_BITS.
} tc_bond_option;

// What a contact takes from one round to the next. It is zero if there was none.
typedef struct tc_bond_memory {
    int64_t option;  // Its id.
    int64_t depth;   // How far it is past its gap,
    int64_t forgone; // and how much of that it is not yet being pushed out of.
    int64_t is_stuck, is_loaded;
    tc_xyz slip;     // From where it stuck.
    int64_t foot[2]; // Its u and v on the facet.
    tc_xyz normal;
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
    int32_t place[3];
} tc_bond_end;

// It runs from its second end to its first. A tool is always the first, and a facet the second.
typedef struct tc_bond {
    int32_t kind;
    int32_t first_option, end_option; // A stitch or an attachment has one, for its lightness.
    int32_t tool, jaw;                // -1 and 0 if it has none.
    int32_t facet, bead;              // Of a dent, and of a tip.
    tc_bond_end ends[2];              // Those that are points.
    tc_bond_memory memory;
    int64_t length[2];    // Of a stitch, at the start and the end of the step.
    tc_xyz offset;        // Of an attachment, in the tool's frame.
    tc_scaled compliance; // Likewise, times the mass of a full voxel.
} tc_bond;

typedef struct tc_term {
    int32_t slot, weight; // The weight is negative at the second end.
    int32_t gain, next;
} tc_term;

// A bond in the present round.
typedef struct tc_pairing {
    int32_t change[3];      // In the last substep, at the first end.
    int32_t count;          // Of terms: zero if it has nothing to pair with.
    int32_t friction, kind; // As the option's and the bond's, to be at hand.
    int32_t is_stuck;
    tc_xyz normal, anchor;         // The anchor is the span at which it stuck.
    int64_t gap, forgone, release; // Each substep takes the last from what is forgone.
    tc_xyz total;                  // Of the changes.
    tc_term terms[TC_MAX_TERMS];
    int32_t nodes[TC_MAX_TERMS];
    int32_t option, pieces[2];
    int64_t foot[2];
    int64_t mass;
    int64_t firmness;  // The share of an attachment's stretch that is corrected, in TC_UNIT_BITS.
    tc_xyz tool_point; // In the frame of the tool or jaw.
} tc_pairing;

typedef struct tc_bond_result {
    tc_bond_memory memory;
    tc_xyz impulse;  // On its first end, in voxels of the first piece that it has.
    int64_t partner; // The piece of its second end plus one, in the last round in which it acted.
} tc_bond_result;
