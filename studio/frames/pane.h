// One world as the page draws it. The figures are those of `trocar render`, so the two always agree.
#pragma once

#include "render/renderer.h"
#include "studio/frames/packet.h"

// The studio's own, after those of a view.
enum { STUDIO_SHOW_PARTICLES = TC_SHOW_BOUNDS << 1, STUDIO_SHOW_AXES = TC_SHOW_BOUNDS << 2 };
enum { STUDIO_COLOUR_DISTANCE = TC_COLOUR_FILL + 1 };

typedef struct studio_look {
    int colour; // A tc_colouring, or STUDIO_COLOUR_DISTANCE.
    unsigned layers;
    bool surface;
    tc_float3 eye, target;
    float focal;
    float peak; // The highest yet of the field that colours it, so that the colour bar holds still.
} studio_look;

// What changes only with a body's skin.
typedef struct studio_body_notes {
    int64_t revision, restores;
    uint64_t shape_hash;
    int32_t vertices;
    float *rest, *depth;
} studio_body_notes;

// It is ready when zeroed. Its stage is the last that was drawn, whose first faces are those that a tool can touch.
typedef struct studio_pane {
    tc_stage stage;
    int32_t touchable_faces;
    int32_t first_vertex[TC_MAX_BODIES + 1], first_face[TC_MAX_BODIES + 1];
    tc_float3 lower, upper;
    studio_body_notes notes[TC_MAX_BODIES];
} studio_pane;

typedef struct studio_subject {
    const tc_sim *sim;
    const tc_sim *other; // To measure distances from, or NULL.
    tc_renderer *renderer;
} studio_subject;

// Leaves it zeroed.
void studio_pane_free(studio_pane *pane);
tc_status studio_stage_pane(studio_pane *pane, const studio_subject *subject, studio_look *look, tc_error *error);
// Adds its arrays, and its description to the list `panes`. Lines may have been added to the stage meanwhile.
tc_status studio_pack_pane(studio_pane *pane, const studio_subject *subject, const studio_look *look, cJSON *panes,
                           studio_packet *packet, tc_error *error);
void studio_add_legend(const studio_look *look, cJSON *header);
