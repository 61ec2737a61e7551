// A task is checked against the world, and recorded as one event with all that it names spelt out.
#include <string.h>

#include "api/details.h"
#include "api/rotations.h"
#include "api/tasks/keeping.h"
#include "engine/fabrics/fabric.h"
#include "formats/json_values.h"
#include "formats/names.h"
#include "formats/rubric/rubric.h"

enum { MOST_POINTS = 4096, MOST_HAZARDS = 256 };

tc_task_def tc_default_task_def(void) { return (tc_task_def){.name = "task", .up = {0, 1, 0}}; }

static tc_status whole(bool is_whole, tc_error *error) { return is_whole ? TC_OK : TC_NO_MEMORY(error); }

static tc_status add_points(cJSON *task, const char *key, tc_polyline points, tc_error *error) {
    if (points.count < 0 || points.count > MOST_POINTS)
        return TC_REFUSE(error, "%s may have at most %d points", key, MOST_POINTS);
    cJSON *list = cJSON_AddArrayToObject(task, key);
    TC_TRY(whole(list, error));
    for (int i = 0; i < points.count; i++) {
        tc_xyz unused;
        TC_TRY(tc_quantise_position(key, points.points[i], &unused, error));
        TC_TRY(whole(tc_append_vec(list, points.points[i]), error));
    }
    return TC_OK;
}

static bool add_solid(cJSON *structure, const tc_solid *solid, const tc_frame *frame) {
    cJSON *axes = cJSON_AddArrayToObject(structure, "axes");
    bool is_whole = tc_add_vec(structure, "at", tc_real_vec(frame->origin, TC_LENGTH_BITS)) &&
                    tc_add_vec(structure, "half_size", tc_real_vec(solid->half_size, TC_LENGTH_BITS)) &&
                    cJSON_AddNumberToObject(structure, "radius", tc_real(solid->radius, TC_LENGTH_BITS));
    for (int i = 0; i < 3; i++) {
        const tc_xyz *rows = frame->rotation.row;
        is_whole &= tc_append_vec(axes, tc_real_vec(tc_xyz_of(rows[0].e[i], rows[1].e[i], rows[2].e[i]), TC_UNIT_BITS));
    }
    return is_whole;
}

// NULL if there is no memory.
static cJSON *add_structure(cJSON *list, const char *name, const char *kind, int32_t index) {
    cJSON *structure = tc_append_object(list);
    const bool is_whole = cJSON_AddStringToObject(structure, "name", name) &&
                          cJSON_AddStringToObject(structure, "kind", kind) &&
                          (index < 0 || cJSON_AddNumberToObject(structure, "index", index));
    return is_whole ? structure : NULL;
}

static bool add_region(cJSON *list, const tc_body *body, const tc_region *region) {
    if (region->kind == TC_REGION_BODY) return add_structure(list, region->name, "tissue", body->index);
    if (region->kind == TC_REGION_LAYER)
        return cJSON_AddNumberToObject(add_structure(list, region->name, "layer", body->index), "region",
                                       (double)(region - body->regions.items));
    cJSON *structure = add_structure(list, region->name, "inclusion", body->index);
    return structure && add_solid(structure, &region->solid, &region->frame) &&
           cJSON_AddBoolToObject(structure, "is_ellipsoid", region->is_ellipsoid);
}

static bool is_named(const char *name, const char *candidate, const char **nearest) {
    *nearest = tc_nearer_name(name, candidate, *nearest);
    return strcmp(name, candidate) == 0;
}

// Adds everything of that name.
static tc_status add_named(const tc_sim *sim, cJSON *list, const char *name, bool is_lesion, tc_error *error) {
    const char *nearest = NULL;
    for (int32_t i = 0; i < sim->body_count; i++)
        TC_EACH(const tc_region, region, sim->bodies[i]->regions) {
            if ((!is_lesion || region->kind == TC_REGION_INCLUSION) && is_named(name, region->name, &nearest))
                TC_TRY(whole(add_region(list, sim->bodies[i], region), error));
        }
    for (int32_t i = 0; i < sim->fabric_count && !is_lesion; i++)
        if (is_named(name, sim->fabrics[i]->name, &nearest))
            TC_TRY(whole(add_structure(list, name, "fabric", i), error));
    const char *what = is_lesion ? "inclusion" : "layer, inclusion, tissue or fabric";
    if (!nearest) return TC_REFUSE(error, "there is no %s '%s': make it before the task", what, name);
    if (strcmp(nearest, name) == 0) return TC_OK;
    return TC_REFUSE(error, "there is no %s '%s': did you mean '%s'?", what, name, nearest);
}

