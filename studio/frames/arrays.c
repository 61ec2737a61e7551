#include "studio/frames/arrays.h"

#include <stdio.h>
#include <string.h>

#include "engine/materials/depths.h"
#include "engine/tissue/places.h"

enum { GROUP_SIZE = 20, TRIPLE = 3 * sizeof(float), REGION_VECTORS = 6, ELLIPSOID = TC_REGION_INCLUSION + 1 };

studio_rgba studio_encode_colour(tc_float3 colour, float opacity) {
    studio_rgba bytes = {.e[3] = (uint8_t)(255 * opacity)};
    for (int i = 0; i < 3; i++) bytes.e[i] = (uint8_t)(255 * tc_srgb_of_linear(tc_unit_clamp(colour[i])) + 0.5F);
    return bytes;
}

// Encoding is slow, and neighbours mostly share a colour.
typedef struct encoder {
    tc_float3 colour;
    studio_rgba bytes;
} encoder;

static studio_rgba encode(encoder *last, tc_float3 colour, float opacity) {
    if (tc_length(colour - last->colour) > 0) *last = (encoder){colour, studio_encode_colour(colour, 1)};
    last->bytes.e[3] = (uint8_t)(255 * opacity);
    return last->bytes;
}

static tc_status add_copy(const studio_packing *self, const char *group, const char *name, const void *bytes,
                          size_t size, tc_error *error) {
    char *room;
    TC_TRY(studio_packet_room(self->packet, size, &room, error));
    memcpy(room, bytes, size);
    return studio_add_array(self->packet, group, name, size, error);
}

// Their positions and normals.
static tc_status add_vertices(const studio_packing *self, const char *group, tc_range vertices, tc_error *error) {
    const size_t size = (size_t)(vertices.end - vertices.first) * TRIPLE;
    for (int is_normal = 0; is_normal < 2; is_normal++) {
        char *room;
        TC_TRY(studio_packet_room(self->packet, size, &room, error));
        for (int32_t i = vertices.first; i < vertices.end; i++) {
            const tc_vertex *vertex = &self->pane->stage.vertices.items[i];
            room = mempcpy(room, is_normal ? &vertex->normal : &vertex->position, TRIPLE);
        }
        TC_TRY(studio_add_array(self->packet, group, is_normal ? "normal" : "position", size, error));
    }
    return TC_OK;
}

static tc_status add_colours(const studio_packing *self, const char *group, tc_range vertices, tc_range faces,
                             tc_error *error) {
    const tc_stage *stage = &self->pane->stage;
    const size_t size = (size_t)(vertices.end - vertices.first) * sizeof(studio_rgba);
    studio_rgba *room;
    TC_TRY(studio_packet_room(self->packet, size, &room, error));
    memset(room, 0, size);
    encoder last = {0};
    for (int32_t i = 3 * faces.first; i < 3 * faces.end; i++) {
        const tc_face *face = &stage->faces.items[i / 3];
        const int32_t vertex = face->vertex[i % 3];
        if (room[vertex - vertices.first].e[3] > 0) continue;
        const float part = stage->vertices.items[vertex].value / self->top;
        room[vertex - vertices.first] =
            encode(&last, face->finish == TC_FINISH_FIELD ? tc_ramp_colour(part) : face->colour, 1);
    }
    return studio_add_array(self->packet, group, "colour", size, error);
}

// `finishes` has a bit for each that is taken.
static tc_status add_triangles(const studio_packing *self, const char *group, const char *name, int32_t first_vertex,
                               tc_range faces, unsigned finishes, tc_error *error) {
    int32_t *room, count = 0;
    TC_TRY(studio_packet_room(self->packet, (size_t)(faces.end - faces.first) * 3 * sizeof *room, &room, error));
    for (int32_t i = faces.first; i < faces.end; i++) {
        const tc_face *face = &self->pane->stage.faces.items[i];
        for (int corner = 0; corner < 3 && finishes >> face->finish & 1; corner++)
            room[count++] = face->vertex[corner] - first_vertex;
    }
    return studio_add_array(self->packet, group, name, (size_t)count * sizeof *room, error);
}

static tc_status note_body(const tc_sim *sim, const tc_body *body, const tc_skin *skin, studio_body_notes *notes,
                           tc_error *error) {
    const int32_t count = skin->surface.vertices.count;
    if (notes->rest && notes->revision == skin->revision && notes->shape_hash == skin->shape_hash &&
        notes->restores == sim->restores && notes->vertices == count)
        return TC_OK;
    free(notes->rest);
    free(notes->depth);
    *notes = (studio_body_notes){-1,
                                 sim->restores,
                                 skin->shape_hash,
                                 count,
                                 calloc((size_t)count + 1, TRIPLE),
                                 calloc((size_t)count + 1, 2 * sizeof(float))};
    if (!notes->rest || !notes->depth) return TC_NO_MEMORY(error);
    const float voxel = tc_float_of(body->voxel, TC_LENGTH_BITS);
    for (int32_t i = 0; i < count; i++) {
        const tc_xyz place = tc_vertex_place(&skin->surface, i);
        const tc_float3 rest = tc_metres(tc_rest_position(body, place));
        memcpy(&notes->rest[3 * i], &rest, TRIPLE);
        if (body->depths.cells)
            notes->depth[2 * i] = voxel * tc_float_of(tc_depth_at(&body->depths, place), TC_LATTICE_BITS);
    }
    TC_EACH(const tc_surface_face, face, skin->surface.faces)
        for (int corner = 0; corner < 3; corner++) notes->depth[2 * face->vertex[corner] + 1] = face->is_wall;
    notes->revision = skin->revision;
    return TC_OK;
}

