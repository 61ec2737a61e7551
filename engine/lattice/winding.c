#include "engine/lattice/winding.h"

enum {
    CELL_BITS = TC_LATTICE_BITS - 1, // The leaves are half a voxel wide.
    MORTON_AXIS_BITS = 10,
    COARSEN = 4, // Queries work in Q12, which keeps their products in 64 bits.
    FOUR_PI_Q16 = 823550
};

typedef struct surfel {
    uint32_t morton;
    int32_t centre[3];
    int64_t normal[3]; // Twice the area, Q32.
} surfel;

// The tree is stored depth first, so a branch's first child follows it.
struct tc_dipole {
    tc_xyz centre, area; // Q12 and Q16
    int64_t far_squared; // Past this distance the dipole stands for its branch.
    int32_t after;       // The next entry outside this branch.
};

typedef struct surfel_list {
    tc_winding *winding;
    surfel *surfels; // NULL while counting.
    size_t count;
} surfel_list;

static void add_surfel(void *context, const tc_xyz corners[3]) {
    surfel_list *list = context;
    if (!list->surfels) {
        list->count++;
        return;
    }
    surfel *added = &list->surfels[list->count++];
    const tc_xyz normal = tc_triangle_normal(corners, 0);
    tc_xyz voxel;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t last = (int64_t)list->winding->touched.size[axis] * TC_VOXEL_SIDE - 1;
        const int32_t centre =
            (int32_t)tc_min((corners[0].e[axis] + corners[1].e[axis] + corners[2].e[axis]) / 3, last);
        added->centre[axis] = centre;
        added->normal[axis] = normal.e[axis];
        voxel.e[axis] = centre >> TC_LATTICE_BITS;
        for (int bit = 0; bit < MORTON_AXIS_BITS; bit++)
            added->morton |= (uint32_t)(centre >> (CELL_BITS + bit) & 1) << (3 * bit + axis);
    }
    *tc_grid_cell(&list->winding->touched, voxel) = 1;
}

static int compare_surfels(const void *first, const void *second) {
    return (int)((const surfel *)first)->morton - (int)((const surfel *)second)->morton;
}

// Sums, which do not depend on the order that the sort left equal keys in.
typedef struct branch_sums {
    tc_i128 weight, weighted_centre[3];
    tc_xyz normal, lower, upper;
} branch_sums;

static branch_sums sums_of(const surfel *one) {
    const tc_xyz centre = tc_xyz_of(one->centre[0], one->centre[1], one->centre[2]);
    const tc_xyz normal = tc_xyz_of(one->normal[0], one->normal[1], one->normal[2]);
    const tc_i128 weight = tc_xyz_peak(normal) + 1;
    return (branch_sums){
        weight, {weight * centre.e[0], weight * centre.e[1], weight * centre.e[2]}, normal, centre, centre};
}

static void merge(branch_sums *sums, branch_sums other) {
    sums->weight += other.weight;
    sums->normal = tc_xyz_add(sums->normal, other.normal);
    for (int axis = 0; axis < 3; axis++) {
        sums->weighted_centre[axis] += other.weighted_centre[axis];
        sums->lower.e[axis] = tc_min(sums->lower.e[axis], other.lower.e[axis]);
        sums->upper.e[axis] = tc_max(sums->upper.e[axis], other.upper.e[axis]);
    }
}

// Each level settles at least one bit of the Morton code, so the depth is at most 31.
static branch_sums build_branch(tc_winding *winding, const surfel *surfels, size_t count) {
    tc_dipole *dipole = &winding->tree[winding->count++];
    const int differing = tc_bit_length(surfels[0].morton ^ surfels[count - 1].morton);
    branch_sums sums = sums_of(&surfels[0]);
    if (differing == 0) {
        for (size_t i = 1; i < count; i++) merge(&sums, sums_of(&surfels[i]));
    } else {
        size_t split = 1;
        while (!(surfels[split].morton >> (differing - 1) & 1)) split++;
        sums = build_branch(winding, surfels, split);
        merge(&sums, build_branch(winding, surfels + split, count - split));
    }
    for (int axis = 0; axis < 3; axis++)
        dipole->centre.e[axis] = (int64_t)(sums.weighted_centre[axis] / sums.weight) >> COARSEN;
    dipole->area = tc_xyz_scale(sums.normal, 1, TC_LATTICE_BITS + 1);
    const tc_xyz diagonal = tc_xyz_sub(sums.upper, sums.lower);
    dipole->far_squared = differing == 0 ? 0 : 2 * tc_xyz_dot(diagonal, diagonal, 2 * COARSEN);
    dipole->after = winding->count;
    return sums;
}

tc_status tc_winding_build(const tc_mesh *mesh, const int32_t size[3], tc_winding *winding, tc_error *error) {
    *winding = (tc_winding){0};
    TC_TRY(tc_grid_allocate(&winding->touched, size, error));
    surfel_list list = {winding, NULL, 0};
    const int64_t longest = TC_VOXEL_SIDE * 2 / 3;
    tc_mesh_visit_facets(mesh, longest, add_surfel, &list);
    list = (surfel_list){winding, calloc(list.count + 1, sizeof(surfel)), 0};
    if (!list.surfels) return TC_NO_MEMORY(error);
    tc_mesh_visit_facets(mesh, longest, add_surfel, &list);
    qsort(list.surfels, list.count, sizeof(surfel), compare_surfels);

    size_t leaves = 1;
    for (size_t i = 1; i < list.count; i++) leaves += list.surfels[i].morton != list.surfels[i - 1].morton;
    winding->tree = calloc(2 * leaves, sizeof(tc_dipole));
    if (winding->tree) build_branch(winding, list.surfels, list.count);
    free(list.surfels);
    return winding->tree ? TC_OK : TC_NO_MEMORY(error);
}

void tc_winding_free(tc_winding *winding) {
    free(winding->tree);
    free(winding->touched.cells);
}

int64_t tc_winding_at(const tc_winding *winding, tc_xyz point) {
    const int bits = TC_LATTICE_BITS - COARSEN;
    const int64_t nearest_squared = TC_ONE(2 * bits) / 16;
    point = tc_xyz_scale(point, 1, COARSEN);
    int64_t solid_angle = 0; // Q16
    for (int32_t i = 0; i < winding->count;) {
        const tc_dipole *dipole = &winding->tree[i];
        const tc_xyz way = tc_xyz_sub(dipole->centre, point);
        const int64_t squared = tc_max(tc_xyz_dot(way, way, 0), nearest_squared);
        if (squared < dipole->far_squared) {
            i++;
            continue;
        }
        const int64_t facing = tc_xyz_dot(dipole->area, way, 0) / (int64_t)tc_square_root((uint64_t)squared);
        solid_angle += tc_mul_div(facing, TC_ONE(2 * bits), squared);
        i = dipole->after;
    }
    return tc_mul_div(solid_angle, TC_WINDING_ONE, FOUR_PI_Q16);
}
