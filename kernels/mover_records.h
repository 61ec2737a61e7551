// A mover is a tool that the passes move: a free rigid body, or the jaws of a grasper.
//
// A free body is measured in its own mass and radius of gyration R, so that every quantity is a length or a velocity.
// Its levers are over R, its spin is its angular velocity times R, and its whirl is its angular momentum over both.
#pragma once

#include "kernels/maths/atomic.h"
#include "kernels/maths/geometry.h"
#include "kernels/maths/scaled.h"

enum {
    TC_FREE_SPEED_BITS = 32, // Metres a second.
    TC_ARM_BITS = 20,        // Levers, the inverse inertia and mobilities.
    TC_RESTS_A_BODY = 96
};

// Jolts are held to half of this, and the rest is room for a fall and for turning the axes.
#define TC_MOST_FREE_SPEED (128 * TC_ONE(TC_FREE_SPEED_BITS))
#define TC_FREE_SPEED_RANGE TC_WITHIN(TC_MOST_FREE_SPEED)
#define TC_MOST_ARM TC_ONE(TC_ARM_BITS + 6)
#define TC_MOST_DRAG (128 * TC_MOST_FREE_SPEED)
#define TC_MOST_KNOCK TC_ONE(61)
#define TC_JAW_RANGE TC_WITHIN(TC_METRES(4))
#define TC_MOST_RESTS (TC_RESTS_A_BODY * TC_MAX_TOOLS)

typedef struct tc_free_state {
    TC_WITHIN(TC_METRES(32)) tc_xyz centre; // Of mass. It can start a step beyond the edge of the world.
    tc_quaternion rotation;
    TC_FREE_SPEED_RANGE tc_xyz velocity, whirl;
} tc_free_state;

typedef struct tc_free_constants {
    tc_free_state start;
    TC_WITHIN(TC_METRES(8)) tc_xyz centre; // Of mass, in the tool's frame.
    TC_WITHIN(TC_ONE(TC_ARM_BITS + 10)) tc_matrix inverse_inertia;
    TC_UP_TO(TC_METRES(32)) int64_t radius;
    TC_UP_TO(TC_ONE(43)) int64_t inverse_radius; // 2^62 over it.
    tc_scaled mass, inverse_mass;
    TC_UP_TO(INT32_MAX) int64_t last_substep; // Its length, or zero before the first.
    TC_UP_TO(1000 << 16) int64_t damping;     // Q16 a second, while it is on tissue that has a ground.
    TC_UP_TO(TC_MAX_TOOLS) int32_t ground;    // As a piece's.
    TC_BOOLEAN int32_t feels_tissue;
} tc_free_constants;

// The form of a grasper is one jaw. An offset is how far that jaw's centre is above the origin, and the other's below.
typedef struct tc_jaw_constants {
    TC_JAW_RANGE int64_t start, last_change; // In the substep that follows.
    TC_JAW_RANGE int64_t least[2];           // At the start and the end of the step.
    TC_JAW_RANGE int64_t most;
    TC_UP_TO(TC_METRES(4)) int64_t travel; // The most that the offset can shrink in the step.
    tc_scaled force, inverse_force;        // Of each jaw.
} tc_jaw_constants;

typedef struct tc_mover {
    tc_free_state state;
    TC_WITHIN(TC_ONE(TC_ARM_BITS + 14)) tc_matrix inverse_inertia; // In the world.
    // The share of each contact's correction that falls to the body.
    TC_UP_TO(TC_ONE(TC_UNIT_BITS)) int64_t yielding;
    TC_BOOLEAN int64_t is_stuck;                           // To tissue.
    TC_SUM(TC_MOST_RESTS, 0, TC_ONE(56)) int64_t pressure; // The velocity that other tools gave it in the last substep.
    TC_BOOLEAN int64_t has_hit_edge;                       // Of the world.
    TC_JAW_RANGE int64_t offset[2];                        // Of the jaws, before and after the substep.
    // Q16: one over how far they would close in a substep, in metres, if nothing pushed back.
    TC_UP_TO(TC_ONE(60)) int64_t sluggishness;
    TC_UP_TO(TC_MAX_TOOLS) int64_t pinched; // The free body between them, plus one.
} tc_mover;

// Each point, on either jaw or in either of its touches, and each end of each bond.
#define TC_MOST_TOUCHES (4 * (int64_t)TC_MOST_ITEMS)
#define TC_MOST_TOTAL TC_POWER(125)

// Between one piece and one mover.
typedef struct tc_bearing {
    // The impulses that part the upper jaw and the lower.
    TC_SUM(TC_MAX_SUBSTEPS *(TC_MOST_TOUCHES), -TC_MOST_TOTAL / 2, TC_MOST_TOTAL / 2) tc_total squeeze[2];
    TC_WRAPPING tc_total impulse[3], moment[3];            // As much of the load as the mover has felt,
    TC_WITHIN(TC_MOST_TOTAL / 2) tc_total seen_squeeze[2]; // and of the squeeze.
    // That might push it in this round, times its mobility there.
    TC_SUM(TC_MOST_TOUCHES, -TC_MOST_TOTAL, TC_MOST_TOTAL) tc_total mass;
    TC_BOOLEAN int32_t is_stuck;
} tc_bearing;

// What a piece rests on, in the end.
typedef struct tc_footing {
    tc_scaled heft;                        // The kilograms that a full voxel stands for.
    TC_UP_TO(TC_ONE(53)) int64_t mobility; // One over that, in TC_PER_KILO_BITS.
    TC_UP_TO(TC_MAX_TOOLS)
    int32_t ground; // A tool plus one, which stands in for the tissue and the free bodies between.
} tc_footing;

// A free body against another tool, in one substep. The normal points from the other.
typedef struct tc_rest {
    TC_TOOL_RANGE int32_t tools[2];
    TC_WITHIN(1) int32_t jaw;
    // As a bond option's, or zero for a tool that does not move aside.
    TC_UP_TO(TC_ONE(TC_UNIT_BITS)) int64_t lightness[2];
    TC_WITHIN(TC_MOST_ARM) tc_xyz lever[2];
    TC_WITHIN(4 * TC_ONE(TC_UNIT_BITS)) tc_xyz normal;
    TC_FREE_SPEED_RANGE tc_xyz drift; // Of such a tool's surface.
    TC_WITHIN(TC_METRES(1 << 14)) int64_t gap;
    TC_FRICTION_RANGE int64_t friction;
    TC_FREE_SPEED_RANGE int64_t least_speed;                          // Along the normal.
    TC_RANGE(TC_ONE(TC_ARM_BITS - 1), INT64_MAX) int64_t mobility[2]; // Along it, and at most across it.
    TC_UP_TO(TC_MOST_FREE_SPEED / 2) int64_t grip;                    // From a jaw's force.
    TC_UP_TO(TC_MOST_FREE_SPEED / 2) int64_t push;                    // So far: the impulses along the normal
    TC_WITHIN(TC_MOST_DRAG) tc_xyz drag;                              // and across it.
} tc_rest;

// What one tool did to one free body in this step.
typedef struct tc_knock {
    TC_WITHIN(TC_MOST_KNOCK) tc_xyz velocity, whirl;
    TC_SUM((int64_t)TC_MOST_RESTS *TC_MAX_SUBSTEPS, -TC_MOST_TOTAL, TC_MOST_TOTAL) tc_total weighted_lever[3];
    TC_UP_TO(TC_MOST_KNOCK) int64_t weight;
} tc_knock;
