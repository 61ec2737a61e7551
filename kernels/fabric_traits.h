// What each particle of a fabric has a value of. Any of them may be a curve over depth, or be set for one particle.
#pragma once

#include "kernels/maths/geometry.h"

// A distance that nothing in the world can reach, for a limit that is off.
#define TC_UNLIMITED (8 * TC_ONE(TC_LENGTH_BITS))
#define TC_HIGHEST_MODULUS (1000000000000 * TC_ONE(8))

// X(name, the bits of its SI unit, least, most, default). Recordings store a trait's place in this list.
#define TC_TRAITS(X)                                                                                                 \
    /* Half the thickness of a sheet. */                                                                             \
    X(radius, 40, TC_ONE(40) / 200000, TC_ONE(40) / 10, TC_ONE(40) / 2000)                                           \
    X(density, 16, TC_ONE(16), 100000 * TC_ONE(16), 1100 * TC_ONE(16))                                               \
    /* On top of its own. */                                                                                         \
    X(mass, 38, 0, 100 * TC_ONE(38), 0)                                                                              \
    /* Against stretching. Zero does not stretch at all. */                                                          \
    X(young, 8, 0, TC_HIGHEST_MODULUS, 0)                                                                            \
    /* Of a sheet, across the corners of its squares. Zero does not shear at all. */                                 \
    X(shear, 8, 0, TC_HIGHEST_MODULUS, 10000 * TC_ONE(8))                                                            \
    /* The moduli that restore a chain's angles and a sheet's folds. Zero is limp. */                                \
    X(bending, 8, 0, TC_HIGHEST_MODULUS, 0)                                                                          \
    X(folding, 8, 0, TC_HIGHEST_MODULUS, 0)                                                                          \
    /* Degrees from the pose, at each joint of a chain. */                                                           \
    X(angle_limit, 16, 0, 180 * TC_ONE(16), 180 * TC_ONE(16))                                                        \
    /* How far it may be from the nearest pin, over the length of fabric between them. Zero is off. */               \
    X(tether, 16, 0, 100 * TC_ONE(16), 0)                                                                            \
    /* How far it may be from its pose. */                                                                           \
    X(travel, 40, 0, TC_UNLIMITED, TC_UNLIMITED)                                                                     \
    /* It stays out of a ball that begins this far behind its pose, along its normal. */                             \
    X(backstop, 40, 0, TC_UNLIMITED, TC_UNLIMITED)                                                                   \
    X(backstop_radius, 40, TC_ONE(40) / 100000, TC_UNLIMITED, TC_ONE(40))                                            \
    /* Hertz. A particle that the root holds then wobbles about its pose, detuned by up to a half of its `noise`. */ \
    X(spring, 16, 0, 1000 * TC_ONE(16), 0)                                                                           \
    X(spring_radius, 40, 0, TC_UNLIMITED, TC_UNLIMITED)                                                              \
    X(spring_limit, 40, 0, TC_UNLIMITED, TC_UNLIMITED)                                                               \
    X(spring_noise, 16, 0, TC_ONE(16), 0)                                                                            \
    /* Its share of the world's, and how much of that is gone while the root is turned as it was made. */            \
    X(gravity, 16, -10 * TC_ONE(16), 10 * TC_ONE(16), TC_ONE(16))                                                    \
    X(gravity_falloff, 16, 0, TC_ONE(16), 0)                                                                         \
    X(damping, 16, 0, 1000 * TC_ONE(16), TC_ONE(16))                                                                 \
    /* The shares that it feels of the anchor's motion, and of the root's motion against the anchor. */              \
    X(world_inertia, 16, 0, TC_ONE(16), TC_ONE(16))                                                                  \
    X(local_inertia, 16, 0, TC_ONE(16), TC_ONE(16))                                                                  \
    /* The share that it is given back of the centrifugal force of the turning that it does not feel. */             \
    X(centrifugal, 16, 0, TC_ONE(16), 0)                                                                             \
    X(max_speed, 16, 1, 64 * TC_ONE(16), 64 * TC_ONE(16))                                                            \
    X(friction, 16, 0, 100 * TC_ONE(16), (3 * TC_ONE(16) + 5) / 10)                                                  \
    /* Its share of each flow, and how many cycles it is behind in their turbulence. */                              \
    X(flow_share, 16, 0, 100 * TC_ONE(16), TC_ONE(16))                                                               \
    X(flow_phase, 16, -1000 * TC_ONE(16), 1000 * TC_ONE(16), 0)                                                      \
    /* Its share of the wind that the root's own motion makes, in air. */                                            \
    X(root_drag, 16, 0, 100 * TC_ONE(16), 0)

#define TC_TRAIT_ID(name, bits, least, most, usual) TC_TRAIT_##name,
typedef enum tc_trait_id { TC_TRAITS(TC_TRAIT_ID) TC_TRAIT_COUNT } tc_trait_id;

#define TC_DECLARE_TRAIT(name, bits, least, most, usual) TC_RANGE(least, most) int64_t name;
typedef struct tc_traits {
    TC_TRAITS(TC_DECLARE_TRAIT)
} tc_traits;

typedef enum tc_flow_shape { TC_FLOW_DIRECTIONAL, TC_FLOW_SPHERE, TC_FLOW_BOX, TC_FLOW_RADIAL } tc_flow_shape;
