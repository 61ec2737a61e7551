// A world to a picture, with no display or GPU. It only ever reads the world.
#pragma once

#include "formats/png_file.h"
#include "render/camera.h"
#include "render/figures/fields.h"
#include "render/figures/skin.h"
#include "render/figures/trail.h"

// Values to show in place of the view's field.
typedef struct tc_own_field {
    const char *title; // NULL if there are none.
    tc_status (*measure)(void *context, const tc_sim *sim, const tc_body *body, tc_field *field, tc_error *error);
    void *context;
} tc_own_field;

// What is kept between the pictures of one world. It is ready when zeroed.
typedef struct tc_renderer {
    tc_skin skins[TC_MAX_BODIES];
    tc_trail trails[TC_MAX_TOOLS];
    int64_t restores; // The world's, when those were made.
    tc_own_field own_field;
} tc_renderer;

// Leaves it zeroed.
void tc_renderer_free(tc_renderer *renderer);
// Forgets all if the world has been restored since. The calls below do so by themselves.
void tc_renderer_catch_up(tc_renderer *renderer, const tc_sim *sim);
// Before each step, once its commands are in.
tc_status tc_renderer_follow(tc_renderer *renderer, const tc_sim *sim, tc_error *error);

// Of the colour bar.
void tc_choose_range(const tc_view *view, float peak, float range[2]);
// Makes the framing take in the world as it is now.
tc_status tc_widen_framing(tc_renderer *renderer, const tc_sim *sim, const tc_view *view, tc_framing *framing,
                           tc_error *error);
// With a NULL framing, it frames the world as it is now.
tc_status tc_draw_to_png(tc_renderer *renderer, const tc_sim *sim, const tc_view *view, const tc_framing *framing,
                         const char *path, tc_error *error);
