#include "studio/editing.h"

#include <stddef.h>

#include "engine/fabrics/fabric.h"
#include "studio/json.h"

#define MATERIAL_KEYS(X) X(young) X(poisson) X(density) X(stiffening) X(damping) X(toughness) X(mass_scale)
#define NAME(key) #key,
#define PLACE(key) offsetof(tc_material, key),
static const char *const material_keys[] = {MATERIAL_KEYS(NAME) NULL};
static const size_t material_places[] = {MATERIAL_KEYS(PLACE)};

// Those that are plain numbers, with no value that switches a limit off.
#define CURVE_KEYS(X) \
    X(radius) X(density) X(young) X(bending) X(folding) X(damping) X(gravity) X(friction) X(flow_share)
#define TRAIT(key) TC_TRAIT_##key,
static const char *const curve_keys[] = {CURVE_KEYS(NAME) NULL};
static const tc_trait_id curve_traits[] = {CURVE_KEYS(TRAIT)};

static double *value_in(tc_material *material, size_t key) {
    return (double *)((char *)material + material_places[key]);
}

static void list_tissues(const tc_world *world, cJSON *list) {
    for (int32_t id = 1; id <= world->sim->body_count; id++) {
        tc_material material;
        if (tc_tissue_get_material(world, (tc_tissue){id}, &material, NULL) != TC_OK) continue;
        cJSON *item = tc_append_object(list), *values = cJSON_AddObjectToObject(item, "material");
        studio_add_number(item, "id", id);
        cJSON_AddStringToObject(item, "name", world->sim->bodies[id - 1]->name);
        for (size_t key = 0; material_keys[key]; key++)
            studio_add_number(values, material_keys[key], *value_in(&material, key));
    }
}

static void list_fabrics(const tc_sim *sim, cJSON *list) {
    TC_EACH_FABRIC(fabric, sim) {
        cJSON *item = tc_append_object(list), *curves = cJSON_AddObjectToObject(item, "curves");
        studio_add_number(item, "id", fabric->index + 1);
        cJSON_AddStringToObject(item, "name", fabric->name);
        for (size_t key = 0; curve_keys[key]; key++) {
            const tc_trait_id trait = curve_traits[key];
            cJSON *values = cJSON_AddArrayToObject(curves, curve_keys[key]);
            for (int i = 0; values && i < TC_CURVE_SAMPLES; i++)
                cJSON_AddItemToArray(values,
                                     studio_number(tc_real(fabric->curves[trait].e[i], tc_trait_kinds[trait].bits)));
        }
    }
}

void studio_describe_editables(const tc_world *world, const studio_hands *hands, cJSON *state) {
    cJSON *placed = cJSON_AddArrayToObject(state, "placed"), *tissues = cJSON_AddArrayToObject(state, "tissues");
    cJSON *fabrics = cJSON_AddArrayToObject(state, "fabrics");
    if (!world) return;
    if (hands->world) studio_list_placed(world, hands, placed);
    list_tissues(world, tissues);
    list_fabrics(world->sim, fabrics);
}

tc_status studio_edit_material(tc_world *world, const cJSON *request, tc_error *error) {
    int id, key;
    tc_material material;
    TC_TRY(studio_read_whole(request, "id", 1, TC_MAX_BODIES, &id, error));
    TC_TRY(studio_read_choice(request, "key", material_keys, &key, error));
    TC_TRY(tc_tissue_get_material(world, (tc_tissue){id}, &material, error));
    TC_TRY(studio_read_number(request, "value", -1e18, 1e18, value_in(&material, (size_t)key), error));
    return tc_tissue_set_material(world, (tc_tissue){id}, &material, error);
}

tc_status studio_edit_curve(tc_world *world, const cJSON *request, tc_error *error) {
    int id, key;
    double values[TC_CURVE_SAMPLES];
    const int count = (int)tc_clamp(cJSON_GetArraySize(tc_json_field(request, "values")), 1, TC_CURVE_SAMPLES);
    TC_TRY(studio_read_whole(request, "id", 1, TC_MAX_FABRICS, &id, error));
    TC_TRY(studio_read_choice(request, "key", curve_keys, &key, error));
    TC_TRY(studio_read_numbers(request, "values", values, count, error));
    const tc_property curve = {
        curve_keys[key], values[0], count > 1 ? TC_PROPERTY_LIST : TC_PROPERTY_NUMBER, count, values, NULL, {0}};
    return tc_fabric_set_style(world, (tc_fabric_id){id}, &(tc_style){NULL, &curve, 1}, error);
}
