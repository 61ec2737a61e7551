// The task, from the event that recorded it.
#include <stdio.h>
#include <string.h>

#include "analysis/attempt/reading.h"
#include "api/vectors.h"

static tc_status read_points(const cJSON *list, tc_vecs *points, tc_error *error) {
    const cJSON *point;
    cJSON_ArrayForEach(point, list) TC_APPEND(*points, error, tc_json_vec(point));
    return TC_OK;
}

static tc_structure structure_of(const cJSON *object) {
    static const char *const kinds[] = {[TC_STRUCTURE_SHAPE] = "shape",
                                        [TC_STRUCTURE_INCLUSION] = "inclusion",
                                        [TC_STRUCTURE_LAYER] = "layer",
                                        [TC_STRUCTURE_TISSUE] = "tissue",
                                        [TC_STRUCTURE_FABRIC] = "fabric"};
    tc_structure structure = {.index = tc_json_index(object, "index", INT32_MAX),
                              .has_shape = tc_json_field(object, "axes"),
                              .is_ellipsoid = cJSON_IsTrue(tc_json_field(object, "is_ellipsoid")),
                              .half_size = tc_json_vec(tc_json_field(object, "half_size")),
                              .at = tc_json_vec(tc_json_field(object, "at")),
                              .radius = tc_json_value(tc_json_field(object, "radius"), 0)};
    const int32_t region = tc_json_index(object, "region", TC_MAX_REGIONS);
    structure.regions = region < 0 ? UINT64_MAX : 1ULL << region;
    TC_SET_TEXT(structure.name, tc_json_text(object, "name"));
    for (size_t i = 0; i < TC_COUNT_OF(kinds); i++)
        if (strcmp(kinds[i], tc_json_text(object, "kind")) == 0) structure.kind = (tc_structure_kind)i;
    for (int i = 0; i < 3; i++) structure.axes[i] = tc_json_vec(cJSON_GetArrayItem(tc_json_field(object, "axes"), i));
    return structure;
}

tc_status tc_read_targets(const cJSON *task, tc_targets *targets, tc_error *error) {
    TC_SET_TEXT(targets->name, tc_json_text(task, "name"));
    const tc_vec up = tc_json_vec(tc_json_field(task, "up"));
    targets->up = tc_vec_length(up) > 0 ? tc_vec_scale(up, 1 / tc_vec_length(up)) : (tc_vec){0, 1, 0};
    TC_TRY(read_points(tc_json_field(task, "line"), &targets->line, error));
    TC_TRY(read_points(tc_json_field(task, "marks"), &targets->marks, error));
    const cJSON *structure;
    cJSON_ArrayForEach(structure, tc_json_field(task, "avoid"))
        TC_APPEND(targets->avoid, error, structure_of(structure));
    targets->lesion = structure_of(cJSON_GetArrayItem(tc_json_field(task, "lesion"), 0));
    if (!tc_json_field(task, "rubric")) return TC_OK;
    targets->rubric = strdup(tc_json_text(task, "rubric"));
    return targets->rubric ? TC_OK : TC_NO_MEMORY(error);
}
