#include "golden/table.h"

#include <assert.h>

#define GOLDEN(scene, solver, seed, hash) \
    { #scene "/" #solver "/" #seed, {golden_##scene##_scene, TC_SOLVER_##solver, seed }, hash }

// Changing one of these on purpose raises TC_PHYSICS_REVISION, with the reason in the commit.
static_assert(TC_PHYSICS_REVISION == 1, "these hashes are another revision's: rewrite them, and then this number");
// clang-format off
const golden_case golden_table[] = {
    GOLDEN(tissue, explicit, 0, 0x1783fb814358d15e),
    GOLDEN(tissue, explicit, 1, 0x97c03c6848147436),
    GOLDEN(tissue, explicit, 2, 0xbce447ae1268cd95),
    GOLDEN(tissue, explicit, 3, 0xddb251f0f15e7200),
    GOLDEN(tissue, explicit, 4, 0x77154f8e04a9da47),
    GOLDEN(tissue, explicit, 5, 0x0422367813c9046c),
    GOLDEN(tissue, explicit, 6, 0x21dc0d5bc2f07657),
    GOLDEN(tissue, explicit, 7, 0xe5592a084f14cc0f),
    GOLDEN(tissue, xpbd, 0, 0xf61b11515d9997f2),
    GOLDEN(tissue, xpbd, 1, 0x576481fa8c120147),
    GOLDEN(tissue, xpbd, 2, 0x5391c37bfedfb0ee),
    GOLDEN(tissue, explicit, 103, 0x71ec22897c9c7344),
    GOLDEN(tissue, explicit, 104, 0xf8f7c1afd6cd05ab),
    GOLDEN(tissue, xpbd, 104, 0x1f208c1f9da7458c),
    GOLDEN(fabric, explicit, 0, 0x4e6714925413e73b),
    GOLDEN(fabric, explicit, 1, 0x1ca3baf19ab41a9f),
    GOLDEN(fabric, xpbd, 2, 0x83c41c1ca3d26a60),
    GOLDEN(fabric, explicit, 3, 0xa8fc56b7a3ce3677),
};
// clang-format on
