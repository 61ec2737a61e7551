// Taking pictures of a world, and finding things in their pixels.
#pragma once

#include <png.h>
#include <stdlib.h>

#include "kernels/maths/fixed.h"
#include "tests/render/scenes.h"

enum { WIDTH = 400, HEIGHT = 300 };

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][3];
} picture;

typedef struct extent {
    int left, right, top, bottom, count;
} extent;

static picture first, second;

// Settings are keys and texts in turn, ending with NULL. The picture goes through a file, as a user's would.
#define shoot(world, result, ...) shoot_with(world, result, (const char *const[]){__VA_ARGS__, NULL})
static inline void shoot_with(tc_world *world, picture *result, const char *const *settings) {
    tc_error error;
    tc_view view = tc_default_view();
    view.size[0] = WIDTH, view.size[1] = HEIGHT;
    view.legend = false;
    for (; *settings; settings += 2) assert_ok(tc_view_set(&view, settings[0], settings[1], &error));
    assert_ok(tc_save_picture(world, "shot.png", &view, &error));
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, "shot.png"));
    assert_true(png.width == WIDTH && png.height == HEIGHT && png.format == PNG_FORMAT_RGB);
    assert_true(png_image_finish_read(&png, NULL, result->pixels, 0, NULL));
}

static inline int contrast(const uint8_t a[3], const uint8_t b[3]) {
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

static inline void include(extent *found, int x, int y) {
    if (found->count++ == 0) *found = (extent){x, x + 1, y, y + 1, 1};
    *found = (extent){(int)tc_min(found->left, x), (int)tc_max(found->right, x + 1), (int)tc_min(found->top, y),
                      (int)tc_max(found->bottom, y + 1), found->count};
}

// The dark background is bluish, and plain tissue is red.
static inline bool is_tissue(const uint8_t pixel[3]) { return pixel[0] > pixel[2] + 15; }

static inline extent find_tissue(const picture *shot) {
    extent found = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (is_tissue(shot->pixels[i / WIDTH][i % WIDTH])) include(&found, i % WIDTH, i / WIDTH);
    return found;
}

static inline extent find_changes(int least_contrast) {
    extent found = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (contrast(first.pixels[y][x], second.pixels[y][x]) >= least_contrast) include(&found, x, y);
    return found;
}

static inline void assert_extent(extent found, int left, int right, int top, int bottom, int slack) {
    if (abs(found.left - left) > slack || abs(found.right - right) > slack || abs(found.top - top) > slack ||
        abs(found.bottom - bottom) > slack)
        fail_msg("it spans x %d to %d and y %d to %d, and should span %d to %d and %d to %d", found.left, found.right,
                 found.top, found.bottom, left, right, top, bottom);
}
