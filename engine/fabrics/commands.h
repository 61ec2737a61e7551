// The fields of the commands for fabrics, which are strands, sheets, needles and moving meshes, and for flows.
#pragma once

#include "kernels/fabric_traits.h"

enum { TC_CURVE_SAMPLES = 16 };

// From the root, at depth 0, to the tip, at depth 1.
typedef struct tc_curve_samples {
    int64_t e[TC_CURVE_SAMPLES];
} tc_curve_samples;

// A moving mesh follows its pose exactly, and only other fabrics feel it.
typedef enum tc_fabric_kind { TC_FABRIC_STRAND, TC_FABRIC_SHEET, TC_FABRIC_NEEDLE, TC_FABRIC_MESH } tc_fabric_kind;

// The root holds a particle at its pose. The world holds it where it is, and a tool where it is on that tool.
typedef enum tc_holder_kind { TC_HELD_BY_NOTHING, TC_HELD_BY_ROOT, TC_HELD_BY_WORLD, TC_HELD_BY_TOOL } tc_holder_kind;

#define TC_FABRIC_FIELD(F, c) F(c, int64_t, fabric, 0, TC_MAX_FABRICS - 1)
#define TC_PARTICLE_FIELD(F, c) F(c, int64_t, particle, 0, TC_MAX_PARTICLES - 1)
#define TC_OPTIONAL_TOOL_FIELD(F, c) F(c, int64_t, tool, -1, TC_MAX_TOOLS - 1)

// It comes with a mesh. The vertices are its particles, in TC_MESH_BITS from the world's origin. A triangle a, b, b is
// a segment of a chain, from the root's side a to b. A needle is one chain in order from its tip, of which the first
// `rigid` particles are steel and the rest are thread.
#define TC_ADD_FABRIC_FIELDS(F, c) \
    F(c, int64_t, kind, TC_FABRIC_STRAND, TC_FABRIC_MESH) F(c, int64_t, rigid, 0, TC_MAX_RIGID_PARTICLES)
// Likewise, but with no triangles: the pose that it reaches at the end of the next step, as it would be if its root
// had not moved since it was rooted. There is a vertex for each particle that it was made with.
#define TC_POSE_FABRIC_FIELDS(F, c) TC_FABRIC_FIELD(F, c)

// Lengths are in TC_LENGTH_BITS, forces in TC_NEWTON_BITS, and the rest in Q16 of SI units or degrees. A limit or a
// distance of zero is off.
#define TC_FABRIC_SETTING_FIELDS(F, c)                                                                                \
    TC_FILTER_FIELDS(F, c)                                                                                            \
    F(c, int64_t, meets_tools, 0, 1)                                                                                  \
    F(c, int64_t, meets_tissue, 0, 1)                                                                                 \
    F(c, int64_t, meets_fabrics, 0, 1)                                                                                \
    F(c, int64_t, meets_itself, 0, 1)                                                                                 \
    F(c, int64_t, by_edge, 0, 1)     /* Its segments meet tools and tissue, and not just its particles. */            \
    F(c, int64_t, is_straight, 0, 1) /* Its chains bend toward a straight line, whatever their pose. */               \
    F(c, int64_t, may_sleep, 0, 1)                                                                                    \
    F(c, int64_t, is_paused, 0, 1)                                                                                    \
    F(c, int64_t, pause_distance, 0, TC_UNLIMITED) /* It is paused while it is all further than this from a point. */ \
    F(c, tc_xyz, pause_point, -TC_WORLD_EDGE, TC_WORLD_EDGE)                                                          \
    F(c, int64_t, time_scale, TC_Q16(1) / 100, TC_Q16(4))                                                             \
    F(c, int64_t, settling_time, 0, TC_Q16(100))                                                                      \
    F(c, tc_xyz, normal, -TC_ONE(TC_UNIT_BITS), TC_ONE(TC_UNIT_BITS)) /* For particles that have no triangle. */      \
    F(c, int64_t, anchor, -1, TC_MAX_TOOLS - 1) /* A tool. With none, it is at the root but does not turn. */         \
    F(c, int64_t, smoothing, 0, TC_Q16(100))    /* The lag, in seconds, of the motion that it feels. */               \
    F(c, int64_t, world_speed_limit, 0, TC_Q16(1000))                                                                 \
    F(c, int64_t, world_turn_limit, 0, TC_Q16(100000))                                                                \
    F(c, int64_t, local_speed_limit, 0, TC_Q16(1000))                                                                 \
    F(c, int64_t, local_turn_limit, 0, TC_Q16(100000))                                                                \
    F(c, int64_t, teleport_distance, 0, TC_UNLIMITED) /* In one step. Past it, the fabric is carried along. */        \
    F(c, int64_t, teleport_angle, 0, TC_Q16(180))                                                                     \
    F(c, int64_t, teleport_resets, 0, 1)                                                                              \
    F(c, int64_t, puncture_force, 0, 500 * TC_ONE(TC_NEWTON_BITS))                                                    \
    F(c, int64_t, track_grip, 0, TC_Q16(100000)) /* The newtons with which a metre of track resists sliding. */       \
    F(c, int64_t, has_stopper, 0, 1)             /* The thread's far end is knotted, and cannot enter a track. */     \
    F(c, int64_t, colour, 0, 0x1000000)          /* In pictures: one more than 0xRRGGBB, or zero for the default. */
