// A pane's stage, as the arrays that client/protocol.ts lists.
#pragma once

#include "studio/frames/pane.h"

typedef struct studio_packing {
    studio_packet *packet;
    studio_pane *pane;
    const studio_subject *subject;
    const studio_look *look;
    int number;
    float top; // Of the colour bar.
} studio_packing;

typedef struct studio_rgba {
    uint8_t e[4];
} studio_rgba;

// From linear light to sRGB.
studio_rgba studio_encode_colour(tc_float3 colour, float opacity);

tc_status studio_pack_body(const studio_packing *self, int32_t body, tc_error *error);
tc_status studio_pack_props(const studio_packing *self, tc_error *error);
tc_status studio_pack_lines(const studio_packing *self, tc_error *error);
