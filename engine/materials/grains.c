#include "engine/materials/grains.h"

#include "engine/materials/depths.h"
#include "engine/materials/regions.h"

enum { BITS = TC_PRESTRETCH_BITS };

int64_t tc_copy_young(const tc_body *body, int32_t copy) {
    return body->grains ? tc_grain_of_cell(body, body->topology.copies.items[copy].cell)->young : body->material.young;
}

tc_matrix tc_copy_prestretch(const tc_sim *sim, const tc_body *body, int32_t copy) {
    tc_matrix result;
    for (int i = 0; i < 9; i++) {
        const int64_t entry = body->grains ? sim->scene.prestretch[i][tc_grain_of(&body->layout, copy)] : 0;
        result.row[i / 3].e[i % 3] = (entry + (i % 4 == 0 ? TC_ONE(BITS) : 0)) * TC_ONE(TC_UNIT_BITS - BITS);
    }
    return result;
}

// The stretch through a layer that leaves it with no stress that way when its area is stretched by `area`:
//   area (μ + K) / (μ + K area²),  where K = λ + μ and μ = (1 − 2ν) K.
static int64_t thinning(int64_t area, int64_t poisson) {
    const int64_t shear = TC_ONE(BITS) - tc_shift(2 * poisson, TC_UNIT_BITS - BITS);
    return tc_mul_div(area, shear + TC_ONE(BITS), shear + tc_mul_shift(area, area, BITS));
}

// Regions in a cell act side by side, so their moduli add, and so do the stresses of their prestrains.
// Returns the modulus for each unit of the lattice's volume, which prestrain has swollen.
static int64_t mix_cell(const tc_body *body, tc_xyz cell, tc_cell_grain *grain, uint64_t *present) {
    int64_t shares[TC_MAX_REGIONS];
    tc_region_shares(body, cell, shares);
    tc_i128 young = 0, stress = 0;
    for (int32_t i = 0; i < body->regions.count; i++) {
        const tc_region *region = &body->regions.items[i];
        const tc_i128 own = (tc_i128)shares[i] * (region->young > 0 ? region->young : body->material.young);
        young += own;
        stress += own * region->prestrain;
        *present |= (uint64_t)(shares[i] > 0) << i;
    }
    TC_ASSERT(young > 0);
    grain->young = (int64_t)tc_shift128(young, 16);
    const int64_t along = TC_ONE(BITS) + (int64_t)tc_divide(stress, young), area = tc_mul_shift(along, along, BITS);
    const int64_t through = thinning(area, body->material.poisson);
    tc_xyz normal = {0};
    if (stress != 0) tc_xyz_split(tc_depth_slope(&body->depths, cell), &normal);
    int64_t volume = tc_mul_shift(area, through, BITS);
    for (int i = 0; i < 3; i++) {
        const int64_t whole = TC_ONE(BITS) + body->prestrain.e[i];
        volume = tc_mul_shift(volume, whole, BITS);
        for (int j = 0; j < 3; j++) {
            const int64_t layer =
                (i == j ? along : 0) + tc_mul_shift(through - along, normal.e[i] * normal.e[j], 2 * TC_UNIT_BITS);
            grain->prestretch[3 * i + j] = (int32_t)(tc_mul_shift(whole, layer, BITS) - (i == j ? TC_ONE(BITS) : 0));
        }
    }
    return tc_mul_div(grain->young, TC_ONE(BITS), volume);
}

tc_status tc_derive_grains(tc_body *body, uint64_t *present, tc_error *error) {
    const int32_t count = body->topology.uncut_copies;
    body->stiffest = body->material;
    *present = 1;
    if (!body->grains && body->regions.count == 1 && tc_xyz_peak(body->prestrain) == 0 && body->yielding.creep == 0)
        return TC_OK;
    tc_cell_grain *grains = malloc((size_t)count * sizeof *grains);
    int64_t *moduli = malloc((size_t)count * sizeof *moduli), peak = 1;
    if (!grains || !moduli) {
        free(grains);
        free(moduli);
        return TC_NO_MEMORY(error);
    }
    for (int32_t copy = 0; copy < count; copy++) {
        moduli[copy] = mix_cell(body, tc_cell_of_copy(&body->topology, copy), &grains[copy], present);
        peak = tc_max(peak, moduli[copy]);
    }
    for (int32_t copy = 0; copy < count; copy++)
        grains[copy].firmness = (int32_t)tc_mul_div(moduli[copy], TC_ONE(TC_FIRMNESS_BITS), peak);
    free(moduli);
    body->grains = grains;
    body->stiffest.young = peak;
    return TC_OK;
}