static tc_status add_regions(const studio_packing *self, const char *group, const tc_body *body, tc_error *error) {
    tc_float3 table[TC_MAX_REGIONS][REGION_VECTORS] = {0};
    for (int32_t i = 0; i < body->regions.count; i++) {
        const tc_region *region = &body->regions.items[i];
        const tc_look look = tc_region_look(body, i);
        table[i][0] =
            (tc_float3){region->is_ellipsoid ? (float)ELLIPSOID : (float)region->kind, (float)look.texture,
                        tc_float_of(region->bottom, TC_LENGTH_BITS), tc_float_of(region->solid.radius, TC_LENGTH_BITS)};
        table[i][1] = look.colour;
        const tc_axes axes = tc_axes_of_frame(&region->frame);
        table[i][2] = axes.origin;
        table[i][3] = tc_metres(region->solid.half_size);
        table[i][4] = axes.x;
        table[i][5] = axes.y;
    }
    return add_copy(self, group, "regions", table, (size_t)body->regions.count * sizeof *table, error);
}

tc_status studio_pack_body(const studio_packing *self, int32_t body, tc_error *error) {
    const studio_pane *pane = self->pane;
    const tc_sim *sim = self->subject->sim;
    const tc_range vertices = {pane->first_vertex[body], pane->first_vertex[body + 1]}, none = {0};
    const tc_range faces = {pane->first_face[body], pane->first_face[body + 1]};
    const bool is_coloured = self->look->colour != TC_COLOUR_TISSUE;
    studio_body_notes *notes = &self->pane->notes[body];
    char group[GROUP_SIZE];
    snprintf(group, sizeof group, "%d/body%d", self->number & 1, body & UINT8_MAX);
    TC_TRY(note_body(sim, sim->bodies[body], &self->subject->renderer->skins[body], notes, error));
    TC_TRY(add_vertices(self, group, vertices, error));
    TC_TRY(add_copy(self, group, "rest", notes->rest, (size_t)notes->vertices * TRIPLE, error));
    TC_TRY(add_copy(self, group, "depth", notes->depth, (size_t)notes->vertices * 2 * sizeof(float), error));
    TC_TRY(add_colours(self, group, is_coloured ? vertices : none, is_coloured ? faces : none, error));
    TC_TRY(add_triangles(self, group, "index", vertices.first, self->look->surface ? faces : none, ~0U, error));
    return add_regions(self, group, sim->bodies[body], error);
}

tc_status studio_pack_props(const studio_packing *self, tc_error *error) {
    static const struct {
        const char *name;
        unsigned finishes;
    } kinds[] = {{"steel", 1U << TC_FINISH_STEEL},
                 {"satin", 1U << TC_FINISH_SATIN},
                 {"plain", 1U << TC_FINISH_PLAIN | 1U << TC_FINISH_FIELD},
                 {"floor", 1U << TC_FINISH_FLOOR}};
    const studio_pane *pane = self->pane;
    const int32_t bodies = self->subject->sim->body_count;
    const tc_range vertices = {pane->first_vertex[bodies], pane->stage.vertices.count};
    const tc_range faces = {pane->first_face[bodies], pane->stage.faces.count};
    const char *group = self->number == 0 ? "0/props" : "1/props";
    TC_TRY(add_vertices(self, group, vertices, error));
    TC_TRY(add_colours(self, group, vertices, faces, error));
    for (size_t i = 0; i < TC_COUNT_OF(kinds); i++)
        TC_TRY(add_triangles(self, group, kinds[i].name, vertices.first, faces, kinds[i].finishes, error));
    return TC_OK;
}

static const float thinnest_dot = 3;
typedef enum line_kind { PLAIN_LINES, XRAY_LINES, DOTS, LINE_KINDS } line_kind;

static int ends_of(const tc_line *line, line_kind kind) {
    // A thin line of no length is only a sliver's edge.
    if (tc_length(line->to - line->from) == 0) return kind == DOTS && line->width >= thinnest_dot;
    return kind == (line->hidden_opacity > 0 ? XRAY_LINES : PLAIN_LINES) ? 2 : 0;
}

tc_status studio_pack_lines(const studio_packing *self, tc_error *error) {
    static const char *const names[] = {[PLAIN_LINES] = "lines", [XRAY_LINES] = "xray", [DOTS] = "dots"};
    const tc_stage *stage = &self->pane->stage;
    for (line_kind kind = 0; kind < LINE_KINDS; kind++) {
        char group[GROUP_SIZE], *places;
        snprintf(group, sizeof group, "%d/%s", self->number & 1, names[kind]);
        size_t count = 0;
        TC_TRY(studio_packet_room(self->packet, (size_t)stage->lines.count * 2 * TRIPLE, &places, error));
        TC_EACH(const tc_line, line, stage->lines)
            for (int end = 0; end < ends_of(line, kind); end++)
                memcpy(places + count++ * TRIPLE, end ? &line->to : &line->from, TRIPLE);
        TC_TRY(studio_add_array(self->packet, group, "position", count * TRIPLE, error));
        studio_rgba *colours;
        encoder last = {0};
        TC_TRY(studio_packet_room(self->packet, count * sizeof *colours, &colours, error));
        TC_EACH(const tc_line, line, stage->lines)
            for (int end = 0; end < ends_of(line, kind); end++) *colours++ = encode(&last, line->colour, line->opacity);
        TC_TRY(studio_add_array(self->packet, group, "colour", count * sizeof *colours, error));
    }
    return TC_OK;
}
