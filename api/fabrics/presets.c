// Presets: JSON objects of traits and settings, built in or in files.
#include <stdio.h>
#include <string.h>

#include "api/fabrics/fabrics.h"
#include "api/fabrics/styles.h"
#include "formats/draft.h"
#include "formats/file.h"
#include "formats/json_text.h"
#include "formats/names.h"

enum { LARGEST_FILE = 1 << 20, LONGEST_CURVE = 256 };

static const struct {
    const char *name, *text;
} built_in[] = {
#include "built_in_presets.h"
};

const char *tc_fabric_preset_name(int index) {
    return index >= 0 && index < (int)TC_COUNT_OF(built_in) ? built_in[index].name : NULL;
}

// Fills `numbers`, to which the property then points.
static tc_status read_list(const cJSON *list, double numbers[2 * LONGEST_CURVE], tc_property *property,
                           tc_error *error) {
    const bool has_pairs = cJSON_IsArray(list->child);
    property->type = has_pairs ? TC_PROPERTY_PAIRS : TC_PROPERTY_LIST;
    property->list = numbers;
    for (const cJSON *item = list->child; item; item = item->next) {
        if (++property->count > LONGEST_CURVE)
            return TC_REFUSE(error, "%.60s: a list may have at most %d items", list->string, LONGEST_CURVE);
        const cJSON *first = has_pairs ? item->child : item, *last = has_pairs && first ? first->next : first;
        if (!cJSON_IsNumber(first) || !cJSON_IsNumber(last) || (has_pairs && cJSON_GetArraySize(item) != 2))
            return TC_REFUSE(error, "%.60s: a list must be all numbers, or all [depth, value] pairs", list->string);
        *numbers++ = cJSON_GetNumberValue(first);
        if (has_pairs) *numbers++ = cJSON_GetNumberValue(last);
    }
    return TC_OK;
}

static tc_status apply_item(const tc_world *world, const cJSON *item, tc_fixed_style *fixed, tc_error *error) {
    double numbers[2 * LONGEST_CURVE];
    // Null and objects are passed on as text with nothing in it, which each key refuses in its own words.
    tc_property property = {.key = item->string, .type = TC_PROPERTY_TEXT, .text = cJSON_GetStringValue(item)};
    if (cJSON_IsArray(item)) TC_TRY(read_list(item, numbers, &property, error));
    if (cJSON_IsNumber(item)) property = (tc_property){.key = item->string, .number = item->valuedouble};
    if (cJSON_IsBool(item))
        property = (tc_property){.key = item->string, .number = cJSON_IsTrue(item), .type = TC_PROPERTY_SWITCH};
    return tc_apply_property(world, &property, fixed, error);
}

static tc_status apply_object(const tc_world *world, const cJSON *object, tc_fixed_style *fixed, tc_error *error) {
    if (!cJSON_IsObject(object)) return TC_REFUSE(error, "a preset must be one JSON object, as {\"radius\": 0.001}");
    if (cJSON_GetObjectItemCaseSensitive(object, "radius") && cJSON_GetObjectItemCaseSensitive(object, "thickness"))
        return TC_REFUSE(error, "give radius or thickness, not both");
    for (const cJSON *item = object->child; item; item = item->next) {
        TC_TRY(apply_item(world, item, fixed, error));
        if (cJSON_GetObjectItemCaseSensitive(object, item->string) != item)
            return TC_REFUSE(error, "%s is given twice", item->string);
    }
    return TC_OK;
}

static tc_status apply_text(const tc_world *world, const char *text, size_t size, tc_fixed_style *fixed,
                            tc_error *error) {
    cJSON *object;
    TC_TRY(tc_parse_json(text, size, &object, error));
    const tc_status status = apply_object(world, object, fixed, error);
    cJSON_Delete(object);
    return status;
}

static tc_status apply_built_in(const tc_world *world, const char *name, tc_fixed_style *fixed, tc_error *error) {
    const char *names[TC_COUNT_OF(built_in)];
    for (size_t i = 0; i < TC_COUNT_OF(built_in); i++) {
        names[i] = built_in[i].name;
        if (strcmp(names[i], name) == 0)
            return apply_text(world, built_in[i].text, strlen(built_in[i].text), fixed, error);
    }
    return TC_REFUSE(error, "there is no preset '%.60s': did you mean '%s'? For a file, give its path with .json", name,
                     tc_nearest_name(name, names, TC_COUNT_OF(names), NULL));
}

tc_status tc_apply_preset(const tc_world *world, const char *preset, tc_fixed_style *fixed, tc_error *error) {
    if (!strpbrk(preset, "./")) return apply_built_in(world, preset, fixed, error);
    tc_file file;
    tc_status status = tc_read_file(preset, LARGEST_FILE, &file, error);
    if (status == TC_OK) {
        status = apply_text(world, file.bytes, file.size, fixed, error);
        if (status != TC_OK) tc_locate(error, preset);
    }
    free(file.block);
    return status;
}

// Free it with cJSON_free. NULL if there is no memory.
static char *print_preset(const tc_fabric *fabric) {
    const tc_fixed_style fixed = tc_style_of(fabric);
    cJSON *object = cJSON_CreateObject();
    bool is_whole = object != NULL;
    for (int trait = 0; is_whole && trait < TC_TRAIT_COUNT; trait++) {
        const bool is_thickness = trait == TC_TRAIT_radius && fabric->kind == TC_FABRIC_SHEET;
        const char *key = is_thickness ? "thickness" : tc_trait_kinds[trait].name;
        is_whole = cJSON_AddItemToObjectCS(object, key, tc_describe_trait(key, &fixed.curves[trait]));
    }
    is_whole = is_whole && tc_describe_settings(&fixed.settings, fabric->kind == TC_FABRIC_NEEDLE, object);
    char *text = is_whole ? cJSON_Print(object) : NULL;
    cJSON_Delete(object);
    return text;
}

tc_status tc_fabric_write_preset(const tc_world *world, tc_fabric_id fabric, const char *path, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    if (!path) return TC_REFUSE(error, "the preset needs a path");
    char *text = print_preset(found);
    if (!text) return TC_NO_MEMORY(error);
    tc_draft draft;
    const tc_status status = tc_draft_open(&draft, path, true, error);
    if (status == TC_OK) fprintf(draft.stream, "%s\n", text);
    cJSON_free(text);
    return tc_draft_close(&draft, status, error);
}

tc_status tc_fabric_save_preset(const tc_world *world, tc_fabric_id fabric, const char *name, tc_error *error) {
    char path[PATH_MAX];
    TC_TRY(tc_world_name_output(world, "a preset's name", name, ".json", path, error));
    return tc_fabric_write_preset(world, fabric, path, error);
}
