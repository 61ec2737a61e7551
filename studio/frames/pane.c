#include "studio/frames/pane.h"

#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "render/figures/fabrics.h"
#include "render/figures/instruments.h"
#include "render/figures/marks.h"
#include "render/figures/ties.h"
#include "render/figures/tissue.h"
#include "render/lettering/legend.h"
#include "studio/frames/arrays.h"
#include "studio/frames/guides.h"
#include "studio/json.h"

enum { LEGEND_COLOURS = 11 };

void studio_pane_free(studio_pane *pane) {
    tc_stage_free(&pane->stage);
    for (int i = 0; i < TC_MAX_BODIES; i++) {
        free(pane->notes[i].rest);
        free(pane->notes[i].depth);
    }
    memset(pane, 0, sizeof *pane);
}

static tc_view view_of(const studio_look *look) {
    tc_view view = tc_default_view();
    view.colour = look->colour == STUDIO_COLOUR_DISTANCE ? TC_COLOUR_STRAIN : (tc_colouring)look->colour;
    view.layers = look->layers;
    view.surface = look->surface;
    return view;
}

static tc_status measure_field(const studio_subject *subject, studio_look *look, tc_subject *figure, tc_error *error) {
    if (look->colour == STUDIO_COLOUR_DISTANCE && subject->other)
        TC_TRY(tc_measure_distance_field((void *)subject->other, subject->sim, figure->body, &figure->field, error));
    else if (look->colour != STUDIO_COLOUR_DISTANCE && tc_is_field(figure->view->colour))
        TC_TRY(tc_measure_field(subject->sim, figure->body, figure->view->colour, &figure->field, error));
    look->peak = tc_most(figure->field.peak, look->peak);
    return TC_OK;
}

// A hidden surface is staged all the same, since tools still touch it.
static tc_status stage_skins(studio_pane *pane, const studio_subject *subject, studio_look *look, tc_subject *figures,
                             tc_error *error) {
    tc_stage *stage = &pane->stage;
    const tc_sim *sim = subject->sim;
    for (int32_t i = 0; i < sim->body_count; i++) {
        TC_TRY(measure_field(subject, look, &figures[i], error));
        TC_TRY(tc_update_skin(sim->bodies[i], &subject->renderer->skins[i], error));
        tc_view view = *figures[i].view;
        view.surface = true;
        const tc_subject surfaced = {sim, sim->bodies[i], &view, figures[i].field};
        TC_TRY(tc_stage_skin(stage, &surfaced, &subject->renderer->skins[i], error));
        pane->first_vertex[i + 1] = stage->vertices.count;
        pane->first_face[i + 1] = stage->faces.count;
    }
    if (!look->surface) stage->lines.count = 0;
    return TC_OK;
}

static void find_bounds(studio_pane *pane, const tc_sim *sim, const tc_view *view) {
    tc_framing framing = tc_empty_framing(view);
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_frame_point(&framing, tc_metres(sim->bodies[i]->lower));
        tc_frame_point(&framing, tc_metres(sim->bodies[i]->upper));
    }
    TC_EACH_FABRIC(fabric, sim) {
        tc_frame_point(&framing, tc_metres(fabric->lower));
        tc_frame_point(&framing, tc_metres(fabric->upper));
    }
    pane->lower = tc_is_empty_framing(&framing) ? tc_all(-0.05F) : framing.lower;
    pane->upper = tc_is_empty_framing(&framing) ? tc_all(0.05F) : framing.upper;
}

static tc_camera camera_of(const studio_pane *pane, const studio_look *look) {
    return (tc_camera){.axes = {.origin = look->eye, .z = tc_direction(look->eye - look->target)},
                       .focal = look->focal,
                       .near = 1e-3F,
                       .pen = 1,
                       .focus = (pane->lower + pane->upper) / 2,
                       .radius = tc_length(pane->upper - pane->lower) / 2};
}

static tc_status stage_all(studio_pane *pane, const studio_subject *subject, studio_look *look, tc_subject *figures,
                           const tc_view *view, tc_error *error) {
    tc_stage *stage = &pane->stage;
    const tc_sim *sim = subject->sim;
    const tc_camera camera = camera_of(pane, look);
    TC_TRY(stage_skins(pane, subject, look, figures, error));
    TC_TRY(tc_stage_stitches(stage, sim, subject->renderer->skins, error));
    TC_TRY(tc_stage_fabrics(stage, sim, &camera, error));
    pane->touchable_faces = stage->faces.count;
    for (int32_t i = 0; i < sim->body_count; i++) TC_TRY(tc_stage_lattice(stage, &figures[i], error));
    TC_TRY(tc_stage_attachments(stage, sim, error));
    TC_TRY(tc_stage_instruments(stage, sim, subject->renderer->trails, &camera, error));
    TC_TRY(tc_stage_marks(stage, sim, subject->renderer->trails, view, &camera, error));
    return studio_stage_guides(stage, sim, look->layers, error);
}

