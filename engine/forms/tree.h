// A tree of boxes over a mesh in lattice coordinates, which finds the triangles near a point or across a line.
#pragma once

#include <string.h>

#include "engine/lattice/mesh.h"

enum { TC_LEAF_TRIANGLES = 4 };

// The tree is stored depth first, so a branch's first child follows it.
typedef struct tc_branch {
    int32_t lower[3], upper[3];
    int32_t first, count; // A leaf's triangles. With a count of zero, `first` is the second child.
} tc_branch;

typedef struct tc_tree {
    tc_mesh mesh;
    tc_branch *branches; // Room for twice as many as there are triangles.
    int32_t count;
} tc_tree;

static inline tc_branch tc_leaf_of(const tc_mesh *mesh, int32_t first, int32_t count) {
    tc_branch leaf = {{INT32_MAX, INT32_MAX, INT32_MAX}, {0}, first, count};
    for (int32_t i = first; i < first + count; i++)
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++) {
                const int32_t value = mesh->vertices[mesh->triangles[i][corner]][axis];
                leaf.lower[axis] = (int32_t)tc_min(leaf.lower[axis], value);
                leaf.upper[axis] = (int32_t)tc_max(leaf.upper[axis], value);
            }
    return leaf;
}

// Twice the middle of a triangle's box.
static inline tc_xyz tc_triangle_place(const tc_mesh *mesh, int32_t triangle) {
    const tc_branch box = tc_leaf_of(mesh, triangle, 1);
    return tc_xyz_of(box.lower[0] + box.upper[0], box.lower[1] + box.upper[1], box.lower[2] + box.upper[2]);
}

// Parts the triangles across the middle of their widest spread, and returns where the upper ones start.
static inline int32_t tc_part_triangles(tc_mesh *mesh, int32_t first, int32_t end) {
    tc_xyz lower = tc_triangle_place(mesh, first), upper = lower;
    for (int32_t i = first + 1; i < end; i++) {
        const tc_xyz place = tc_triangle_place(mesh, i);
        lower = tc_xyz_min(lower, place);
        upper = tc_xyz_max(upper, place);
    }
    const tc_xyz spread = tc_xyz_sub(upper, lower);
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (spread.e[other] > spread.e[axis]) axis = other;
    if (spread.e[axis] == 0) return first + (end - first) / 2;
    for (int32_t i = first; i < end; i++) {
        if (tc_triangle_place(mesh, i).e[axis] > lower.e[axis] + spread.e[axis] / 2) continue;
        int32_t moved[3];
        memcpy(moved, mesh->triangles[i], sizeof moved);
        memmove(mesh->triangles[i], mesh->triangles[first], sizeof moved);
        memcpy(mesh->triangles[first++], moved, sizeof moved);
    }
    return first;
}

// It reorders the triangles. Each level halves their spread along an axis or their number, so the depth is about 100
// at most.
static inline tc_branch *tc_grow_branch(tc_tree *tree, int32_t first, int32_t end) {
    tc_branch *branch = &tree->branches[tree->count++];
    if (end - first <= TC_LEAF_TRIANGLES) {
        *branch = tc_leaf_of(&tree->mesh, first, end - first);
        return branch;
    }
    const int32_t middle = tc_part_triangles(&tree->mesh, first, end);
    const tc_branch *low = tc_grow_branch(tree, first, middle), *high = tc_grow_branch(tree, middle, end);
    *branch = (tc_branch){.first = (int32_t)(high - tree->branches)};
    for (int axis = 0; axis < 3; axis++) {
        branch->lower[axis] = (int32_t)tc_min(low->lower[axis], high->lower[axis]);
        branch->upper[axis] = (int32_t)tc_max(low->upper[axis], high->upper[axis]);
    }
    return branch;
}

static inline int64_t tc_branch_gap(const tc_branch *branch, tc_xyz point, int axis) {
    return point.e[axis] - tc_clamp(point.e[axis], branch->lower[axis], branch->upper[axis]);
}

static inline int64_t tc_branch_squared_gap(const tc_branch *branch, tc_xyz point) {
    int64_t sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += tc_branch_gap(branch, point, axis) * tc_branch_gap(branch, point, axis);
    return sum;
}