#define TC_SET_FABRIC_FIELDS(F, c) TC_FABRIC_FIELD(F, c) TC_FABRIC_SETTING_FIELDS(F, c)

// With a `particle` of -1 it sets the curve, which leaves alone those that have values of their own. Or else the
// first sample is that particle's own value.
#define TC_SET_TRAIT_FIELDS(F, c)                     \
    TC_FABRIC_FIELD(F, c)                             \
    F(c, int64_t, trait, 0, TC_TRAIT_COUNT - 1)       \
    F(c, int64_t, particle, -1, TC_MAX_PARTICLES - 1) \
    F(c, tc_curve_samples, curve, -TC_ONE(48), TC_ONE(48))

// From now on its pose moves with that tool, or with that material point, or with nothing.
#define TC_ROOT_FABRIC_FIELDS(F, c) TC_FABRIC_FIELD(F, c) TC_OPTIONAL_TOOL_FIELD(F, c)
#define TC_ROOT_IN_TISSUE_FIELDS(F, c) TC_FABRIC_FIELD(F, c) TC_END_FIELDS(F, c, point)
// It also unties the particle from tissue.
#define TC_HOLD_PARTICLE_FIELDS(F, c) \
    TC_FABRIC_FIELD(F, c)             \
    TC_PARTICLE_FIELD(F, c) F(c, int64_t, holder, TC_HELD_BY_NOTHING, TC_HELD_BY_TOOL) TC_OPTIONAL_TOOL_FIELD(F, c)
// The particle is drawn to the point at the push-out speed, and then each pulls the other.
#define TC_TIE_PARTICLE_FIELDS(F, c) TC_FABRIC_FIELD(F, c) TC_PARTICLE_FIELD(F, c) TC_END_FIELDS(F, c, point)
#define TC_RESET_FABRIC_FIELDS(F, c) TC_FABRIC_FIELD(F, c) F(c, int64_t, keeps_shape, 0, 1)
// Locks a needle's thread where it last came out of tissue, or undoes every lock.
#define TC_LOCK_THREAD_FIELDS(F, c) TC_FABRIC_FIELD(F, c) F(c, int64_t, is_locked, 0, 1)

// It adds a flow if `flow` is the next number. Its placement is in the frame of `tool`, or of the world. It runs along
// its own +x, or if radial, outward at `speed` in the middle and ever slower toward its radius. `turbulence` is a share
// of the speed, and `noise` is how much of that is noise and not a wave. All but lengths are in Q16 of SI units.
#define TC_SET_FLOW_FIELDS(F, c)                              \
    F(c, int64_t, flow, 0, TC_MAX_FLOWS - 1)                  \
    F(c, int64_t, shape, TC_FLOW_DIRECTIONAL, TC_FLOW_RADIAL) \
    TC_OPTIONAL_TOOL_FIELD(F, c)                              \
    TC_PLACEMENT_FIELDS(F, c)                                 \
    F(c, tc_xyz, half_size, 0, 2 * TC_WORLD_EDGE)             \
    F(c, int64_t, radius, 0, 2 * TC_WORLD_EDGE)               \
    F(c, int64_t, speed, -TC_Q16(60), TC_Q16(60))             \
    F(c, int64_t, density, 1, TC_Q16(20000))                  \
    F(c, int64_t, turbulence, 0, TC_Q16(2))                   \
    F(c, int64_t, frequency, 0, TC_Q16(1000))                 \
    F(c, int64_t, noise, 0, TC_Q16(1))                        \
    F(c, int64_t, seed, 0, TC_ONE(48))                        \
    F(c, int64_t, is_off, 0, 1)

// A frame is a tool that is only a pose, for roots, anchors and flows to ride on.
#define TC_FABRIC_COMMANDS(X)                   \
    X(add_frame, TC_PLACEMENT_FIELDS)           \
    X(add_fabric, TC_ADD_FABRIC_FIELDS)         \
    X(pose_fabric, TC_POSE_FABRIC_FIELDS)       \
    X(set_fabric, TC_SET_FABRIC_FIELDS)         \
    X(set_trait, TC_SET_TRAIT_FIELDS)           \
    X(root_fabric, TC_ROOT_FABRIC_FIELDS)       \
    X(root_in_tissue, TC_ROOT_IN_TISSUE_FIELDS) \
    X(hold_particle, TC_HOLD_PARTICLE_FIELDS)   \
    X(tie_particle, TC_TIE_PARTICLE_FIELDS)     \
    X(reset_fabric, TC_RESET_FABRIC_FIELDS)     \
    X(lock_thread, TC_LOCK_THREAD_FIELDS)       \
    X(remove_fabric, TC_FABRIC_FIELD)           \
    X(set_flow, TC_SET_FLOW_FIELDS)