tc_status studio_stage_pane(studio_pane *pane, const studio_subject *subject, studio_look *look, tc_error *error) {
    const tc_sim *sim = subject->sim;
    const tc_view view = view_of(look);
    tc_stage *stage = &pane->stage;
    stage->vertices.count = stage->faces.count = stage->lines.count = stage->labels.count = pane->touchable_faces = 0;
    tc_renderer_catch_up(subject->renderer, sim);
    find_bounds(pane, sim, &view);
    tc_subject figures[TC_MAX_BODIES] = {0};
    for (int32_t i = 0; i < sim->body_count; i++) figures[i] = (tc_subject){sim, sim->bodies[i], &view, {0}};
    const tc_status status = stage_all(pane, subject, look, figures, &view, error);
    for (int32_t i = 0; i < sim->body_count; i++) free(figures[i].field.of_node);
    return status;
}

static float top_of_range(const studio_look *look) {
    const tc_view view = view_of(look);
    float range[2];
    tc_choose_range(&view, look->peak, range);
    return range[1];
}

static cJSON *hex_of(tc_float3 colour) {
    const studio_rgba bytes = studio_encode_colour(colour, 1);
    char text[sizeof "#rrggbb"];
    snprintf(text, sizeof text, "#%02x%02x%02x", bytes.e[0], bytes.e[1], bytes.e[2]);
    return cJSON_CreateString(text);
}

void studio_add_legend(const studio_look *look, cJSON *header) {
    if (look->colour < TC_COLOUR_STRAIN) return;
    cJSON *legend = cJSON_AddObjectToObject(header, "legend");
    cJSON_AddStringToObject(legend, "title",
                            look->colour == STUDIO_COLOUR_DISTANCE ? TC_DISTANCE_TITLE
                                                                   : tc_field_title((tc_colouring)look->colour));
    studio_add_number(legend, "low", 0);
    studio_add_number(legend, "high", top_of_range(look));
    cJSON *colours = cJSON_AddArrayToObject(legend, "colours");
    for (int i = 0; colours && i < LEGEND_COLOURS; i++)
        cJSON_AddItemToArray(colours, hex_of(tc_ramp_colour((float)i / (LEGEND_COLOURS - 1))));
}

static void describe(const studio_pane *pane, const tc_sim *sim, cJSON *object) {
    cJSON_AddNumberToObject(object, "step", (double)sim->steps);
    studio_add_number(object, "time", (double)sim->steps / (double)sim->settings.rate);
    studio_add_number(object, "substeps", sim->substeps);
    studio_add_place(object, "min", pane->lower);
    studio_add_place(object, "max", pane->upper);
    cJSON *bodies = cJSON_AddArrayToObject(object, "bodies"), *labels = cJSON_AddArrayToObject(object, "labels");
    int pieces = 0;
    for (int32_t i = 0; i < sim->body_count; i++) {
        cJSON *body = tc_append_object(bodies);
        cJSON_AddStringToObject(body, "name", sim->bodies[i]->name);
        studio_add_place(body, "min", tc_metres(sim->bodies[i]->lower));
        studio_add_place(body, "max", tc_metres(sim->bodies[i]->upper));
        TC_EACH(const tc_piece_info, piece, sim->bodies[i]->topology.pieces) pieces += piece->fill > 0;
    }
    studio_add_number(object, "pieces", pieces);
    TC_EACH(const tc_label, label, pane->stage.labels) {
        cJSON *item = tc_append_object(labels);
        studio_add_place(item, "at", label->position);
        cJSON_AddStringToObject(item, "text", label->text);
        if (item) cJSON_AddItemToObject(item, "colour", hex_of(label->colour));
    }
}

tc_status studio_pack_pane(studio_pane *pane, const studio_subject *subject, const studio_look *look, cJSON *panes,
                           studio_packet *packet, tc_error *error) {
    const studio_packing packing = {packet, pane, subject, look, cJSON_GetArraySize(panes), top_of_range(look)};
    describe(pane, subject->sim, tc_append_object(panes));
    for (int32_t i = 0; i < subject->sim->body_count; i++) TC_TRY(studio_pack_body(&packing, i, error));
    TC_TRY(studio_pack_props(&packing, error));
    return studio_pack_lines(&packing, error);
}
