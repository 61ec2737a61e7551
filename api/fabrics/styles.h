// A fabric's traits and settings by their keys: from properties and presets to commands, and back to JSON.
#pragma once

#include <cjson/cJSON.h>

#include "api/world.h"
#include "engine/fabrics/fabric.h"

typedef struct tc_fixed_style {
    tc_command settings; // A set_fabric.
    tc_curve_samples curves[TC_TRAIT_COUNT];
} tc_fixed_style;

// With NULL, that of a new fabric.
tc_fixed_style tc_style_of(const tc_fabric *fabric);
// The preset, and then the properties.
tc_status tc_apply_style(const tc_world *world, const tc_style *style, tc_fixed_style *fixed, tc_error *error);
tc_status tc_apply_property(const tc_world *world, const tc_property *property, tc_fixed_style *fixed, tc_error *error);
// Submits the settings, and the curves that differ from the fabric's.
tc_status tc_submit_style(tc_world *world, const tc_fabric *fabric, const tc_fixed_style *fixed, tc_error *error);
tc_status tc_submit_own_trait(tc_world *world, const tc_fabric *fabric, int32_t particle, int trait, int64_t value,
                              tc_error *error);

// traits.c
// -1 if the key is no trait's. "thickness" is the radius.
int tc_find_trait(const char *key);
tc_status tc_quantise_trait(const tc_property *property, tc_curve_samples *curve, tc_error *error);
cJSON *tc_describe_trait(const char *key, const tc_curve_samples *curve);
// Only zero becomes zero, which often means "off".
tc_status tc_quantise_within(const char *key, double value, int64_t least, int64_t most, int bits, int64_t *result,
                             tc_error *error);

// settings.c
// NULL past the last.
const char *tc_setting_key(int index);
tc_status tc_quantise_setting(const tc_world *world, int index, const tc_property *property, tc_command *settings,
                              tc_error *error);
// Adds those that a preset has. Returns false if there is no memory.
bool tc_describe_settings(const tc_command *settings, bool is_needle, cJSON *object);

// presets.c
tc_status tc_apply_preset(const tc_world *world, const char *preset, tc_fixed_style *fixed, tc_error *error);
