#include "render/figures/tissue.h"

static tc_face face_of(const tc_subject *subject, const tc_skin *skin, const tc_surface_face *from, int32_t first) {
    const int32_t *vertex = from->vertex;
    tc_face face = {.vertex = {first + vertex[0], first + vertex[1], first + vertex[2]},
                    .finish = tc_is_field(subject->view->colour) ? TC_FINISH_FIELD : TC_FINISH_TISSUE,
                    .body = (uint8_t)subject->body->index,
                    .is_wall = from->is_wall};
    if (subject->view->colour == TC_COLOUR_TISSUE)
        face.spans_regions = skin->regions[vertex[0]] != skin->regions[vertex[1]] ||
                             skin->regions[vertex[0]] != skin->regions[vertex[2]];
    if (subject->view->colour == TC_COLOUR_PIECE) {
        const int32_t id = tc_piece_id_of_copy(subject->body, skin->surface.vertices.items[vertex[0]].copy);
        face.finish = TC_FINISH_PLAIN;
        face.colour = tc_mix(tc_piece_colour(subject->body, id), tc_all(1), from->is_wall ? 0.15F : 0);
    }
    return face;
}

tc_status tc_stage_skin(tc_stage *stage, const tc_subject *subject, const tc_skin *skin, tc_error *error) {
    const int32_t first = stage->vertices.count, count = skin->surface.vertices.count;
    if (count == 0) return TC_OK;
    TC_TRY(TC_RESERVE(stage->vertices, count, error));
    tc_vertex *vertices = stage->vertices.items + first;
    TC_TRY(tc_pose_skin(subject->sim, subject->body, skin, vertices, error));
    stage->vertices.count += count;
    if (!subject->view->surface) return TC_OK;
    for (int32_t i = 0; i < count; i++) stage->regions[subject->body->index] |= UINT64_C(1) << skin->regions[i];
    for (int32_t i = 0; i < count && subject->field.of_node; i++)
        vertices[i].value =
            tc_field_at(&subject->field, subject->body, skin->surface.vertices.items[i].copy, vertices[i].rest);
    TC_EACH(const tc_surface_face, face, skin->surface.faces)
        TC_APPEND(stage->faces, error, face_of(subject, skin, face, first));
    // Without this, a cut that has not opened could not be seen.
    const tc_float3 colour = tc_colour(subject->view->colour == TC_COLOUR_TISSUE ? 0x47090C : 0x14181C);
    const tc_line rim = {.colour = colour, .width = 1.3F, .opacity = 0.7F};
    TC_EACH(const tc_skin_edge, edge, skin->rim)
        TC_TRY(tc_add_line(stage, rim, vertices[edge->vertex[0]].position, vertices[edge->vertex[1]].position, error));
    return TC_OK;
}
