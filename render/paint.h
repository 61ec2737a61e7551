// A stage to pixels. Outlines have eight samples a pixel, and samples of one smooth surface are shaded together.
#pragma once

#include "formats/png_file.h"
#include "render/light/shading.h"

// The image is of the camera's size. Threads do not change the result.
tc_status tc_paint(const tc_stage *stage, const tc_studio *studio, tc_pool *pool, const tc_image *image,
                   tc_error *error);
