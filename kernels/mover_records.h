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

typedef struct tc_free_state {
    tc_xyz centre; // Of mass.
    tc_quaternion rotation;
    tc_xyz velocity, whirl;
} tc_free_state;

typedef struct tc_free_constants {
    tc_free_state start;
    tc_xyz centre; // Of mass, in the tool's frame.
    tc_matrix inverse_inertia;
    int64_t radius, inverse_radius; // The inverse is 2^62 over it.
    tc_scaled mass, inverse_mass;
    int64_t last_substep; // Its length, or zero before the first.
    int64_t damping;      // Q16 a second, while it is on tissue that has a ground.
    int32_t ground;       // As a piece's.
    int32_t feels_tissue;
} tc_free_constants;

// The form of a grasper is one jaw. An offset is how far that jaw's centre is above the origin, and the other's below.
typedef struct tc_jaw_constants {
    int64_t start, last_change; // In the substep that follows.
    int64_t least[2];           // At the start and the end of the step.
    int64_t most;
    int64_t travel;                 // The most that the offset can shrink in the step.
    tc_scaled force, inverse_force; // Of each jaw.
} tc_jaw_constants;

typedef struct tc_mover {
    tc_free_state state;
    tc_matrix inverse_inertia; // In the world.
    int64_t yielding;          // The share of each contact's correction that falls to the body, in TC_UNIT_BITS.
    int64_t is_stuck;          // To tissue.
    int64_t pressure;          // The velocity that other tools gave it in the last substep.
    int64_t has_hit_edge;      // Of the world.
    int64_t offset[2];         // Of the jaws, before and after the substep.
    int64_t sluggishness; // Q16: one over how far they would close in a substep, in metres, if nothing pushed back.
    int64_t pinched;      // The free body between them, plus one.
} tc_mover;

// Between one piece and one mover.
typedef struct tc_bearing {
    tc_total squeeze[2];                             // The impulses that part the upper jaw and the lower.
    tc_total impulse[3], moment[3], seen_squeeze[2]; // As much of the load, and of those, as the mover has felt.
    tc_total mass;                                   // That might push it in this round, times its mobility there.
    int32_t is_stuck;
} tc_bearing;

// What a piece rests on, in the end.
typedef struct tc_footing {
    tc_scaled heft;   // The kilograms that a full voxel stands for.
    int64_t mobility; // One over that, in TC_PER_KILO_BITS.
    int32_t ground;   // A tool plus one, which stands in for the tissue and the free bodies between them.
} tc_footing;

// A free body against another tool, in one substep. The normal points from the other.
typedef struct tc_rest {
    int32_t tools[2], jaw;
    int64_t lightness[2]; // As a bond option's, or zero for a tool that does not move aside.
    tc_xyz lever[2], normal;
    tc_xyz drift; // Of such a tool's surface.
    int64_t gap, friction;
    int64_t least_speed; // Along the normal.
    int64_t mobility[2]; // Along it, and at most across it.
    int64_t grip;        // From a jaw's force.
    int64_t push;        // So far: the impulses along the normal
    tc_xyz drag;         // and across it.
} tc_rest;

// What one tool did to one free body in this step.
typedef struct tc_knock {
    tc_xyz velocity, whirl;
    tc_total weighted_lever[3];
    int64_t weight;
} tc_knock;
