#include "api/fabrics/styles.h"

#include <string.h>

#include "api/fabrics/fabrics.h"
#include "formats/names.h"

const char *tc_property_key(int index) {
    if (index < 0) return NULL;
    if (index < TC_TRAIT_COUNT) return tc_trait_kinds[index].name;
    return index == TC_TRAIT_COUNT ? "thickness" : tc_setting_key(index - TC_TRAIT_COUNT - 1);
}

tc_fixed_style tc_style_of(const tc_fabric *fabric) {
    tc_fixed_style fixed = {.settings = {.kind = TC_COMMAND_set_fabric, .set_fabric = {.fabric = 0}}};
    const tc_fabric_settings settings = fabric ? fabric->settings : tc_default_fabric_settings();
    tc_set_fabric_command *to = &fixed.settings.set_fabric;
    TC_COPY_FABRIC_SETTINGS(&settings)
    for (int trait = 0; trait < TC_TRAIT_COUNT; trait++)
        for (int i = 0; i < TC_CURVE_SAMPLES; i++)
            fixed.curves[trait].e[i] = fabric ? fabric->curves[trait].e[i] : tc_trait_kinds[trait].usual;
    return fixed;
}

static tc_status refuse_key(const char *key, tc_error *error) {
    const char *pair[2] = {tc_property_key(0), NULL};
    for (int i = 1; (pair[1] = tc_property_key(i)); i++) pair[0] = tc_nearest_name(key, pair, 2, NULL);
    return TC_REFUSE(error, "unknown key '%.60s': did you mean '%s'?", key, pair[0]);
}

tc_status tc_apply_property(const tc_world *world, const tc_property *property, tc_fixed_style *fixed,
                            tc_error *error) {
    if (!property->key) return TC_REFUSE(error, "a property needs a key");
    const int trait = tc_find_trait(property->key);
    if (trait >= 0) return tc_quantise_trait(property, &fixed->curves[trait], error);
    for (int i = 0; tc_setting_key(i); i++)
        if (strcmp(tc_setting_key(i), property->key) == 0)
            return tc_quantise_setting(world, i, property, &fixed->settings, error);
    return refuse_key(property->key, error);
}

tc_status tc_apply_style(const tc_world *world, const tc_style *style, tc_fixed_style *fixed, tc_error *error) {
    if (style->property_count > 0 && !style->properties) return TC_REFUSE(error, "the properties are missing");
    if (style->preset) TC_TRY(tc_apply_preset(world, style->preset, fixed, error));
    int radii = 0;
    for (int i = 0; i < style->property_count; i++) {
        TC_TRY(tc_apply_property(world, &style->properties[i], fixed, error));
        radii += tc_find_trait(style->properties[i].key) == TC_TRAIT_radius;
    }
    return radii > 1 ? TC_REFUSE(error, "give radius or thickness, not both") : TC_OK;
}

tc_status tc_submit_style(tc_world *world, const tc_fabric *fabric, const tc_fixed_style *fixed, tc_error *error) {
    tc_command settings = fixed->settings;
    settings.set_fabric.fabric = fabric->index;
    TC_TRY(tc_world_submit(world, &settings, error));
    for (int trait = 0; trait < TC_TRAIT_COUNT; trait++) {
        const tc_command command = {.kind = TC_COMMAND_set_trait,
                                    .set_trait = {fabric->index, trait, -1, fixed->curves[trait]}};
        if (memcmp(&fabric->curves[trait], &fixed->curves[trait], sizeof(tc_curve_samples)) != 0)
            TC_TRY(tc_world_submit(world, &command, error));
    }
    return TC_OK;
}

tc_status tc_submit_own_trait(tc_world *world, const tc_fabric *fabric, int32_t particle, int trait, int64_t value,
                              tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_set_trait, .set_trait = {fabric->index, trait, particle, {{0}}}};
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) command.set_trait.curve.e[i] = value;
    return tc_world_submit(world, &command, error);
}

// An anchor whose tool has gone is dropped, so that the other settings can still change.
static tc_fixed_style present_style(const tc_world *world, const tc_fabric *fabric) {
    tc_fixed_style fixed = tc_style_of(fabric);
    int64_t *anchor = &fixed.settings.set_fabric.anchor;
    if (*anchor >= 0 && world->sim->tools[*anchor].is_removed) *anchor = -1;
    return fixed;
}

tc_status tc_fabric_set_style(tc_world *world, tc_fabric_id fabric, const tc_style *style, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    tc_fixed_style fixed = present_style(world, found);
    TC_TRY(tc_apply_style(world, style, &fixed, error));
    return tc_submit_style(world, found, &fixed, error);
}

tc_status tc_fabric_pause(tc_world *world, tc_fabric_id fabric, bool paused, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    tc_fixed_style fixed = present_style(world, found);
    fixed.settings.set_fabric.is_paused = paused;
    return tc_submit_style(world, found, &fixed, error);
}

tc_status tc_particle_set_traits(tc_world *world, tc_fabric_id fabric, int32_t particle, const tc_property *traits,
                                 int count, tc_error *error) {
    const tc_fabric *found;
    int32_t index;
    TC_TRY(tc_world_find_particle(world, fabric, particle, &found, &index, error));
    tc_fixed_style fixed = tc_style_of(found);
    TC_TRY(tc_apply_style(world, &(tc_style){NULL, traits, count}, &fixed, error));
    for (const tc_property *trait = traits; count > 0 && trait < traits + count; trait++) {
        if (!tc_is_trait(trait->key))
            return TC_REFUSE(error, "%s is a setting of the whole fabric, not a trait of one particle", trait->key);
        if (trait->type == TC_PROPERTY_LIST || trait->type == TC_PROPERTY_PAIRS)
            return TC_REFUSE(error, "%s: one particle takes a number, not a curve", trait->key);
    }
    for (int i = 0; i < count; i++) {
        const int trait = tc_find_trait(traits[i].key);
        TC_TRY(tc_submit_own_trait(world, found, index, trait, fixed.curves[trait].e[0], error));
    }
    return TC_OK;
}
