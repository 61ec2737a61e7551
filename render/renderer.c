#include "render/renderer.h"

#include <string.h>

#include "render/figures/colliders.h"
#include "render/figures/fabrics.h"
#include "render/figures/instruments.h"
#include "render/figures/marks.h"
#include "render/figures/ties.h"
#include "render/figures/tissue.h"
#include "render/lettering/legend.h"
#include "render/paint.h"

void tc_renderer_free(tc_renderer *renderer) {
    for (int i = 0; i < TC_MAX_BODIES; i++) tc_skin_free(&renderer->skins[i]);
    for (int i = 0; i < TC_MAX_TOOLS; i++) free(renderer->trails[i].marks.items);
    memset(renderer, 0, sizeof *renderer);
}

void tc_renderer_catch_up(tc_renderer *renderer, const tc_sim *sim) {
    const tc_own_field own_field = renderer->own_field;
    if (renderer->restores != sim->restores) tc_renderer_free(renderer);
    renderer->own_field = own_field;
    renderer->restores = sim->restores;
}

tc_status tc_renderer_follow(tc_renderer *renderer, const tc_sim *sim, tc_error *error) {
    tc_renderer_catch_up(renderer, sim);
    for (int32_t i = 0; i < sim->tool_count; i++) TC_TRY(tc_extend_trail(&renderer->trails[i], &sim->tools[i], error));
    return TC_OK;
}

static tc_status stage_body(tc_stage *stage, tc_subject *subject, tc_renderer *renderer, tc_framing *framing,
                            tc_error *error) {
    tc_skin *skin = &renderer->skins[subject->body->index];
    const tc_own_field *own = &renderer->own_field;
    const tc_colouring colouring = subject->view->colour;
    if (own->title)
        TC_TRY(own->measure(own->context, subject->sim, subject->body, &subject->field, error));
    else if (tc_is_field(colouring))
        TC_TRY(tc_measure_field(subject->sim, subject->body, colouring, &subject->field, error));
    framing->peak = tc_most(subject->field.peak, framing->peak);
    const int32_t first = stage->vertices.count;
    TC_TRY(tc_update_skin(subject->body, skin, error));
    TC_TRY(tc_stage_skin(stage, subject, skin, error));
    TC_TRY(tc_stage_lattice(stage, subject, error));
    for (int32_t i = first; i < stage->vertices.count; i++) tc_frame_point(framing, stage->vertices.items[i].position);
    return TC_OK;
}

static tc_status stage_bodies(tc_stage *stage, tc_renderer *renderer, const tc_sim *sim, const tc_view *view,
                              tc_framing *framing, tc_error *error) {
    tc_renderer_catch_up(renderer, sim);
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_subject subject = {.sim = sim, .body = sim->bodies[i], .view = view};
        const tc_status status = stage_body(stage, &subject, renderer, framing, error);
        free(subject.field.of_node);
        TC_TRY(status);
    }
    tc_frame_fabrics(framing, sim);
    if (view->instruments) tc_frame_colliders(framing, sim);
    return TC_OK;
}

tc_status tc_widen_framing(tc_renderer *renderer, const tc_sim *sim, const tc_view *view, tc_framing *framing,
                           tc_error *error) {
    tc_stage stage = {0};
    const tc_status status = stage_bodies(&stage, renderer, sim, view, framing, error);
    tc_stage_free(&stage);
    return status;
}

static void frame_hands_breadth(tc_framing *framing, tc_float3 centre) {
    for (int corner = 0; corner < 8; corner++)
        tc_frame_point(framing, centre + (tc_float3_of(tc_corner_offset(corner), 0) - tc_all(0.5F)) * 0.1F);
}

// For a world with nothing else to frame.
static void frame_tools(tc_framing *framing, const tc_sim *sim) {
    for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++)
        if (!tool->is_removed) frame_hands_breadth(framing, tc_metres(tool->placement.position));
    if (tc_is_empty_framing(framing)) frame_hands_breadth(framing, tc_all(0));
}

// The top is rounded up so that fifths of it are short numbers. It has a floor, so that rounding errors in tissue at
// rest are not shown as if they were something.
void tc_choose_range(const tc_view *view, float peak, float range[2]) {
    static const float tops[] = {1, 1.5F, 2, 2.5F, 3, 4, 5, 6, 7.5F, 10};
    peak = view->colour == TC_COLOUR_FILL ? 1 : tc_most(peak, view->colour == TC_COLOUR_STRESS ? 1 : 1e-4F);
    const float decade = powf(10, floorf(log10f(peak)));
    size_t top = 0;
    while (top + 1 < TC_COUNT_OF(tops) && tops[top] * decade < peak) top++;
    range[0] = isnan(view->range[0]) ? 0 : (float)view->range[0];
    range[1] = isnan(view->range[0]) ? tops[top] * decade : (float)view->range[1];
}

static tc_status stage_world(tc_stage *stage, tc_renderer *renderer, const tc_sim *sim, const tc_view *view,
                             tc_framing *framing, tc_camera *camera, tc_error *error) {
    TC_TRY(stage_bodies(stage, renderer, sim, view, framing, error));
    if (tc_is_empty_framing(framing)) frame_tools(framing, sim);
    TC_TRY(tc_aim_camera(view, framing, camera, error));
    TC_TRY(tc_stage_stitches(stage, sim, renderer->skins, error));
    TC_TRY(tc_stage_fabrics(stage, sim, camera, error));
    const bool has_shadow = stage->faces.count > 0;
    if (view->instruments) TC_TRY(tc_stage_attachments(stage, sim, error));
    if (view->instruments) TC_TRY(tc_stage_instruments(stage, sim, renderer->trails, camera, error));
    if (has_shadow) TC_TRY(tc_stage_ground(stage, camera, framing->lower[1] - camera->radius / 500, error));
    return tc_stage_marks(stage, sim, renderer->trails, view, camera, error);
}

// Free the image's pixels even after a failure.
static tc_status draw(tc_renderer *renderer, const tc_sim *sim, const tc_view *view, const tc_framing *framing,
                      tc_image *image, tc_error *error) {
    *image = (tc_image){view->size[0], view->size[1], NULL};
    TC_TRY(tc_check_view(view, error));
    image->pixels = calloc((size_t)image->width * (size_t)image->height, sizeof *image->pixels);
    if (!image->pixels) return TC_NO_MEMORY(error);
    tc_framing framed = framing ? *framing : tc_empty_framing(view);
    tc_stage stage = {0};
    tc_studio studio = {0};
    tc_camera camera;
    float range[2];
    tc_status status = stage_world(&stage, renderer, sim, view, &framed, &camera, error);
    tc_choose_range(view, framed.peak, range);
    if (status == TC_OK) status = tc_light_studio(sim, view, &camera, range, &studio, error);
    if (status == TC_OK) status = tc_paint(&stage, &studio, sim->backend->pool, image, error);
    if (status == TC_OK) status = tc_letter_picture(&stage, &studio, view, renderer->own_field.title, image, error);
    free(studio.looks);
    tc_stage_free(&stage);
    return status;
}

tc_status tc_draw_to_png(tc_renderer *renderer, const tc_sim *sim, const tc_view *view, const tc_framing *framing,
                         const char *path, tc_error *error) {
    tc_image image;
    tc_status status = draw(renderer, sim, view, framing, &image, error);
    if (status == TC_OK) status = tc_write_png(path, &image, error);
    free(image.pixels);
    return status;
}
