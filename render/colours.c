#include "render/colours.h"

#include <string.h>

static const int32_t distinct_colours[] = {0x4F9DDE, 0xF2A03D, 0x5FBF7A, 0xE0607E, 0xA487E0, 0xE8D55A,
                                           0x45C4C0, 0xB9805A, 0xF0A8CE, 0x9BB53F, 0x5A68C9, 0xC9CED6};

float tc_linear_of_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

float tc_srgb_of_linear(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

tc_float3 tc_colour(int32_t hex) {
    tc_float3 colour = {0};
    for (int i = 0; i < 3; i++) colour[i] = tc_linear_of_srgb((float)(hex >> (16 - 8 * i) & 0xFF) / 255);
    return colour;
}

tc_look tc_region_look(const tc_body *body, int32_t region) {
    static const struct {
        const char *word;
        int32_t colour;
        tc_texture texture;
    } known[] = {
        {"tumo", 0xE6DCC3, TC_TEXTURE_ORGAN},    {"vessel", 0x4B4F9E, TC_TEXTURE_ORGAN},
        {"vein", 0x4B4F9E, TC_TEXTURE_ORGAN},    {"arter", 0xC4222B, TC_TEXTURE_ORGAN},
        {"epiderm", 0xD9A184, TC_TEXTURE_SKIN},  {"derm", 0xE3AC98, TC_TEXTURE_SKIN},
        {"skin", 0xD9A184, TC_TEXTURE_SKIN},     {"fat", 0xF4C15C, TC_TEXTURE_FAT},
        {"fascia", 0xE4DCD6, TC_TEXTURE_MUSCLE}, {"muscle", 0xA32F35, TC_TEXTURE_MUSCLE},
        {"gall", 0x5E8455, TC_TEXTURE_ORGAN},    {"liver", 0x7C2E29, TC_TEXTURE_ORGAN},
    };
    static const int32_t others[] = {0xDB9C8F, 0xE3C98F, 0xB5586A, 0xD8CFC4, 0x8F6A9E, 0xC97B4E};
    // The last that is known also serves for a body whose name says nothing.
    const char *name = body->regions.items[region].name;
    size_t match = 0;
    while (match + 1 < TC_COUNT_OF(known) && !strcasestr(name, known[match].word)) match++;
    int32_t colour = known[match].colour;
    if (region > 0 && !strcasestr(name, known[match].word)) colour = others[(size_t)(region - 1) % TC_COUNT_OF(others)];
    if (body->regions.items[region].colour >= 0) colour = body->regions.items[region].colour;
    return (tc_look){tc_colour(colour), colour, known[match].texture};
}

// Five has no factor in common with the number of colours, so each body starts on a different one.
tc_float3 tc_piece_colour(const tc_body *body, int32_t piece_id) {
    return tc_colour(distinct_colours[(size_t)(piece_id - 1 + 5 * body->index) % TC_COUNT_OF(distinct_colours)]);
}

tc_float3 tc_ramp_colour(float part) {
    // Square roots of linear light, between which a straight line looks even.
    static const tc_float3 stops[] = {{0.13F, 0.16F, 0.42F}, {0.36F, 0.17F, 0.60F}, {0.68F, 0.20F, 0.52F},
                                      {0.92F, 0.36F, 0.28F}, {0.98F, 0.64F, 0.16F}, {0.98F, 0.95F, 0.50F}};
    enum { SPANS = TC_COUNT_OF(stops) - 1 };
    const float along = tc_unit_clamp(part) * SPANS;
    const int span = (int)tc_least(along, SPANS - 1);
    const tc_float3 root = tc_mix(stops[span], stops[span + 1], along - (float)span);
    return root * root;
}
