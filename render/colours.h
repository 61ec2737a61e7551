// The colours that mean something. All are in linear light.
#pragma once

#include "engine/sim.h"
#include "render/vector.h"

typedef enum tc_texture { TC_TEXTURE_ORGAN, TC_TEXTURE_SKIN, TC_TEXTURE_FAT, TC_TEXTURE_MUSCLE } tc_texture;

typedef struct tc_look {
    tc_float3 colour;
    int32_t hex; // The same colour, as tc_colour takes it.
    tc_texture texture;
} tc_look;

// From 0xRRGGBB in sRGB.
tc_float3 tc_colour(int32_t hex);
float tc_linear_of_srgb(float value);
float tc_srgb_of_linear(float value);

// By its name, unless it was given a colour.
tc_look tc_region_look(const tc_body *body, int32_t region);
tc_float3 tc_piece_colour(const tc_body *body, int32_t piece_id);
// The colour bar, which grows lighter from 0 to 1.
tc_float3 tc_ramp_colour(float part);
