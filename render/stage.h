// All that one picture shows, as triangles, lines and labels in the world.
#pragma once

#include "render/colours.h"

typedef enum tc_finish {
    TC_FINISH_TISSUE,
    TC_FINISH_PLAIN, // The face's colour.
    TC_FINISH_FIELD, // The colour bar's, for its vertices' values.
    TC_FINISH_STEEL,
    TC_FINISH_SATIN,  // The face's colour, lit to show its folds.
    TC_FINISH_FLOOR,  // This and the next are seen only from the front, and cast no shadow.
    TC_FINISH_SHADOW, // The background, but for the shadows that fall on it. It hides nothing.
} tc_finish;

typedef struct tc_vertex {
    tc_float3 position, normal;
    tc_float3 rest; // For tissue, in voxels from its lattice's lowest corner. For a floor, from -1 to 1 across it.
    float value;
} tc_vertex;

// Wound anticlockwise from the front.
typedef struct tc_face {
    tc_float3 colour;
    int32_t vertex[3];
    uint8_t finish, body;
    bool is_wall;
    bool spans_regions;
    bool is_slender; // It hides too little of the sky to count, and would only leave streaks.
} tc_face;

// Its ends are round, so one of no length is a dot.
typedef struct tc_line {
    tc_float3 from, to, colour;
    float width; // In pixels, if the picture's shorter side has 720.
    float opacity, hidden_opacity;
} tc_line;

typedef struct tc_label {
    tc_float3 position, colour;
    tc_float3 clear_of; // It goes on the side of its position that is away from this.
    char text[TC_NAME_SIZE];
} tc_label;

_Static_assert(TC_MAX_BODIES <= 256 && TC_MAX_REGIONS <= 64, "a face's body and a stage's regions must fit");

typedef struct tc_stage {
    TC_LIST(tc_vertex) vertices;
    TC_LIST(tc_face) faces;
    TC_LIST(tc_line) lines;
    TC_LIST(tc_label) labels;
    uint64_t regions[TC_MAX_BODIES]; // A bit for each that reaches a surface.
} tc_stage;

// The corners are indices into `vertices`, in order round it.
static inline tc_status tc_add_quad(tc_stage *stage, tc_face face, int32_t a, int32_t b, int32_t c, int32_t d,
                                    tc_error *error) {
    face.vertex[0] = a, face.vertex[1] = b, face.vertex[2] = c;
    TC_APPEND(stage->faces, error, face);
    face.vertex[1] = c, face.vertex[2] = d;
    TC_APPEND(stage->faces, error, face);
    return TC_OK;
}

static inline tc_status tc_add_line(tc_stage *stage, tc_line style, tc_float3 from, tc_float3 to, tc_error *error) {
    style.from = from, style.to = to;
    TC_APPEND(stage->lines, error, style);
    return TC_OK;
}

static inline void tc_stage_free(tc_stage *stage) {
    free(stage->vertices.items);
    free(stage->faces.items);
    free(stage->lines.items);
    free(stage->labels.items);
}
