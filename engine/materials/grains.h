// A grain is what the passes know of one voxel's material, in a body that is not the same throughout, is prestrained or
// is plastic. Other bodies have none.
#pragma once

#include "engine/sim.h"

// Young's modulus of a copy, in TC_PARAMETER_BITS: the mean over its regions.
int64_t tc_copy_young(const tc_body *body, int32_t copy);
// The matrix P, in TC_UNIT_BITS, for which F P is the elastic part of a copy's deformation gradient F.
tc_matrix tc_copy_prestretch(const tc_sim *sim, const tc_body *body, int32_t copy);

typedef struct tc_cell_grain {
    int64_t young;
    int32_t firmness;
    int32_t prestretch[9]; // As the scene's `first_prestretch`.
} tc_cell_grain;

// Sets the body's `grains` and `stiffest` from its make-up, without freeing the grains that it had. It also says which
// regions have any tissue, a bit for each.
tc_status tc_derive_grains(tc_body *body, uint64_t *present, tc_error *error);

static inline const tc_cell_grain *tc_grain_of_cell(const tc_body *body, int32_t cell) {
    return &body->grains[body->topology.cells.cells[cell] - 1];
}

// Its index in the scene.
static inline int32_t tc_grain_of(const tc_layout *layout, int32_t copy) {
    return layout->voxel_of_copy.items[copy] - layout->voxels.first + layout->grains.first;
}
