// The passes, listed once, and the order in which a step runs them.
//
// A step is a number of substeps, grouped into rounds of at most eight. Work that need not be done every substep
// (aiming held nodes, damping, finding what is near a collider) opens each round.
#pragma once

#include "kernels/scene.h"

// Only the first 64 arrays can be traced.
#define TC_SHOWS(name) ((uint64_t)1 << TC_ARRAY_##name)
#define TC_SHOWS_MOTION                                                                                    \
    (TC_SHOWS(position) | TC_SHOWS(position_fraction) | TC_SHOWS(velocity) | TC_SHOWS(velocity_fraction) | \
     TC_SHOWS(sample))

// X(name, the domain it runs over, the arrays that a trace shows after it)
#define TC_PASSES(X)                                                                             \
    X(pose, TC_TOOLS, TC_SHOWS(frames))                                                          \
    X(hold, TC_HOLDS, TC_SHOWS(velocity) | TC_SHOWS(velocity_fraction) | TC_SHOWS(loads))        \
    X(near, TC_POINTS, TC_SHOWS(near) | TC_SHOWS(touch) | TC_SHOWS(loads))                       \
    X(frame, TC_FACETS, 0)                                                                       \
    X(pair, TC_BONDS, TC_SHOWS(bond_results) | TC_SHOWS(loads))                                  \
    X(weigh, TC_BONDS, TC_SHOWS(loads))                                                          \
    X(brace, TC_TOOLS, 0)                                                                        \
    X(rouse, TC_PARTICLES, TC_SHOWS(spots))                                                      \
    X(empty, TC_BINS, 0)                                                                         \
    X(bound, TC_PARTICLES, 0)                                                                    \
    X(bin, TC_PARTICLES, 0)                                                                      \
    X(shelve, TC_FACETS, 0)                                                                      \
    X(lodge, TC_EYELETS, 0)                                                                      \
    X(scout, TC_PARTICLES, 0)                                                                    \
    X(blow, TC_PARTICLES, 0)                                                                     \
    X(moments, TC_NODE_TILES, TC_SHOWS(moments))                                                 \
    X(rigid, TC_PIECES, TC_SHOWS(rigid_motion) | TC_SHOWS(loads))                                \
    X(damp, TC_NODE_TILES, TC_SHOWS(velocity) | TC_SHOWS(velocity_fraction) | TC_SHOWS(sample))  \
    X(elements, TC_VOXEL_TILES, TC_SHOWS(force))                                                 \
    X(predict, TC_NODE_TILES, 0)                                                                 \
    X(project, TC_COLOURED, TC_SHOWS(force))                                                     \
    X(integrate, TC_NODE_TILES, TC_SHOWS_MOTION | TC_SHOWS(reaction))                            \
    X(press, TC_BONDS, TC_SHOWS(loads))                                                          \
    X(give, TC_BOND_NODES, TC_SHOWS_MOTION)                                                      \
    X(contact, TC_POINTS, TC_SHOWS(push) | TC_SHOWS(touch) | TC_SHOWS(anchor) | TC_SHOWS(loads)) \
    X(bite, TC_BITES, TC_SHOWS(push) | TC_SHOWS(loads))                                          \
    X(push, TC_NODE_TILES, TC_SHOWS_MOTION)                                                      \
    X(fold, TC_FOLDS, 0)                                                                         \
    X(drift, TC_PARTICLES, TC_SHOWS(spots))                                                      \
    X(tauten, TC_LINES, TC_SHOWS(spots))                                                         \
    X(graze, TC_GRAZES, TC_SHOWS(push))                                                          \
    X(slide, TC_EYELETS, TC_SHOWS(push) | TC_SHOWS(eyelet_results))                              \
    X(settle, TC_PARTICLES, TC_SHOWS(spots))                                                     \
    X(carry, TC_CLOCKS, TC_SHOWS(frames))                                                        \
    X(flow, TC_VOXEL_TILES, TC_SHOWS(prestretch))                                                \
    X(survey, TC_NODE_TILES, TC_SHOWS(reports))

#define TC_PASS_ID(name, domain, shows) TC_PASS_##name,
typedef enum tc_pass_id { TC_PASSES(TC_PASS_ID) TC_PASS_COUNT } tc_pass_id;

// Recordings store a solver's place in this list.
#define TC_SOLVERS(X) X(explicit) X(xpbd)
#define TC_SOLVER_ID(name) TC_SOLVER_##name,
typedef enum tc_solver_id { TC_SOLVERS(TC_SOLVER_ID) TC_SOLVER_COUNT } tc_solver_id;

enum { TC_ROUND_SUBSTEPS = 8, TC_CHUNK_TILES = 64 };

// One run of one pass. The passes that close a step have `substep` equal to the number of substeps.
typedef struct tc_launch {
    tc_pass_id pass;
    int32_t substep;
    TC_UP_TO(TC_MAX_SUBSTEPS) int32_t round_end; // The first substep of the next round.
    int32_t colour; // Of the voxels that `project` solves, or the lines that `tauten` does.
} tc_launch;

// Items of one body, for one thread. Where an item is a tile, only the lanes in the given range.
// A span of node tiles has at most TC_CHUNK_TILES, all of one piece.
typedef struct tc_span {
    int32_t first, end;
    TC_UP_TO(TC_TILE - 1) int32_t first_lane;
    TC_UP_TO(TC_TILE) int32_t end_lane;
} tc_span;

// All that the order of launches depends on.
typedef struct tc_plan {
    int32_t solver, colours;
    int32_t substeps, rounds;
    int32_t has_contact, has_damping, has_bites, has_flow, has_bonds, has_movers;
    int32_t has_fabrics, line_colours, has_folds, has_breezes;
    int32_t has_eyelets, has_cushions; // The last is tissue that fabrics might touch.
} tc_plan;

typedef void tc_pass_function(const tc_scene *scene, tc_launch launch, tc_span span);

typedef struct tc_pass_info {
    const char *name;
    tc_domain domain;
    uint64_t shows;
} tc_pass_info;

#ifndef __CUDACC__
extern const tc_pass_info tc_passes[TC_PASS_COUNT];

// The passes as compiled for each lane layer.
extern tc_pass_function *const tc_passes_scalar[TC_PASS_COUNT];
extern tc_pass_function *const tc_passes_avx2[TC_PASS_COUNT];
extern tc_pass_function *const tc_passes_avx512[TC_PASS_COUNT];
extern tc_pass_function *const tc_passes_neon[TC_PASS_COUNT];

typedef void tc_launch_visitor(void *context, tc_launch launch);
void tc_plan_visit(const tc_plan *plan, tc_launch_visitor *visit, void *context);
#endif
