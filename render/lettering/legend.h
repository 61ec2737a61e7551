// The words on a picture: the stage's labels, and a legend at the bottom right that says what its colours mean.
#pragma once

#include "formats/png_file.h"
#include "render/light/shading.h"

const char *tc_field_title(tc_colouring colouring);
// `title` is for the colour bar, or NULL for that of the view's colouring.
tc_status tc_letter_picture(const tc_stage *stage, const tc_studio *studio, const tc_view *view, const char *title,
                            const tc_image *image, tc_error *error);
