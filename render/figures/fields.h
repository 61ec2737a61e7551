// Strain, stress, speed and fill, over a body's nodes.
//
// Strain is the von Mises equivalent of the logarithmic elastic strain, which for a bar that keeps its volume is the
// logarithm of its stretch. Stress is the von Mises equivalent of the Cauchy stress. Both are taken at the middle of
// each voxel, and a node has the mean of the voxels round it, by fill.
#pragma once

#include "engine/sim.h"
#include "render/vector.h"
#include "trocar_view.h"

typedef struct tc_field {
    float *of_node;
    float peak; // Nodes with hardly any tissue round them do not count toward it.
} tc_field;

// At the middle of a voxel. The tensors are along the world's axes, in the order xx, yy, zz, xy, yz, zx.
typedef struct tc_voxel_load {
    double strain, stress;
    double strain_tensor[6], stress_tensor[6];
} tc_voxel_load;

tc_voxel_load tc_measure_voxel(const tc_sim *sim, const tc_body *body, int32_t copy);

static inline bool tc_is_field(tc_colouring colouring) { return colouring >= TC_COLOUR_STRAIN; }

// Free `of_node` even after a failure.
tc_status tc_measure_field(const tc_sim *sim, const tc_body *body, tc_colouring colouring, tc_field *field,
                           tc_error *error);
// `rest` is in voxels from the lattice's lowest corner.
float tc_field_at(const tc_field *field, const tc_body *body, int32_t copy, tc_float3 rest);
