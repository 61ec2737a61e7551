// Text and flat boxes, drawn over a finished image.
#pragma once

#include "formats/png_file.h"
#include "render/vector.h"

typedef struct tc_pen {
    const tc_image *image;
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *face;
    int size; // Of its letters, in pixels.
} tc_pen;

// Close it even after a failure.
tc_status tc_open_pen(const tc_image *image, int size, tc_pen *pen, tc_error *error);
void tc_close_pen(tc_pen *pen);

// Text is UTF-8. Whatever falls outside the image is left out.
int tc_text_width(const tc_pen *pen, const char *text);
void tc_draw_text(const tc_pen *pen, const char *text, int left, int middle, tc_float3 colour);
void tc_fill_box(const tc_pen *pen, int left, int top, int width, int height, tc_float3 colour, float opacity);
