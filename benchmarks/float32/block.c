#include "benchmarks/float32/block.h"

#include <stdlib.h>
#include <string.h>

const float_loops *float_loops_like(const char *backend) {
#ifdef __x86_64__
    if (strcmp(backend, "avx2") == 0) return &float_loops_avx2;
    if (strcmp(backend, "avx512") == 0) return &float_loops_avx512;
#endif
#ifdef __aarch64__
    if (strcmp(backend, "neon") == 0) return &float_loops_neon;
#endif
    return NULL;
}

static void place_node(float_block *block, int node) {
    const int place[3] = {node % FLOAT_ROW, node / FLOAT_SHEET, node % FLOAT_SHEET / FLOAT_ROW};
    block->is_free[node] = block->inverse_mass[node] = place[1] > 0 ? 1.0F : 0.0F;
    for (int axis = 0; axis < 3; axis++) {
        const int size = axis == 1 ? FLOAT_HEIGHT : FLOAT_WIDTH;
        if (place[axis] % size == 0) block->inverse_mass[node] *= 2;
        block->position[axis][node] = (float)place[axis] - (float)size / 2;
        block->sample[axis][node] = block->position[axis][node] / 4;
    }
}

float_block *float_block_create(const float_material *material) {
    float_block *block = aligned_alloc(_Alignof(float_block), sizeof *block);
    if (!block) return NULL;
    memset(block, 0, sizeof *block);
    const double scale = 1 / (4 * material->density * material->voxel * material->voxel);
    const double shear = scale * material->young / (2 * (1 + material->poisson));
    block->shear = (float)shear;
    block->bulk = (float)(shear / (1 - 2 * material->poisson));
    block->stiffening = (float)(shear * material->stiffening);
    block->hourglass = (float)(2 * (1 + material->poisson) / 3);
    block->gravity = (float)(material->gravity / material->voxel);
    block->drag = (float)material->drag;
    for (size_t voxel = 0; voxel < sizeof block->fill / sizeof *block->fill; voxel++) block->fill[voxel] = 1;
    for (int node = 0; node < FLOAT_NODES; node++) place_node(block, node);
    return block;
}

double float_block_sag(const float_block *block) {
    return FLOAT_HEIGHT / 2.0 - block->position[1][FLOAT_HEIGHT * FLOAT_SHEET + FLOAT_SHEET / 2];
}
