#include "engine/materials/regions.h"

#include "engine/materials/depths.h"
#include "engine/tissue/places.h"

// A cell is sampled four times along each axis. Each sample stands for a slab of depths, so no layer is too thin to
// see.
enum { SAMPLES = 4, SPACING = TC_VOXEL_SIDE / SAMPLES };

// With a `margin`, it may also say yes for a place that is further away than that.
static bool includes(const tc_region *region, tc_xyz position, int64_t margin) {
    tc_xyz local = tc_to_local(&region->frame, position), normal;
    if (tc_solid_distance(&region->solid, local, &normal) > margin) return false;
    if (!region->is_ellipsoid || margin > 0) return true;
    for (int axis = 0; axis < 3; axis++)
        local.e[axis] =
            tc_mul_div(local.e[axis], TC_ONE(16), region->solid.half_size.e[axis] + region->solid.radius + 1);
    return tc_xyz_dot(local, local, 0) <= TC_ONE(32);
}

// The last inclusion that is there, or 0.
static int32_t inclusion_at(const tc_body *body, tc_xyz rest, int64_t margin) {
    for (int32_t i = body->regions.count - 1; i > 0; i--)
        if (body->regions.items[i].kind == TC_REGION_INCLUSION &&
            includes(&body->regions.items[i], tc_rest_position(body, rest), margin))
            return i;
    return 0;
}

static int64_t true_depth(const tc_body *body, tc_xyz rest) {
    return tc_mul_shift(tc_depth_at(&body->depths, rest), body->voxel, TC_LATTICE_BITS);
}

int32_t tc_region_at(const tc_body *body, tc_xyz rest) {
    const int32_t inclusion = inclusion_at(body, rest, 0);
    if (inclusion > 0 || !body->depths.cells) return inclusion;
    const int64_t depth = true_depth(body, rest);
    for (int32_t i = 1; i < body->regions.count; i++)
        if (body->regions.items[i].kind == TC_REGION_LAYER && depth < body->regions.items[i].bottom) return i;
    return 0;
}

// Adds the thickness of each region between two depths.
static void share_slab(const tc_body *body, int64_t top, int64_t bottom, int64_t shares[TC_MAX_REGIONS]) {
    for (int32_t i = 1; i < body->regions.count; i++) {
        if (body->regions.items[i].kind != TC_REGION_LAYER) continue;
        const int64_t end = tc_clamp(body->regions.items[i].bottom, top, bottom);
        shares[i] += end - top;
        top = end;
    }
    shares[0] += bottom - top;
}

void tc_region_shares(const tc_body *body, tc_xyz cell, int64_t shares[TC_MAX_REGIONS]) {
    const tc_xyz origin = tc_cell_origin(cell), middle = tc_xyz_add(origin, tc_xyz_all(TC_VOXEL_SIDE / 2));
    const int64_t half_slab = body->voxel / SAMPLES / 2;
    const bool has_inclusion = inclusion_at(body, middle, body->voxel) > 0;
    int64_t total = 0;
    for (int32_t i = 0; i < body->regions.count; i++) shares[i] = 0;
    for (int i = 0; (has_inclusion || body->depths.cells) && i < SAMPLES * SAMPLES * SAMPLES; i++) {
        const tc_xyz place = tc_xyz_of(origin.e[0] + i % SAMPLES * SPACING + SPACING / 2,
                                       origin.e[1] + i / SAMPLES % SAMPLES * SPACING + SPACING / 2,
                                       origin.e[2] + i / SAMPLES / SAMPLES * SPACING + SPACING / 2);
        const int64_t depth = body->depths.cells ? true_depth(body, place) : half_slab;
        const int64_t top = tc_max(depth - half_slab, 0), bottom = tc_max(depth + half_slab, 0);
        const int32_t inclusion = has_inclusion ? inclusion_at(body, place, 0) : 0;
        if (inclusion > 0)
            shares[inclusion] += bottom - top;
        else
            share_slab(body, top, bottom, shares);
        total += bottom - top;
    }
    if (total == 0) shares[tc_region_at(body, middle)] = total = 1;
    for (int32_t i = 0; i < body->regions.count; i++) shares[i] = tc_mul_div(shares[i], TC_ONE(16), total);
}
