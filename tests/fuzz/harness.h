// What the fuzz targets share: the state that they start from, which is a checkpoint of a fixture.
#pragma once

#include "engine/state/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

const tc_state_image *fixture_state(void);
// One world, which is made that of the image if the image is sound.
tc_sim *world_from(const tc_state_image *image);
// Whatever a decoder has let into a world must survive being saved and loaded.
void expect_reloadable(tc_sim *sim);