static tc_status add_hazard(const tc_sim *sim, cJSON *list, const tc_hazard *hazard, tc_error *error) {
    TC_TRY(tc_check_name("the name of a structure to avoid", hazard->name, error));
    if (!hazard->has_shape) return add_named(sim, list, hazard->name, false, error);
    if (hazard->shape.kind > TC_BOX) return TC_REFUSE(error, "a shape to avoid must be a sphere, a capsule or a box");
    tc_solid solid;
    tc_placement placement;
    TC_TRY(tc_quantise_shape(&hazard->shape, &solid, &placement, error));
    const tc_frame frame = tc_frame_of(&placement);
    cJSON *structure = add_structure(list, hazard->name, "shape", -1);
    return whole(structure && add_solid(structure, &solid, &frame), error);
}

static tc_status add_structures(const tc_sim *sim, const tc_task_def *def, cJSON *task, tc_error *error) {
    if (def->avoid_count < 0 || def->avoid_count > MOST_HAZARDS)
        return TC_REFUSE(error, "there may be at most %d structures to avoid", MOST_HAZARDS);
    cJSON *avoid = cJSON_AddArrayToObject(task, "avoid"), *lesions = cJSON_AddArrayToObject(task, "lesion");
    TC_TRY(whole(avoid && lesions, error));
    for (int i = 0; i < def->avoid_count; i++) TC_TRY(add_hazard(sim, avoid, &def->avoid[i], error));
    if (!def->lesion) return TC_OK;
    TC_TRY(tc_check_name("the lesion's name", def->lesion, error));
    TC_TRY(add_named(sim, lesions, def->lesion, true, error));
    if (cJSON_GetArraySize(lesions) == 1) return TC_OK;
    return TC_REFUSE(error, "several inclusions are named '%s': the lesion needs a name of its own", def->lesion);
}

static tc_status add_tools(const tc_world *world, const tc_task_def *def, cJSON *task, tc_error *error) {
    cJSON *list = cJSON_AddArrayToObject(task, "tools");
    TC_TRY(whole(list, error));
    for (int i = 0; i < def->tool_count; i++) {
        TC_TRY(tc_world_check_tool(world, def->tools[i], error));
        TC_TRY(whole(cJSON_AddItemToArray(list, cJSON_CreateNumber(def->tools[i].id - 1)), error));
    }
    return TC_OK;
}

static tc_status add_rubric(const char *path, cJSON *task, tc_error *error) {
    tc_rubric *rubric = malloc(sizeof *rubric);
    tc_status status = rubric ? tc_read_rubric(path, rubric, error) : TC_NO_MEMORY(error);
    char *text = status == TC_OK ? tc_print_rubric(rubric) : NULL;
    // As text, since cJSON would round its numbers.
    if (status == TC_OK) status = whole(text && cJSON_AddStringToObject(task, "rubric", text), error);
    cJSON_free(text);
    free(rubric);
    return status;
}

static tc_status describe(const tc_world *world, const tc_task_def *def, cJSON *task, tc_error *error) {
    if (!def->name || !def->name[0] || strlen(def->name) >= TC_LABEL_SIZE)
        return TC_REFUSE(error, "a task's name must have from 1 to %d bytes", TC_LABEL_SIZE - 1);
    if (def->line.count == 1) return TC_REFUSE(error, "line needs at least two points");
    const double up = tc_vec_length(def->up);
    if (!(up > 0) || isinf(up)) return TC_REFUSE(error, "up must be a direction");
    TC_TRY(tc_check_number("start", def->start, 0, 1e9, error));
    TC_TRY(whole(cJSON_AddStringToObject(task, "name", def->name) &&
                     cJSON_AddNumberToObject(task, "start", def->start) &&
                     cJSON_AddBoolToObject(task, "synthetic", def->synthetic) &&
                     tc_add_vec(task, "up", tc_vec_scale(def->up, 1 / up)),
                 error));
    TC_TRY(add_points(task, "line", def->line, error));
    TC_TRY(add_points(task, "marks", def->marks, error));
    TC_TRY(add_structures(world->sim, def, task, error));
    TC_TRY(add_tools(world, def, task, error));
    return def->rubric ? add_rubric(def->rubric, task, error) : TC_OK;
}

tc_status tc_task_set(tc_world *world, const tc_task_def *def, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    cJSON *task = cJSON_CreateObject();
    tc_status status = task ? describe(world, def, task, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) status = tc_record_task(world, task, error);
    cJSON_Delete(task);
    return status;
}
