// Colliders and flow zones, as things with a pose and a size that handles can change.
#include <stdio.h>

#include "api/rotations.h"
#include "studio/editing.h"
#include "studio/json.h"

typedef enum thing_kind { COLLIDER, FLOW, STRAND } thing_kind;
static const char *const kind_names[] = {"collider", "flow", NULL}, *const new_kind_names[] = {"collider", "flow",
                                                                                               "strand", NULL};
static const char *const shape_names[] = {[TC_SPHERE] = "sphere", [TC_CAPSULE] = "capsule", [TC_BOX] = "box", NULL};
static const double carrying_speed = 0.25, water = 1000;

typedef struct thing {
    thing_kind kind;
    int id;
    tc_shape_kind shape;
    tc_vec at, size;
    tc_rotation rotation;
    double speed;
} thing;

static tc_status get_collider(const tc_world *world, const studio_hands *hands, thing *found, tc_error *error) {
    TC_TRY(tc_world_check_usable(world, (tc_tool){found->id}, error));
    const tc_tool_state *tool = &world->sim->tools[found->id - 1];
    const tc_form *form = &tool->collider.form.form;
    if (tool->kind != TC_TOOL_PROBE || tool->collider.resolution > 0 || tool->solid.kind == TC_SOLID_PLANE ||
        world->mounts[found->id - 1].is_mounted || hands->hands[STUDIO_PROBE].tool.id == found->id)
        return TC_REFUSE(error, "'%s' has no handles", tool->name);
    found->shape = tool->solid.kind == TC_SOLID_SPHERE ? TC_SPHERE
                   : tool->solid.kind == TC_SOLID_BOX  ? TC_BOX
                                                       : TC_CAPSULE;
    found->size = tc_real_vec(tc_xyz_sub(form->upper, form->lower), TC_LENGTH_BITS);
    return tc_tool_get_pose(world, (tc_tool){found->id}, &found->at, &found->rotation, error);
}

static tc_status get_flow(const tc_world *world, thing *found, tc_error *error) {
    tc_flow_def flow;
    TC_TRY(tc_flow_get(world, (tc_flow_id){found->id}, &flow, error));
    if (flow.disabled || flow.zone == TC_ZONE_EVERYWHERE || flow.on.id > 0)
        return TC_REFUSE(error, "flow %d has no handles", found->id);
    const bool is_box = flow.zone == TC_ZONE_BOX;
    *found = (thing){FLOW,
                     found->id,
                     is_box ? TC_BOX : TC_SPHERE,
                     flow.at,
                     is_box ? flow.size : tc_vec_scale((tc_vec){2, 2, 2}, flow.radius),
                     flow.rotation,
                     flow.speed};
    return TC_OK;
}

static void describe(const thing *which, const char *name, cJSON *item) {
    cJSON_AddStringToObject(item, "what", kind_names[which->kind]);
    studio_add_number(item, "id", which->id);
    cJSON_AddStringToObject(item, "name", name);
    cJSON_AddStringToObject(item, "shape", shape_names[which->shape]);
    studio_add_place(item, "at", studio_float3(which->at));
    studio_add_place(item, "size", studio_float3(which->size));
    const double parts[] = {which->rotation.w, which->rotation.x, which->rotation.y, which->rotation.z};
    cJSON *rotation = cJSON_AddArrayToObject(item, "rotation");
    for (size_t i = 0; rotation && i < TC_COUNT_OF(parts); i++) cJSON_AddItemToArray(rotation, studio_number(parts[i]));
    if (which->kind == FLOW) studio_add_number(item, "speed", which->speed);
}

void studio_list_placed(const tc_world *world, const studio_hands *hands, cJSON *list) {
    for (int id = 1; id <= world->sim->tool_count; id++) {
        thing found = {.kind = COLLIDER, .id = id};
        if (get_collider(world, hands, &found, NULL) == TC_OK)
            describe(&found, world->sim->tools[id - 1].name, tc_append_object(list));
    }
    for (int id = 1; id <= world->sim->flow_count; id++) {
        thing found = {.kind = FLOW, .id = id};
        char name[TC_NAME_SIZE];
        snprintf(name, sizeof name, "flow%d", id);
        if (get_flow(world, &found, NULL) == TC_OK) describe(&found, name, tc_append_object(list));
    }
}

static tc_shape shape_of(const thing *which) {
    return (tc_shape){.kind = which->shape,
                      .radius = which->size.x / 2,
                      .length = fmax(which->size.y, which->size.x),
                      .size = which->size,
                      .at = which->at,
                      .rotation = which->rotation};
}

static void fill_flow(const thing *which, tc_flow_def *flow) {
    flow->radius = which->size.x / 2;
    flow->size = which->size;
    flow->at = which->at;
    flow->rotation = which->rotation;
    flow->speed = which->speed;
}

static tc_status add_strand(tc_world *world, tc_vec at, double length, tc_error *error) {
    const tc_vec ends[] = {{at.x, at.y + length, at.z}, at};
    tc_strand_def def = tc_default_strand_def();
    def.fabric.pins.choice = TC_PIN_ROOT;
    def.fabric.style.preset = "vessel";
    def.line = (tc_polyline){ends, TC_COUNT_OF(ends)};
    def.sampling.particles = TC_CURVE_SAMPLES;
    tc_fabric_id strand;
    return tc_strand_create(world, &def, &strand, error);
}

tc_status studio_add_thing(studio_hands *hands, const cJSON *request, tc_error *error) {
    int kind, shape;
    TC_TRY(studio_read_choice(request, "what", new_kind_names, &kind, error));
    const double side = (kind == FLOW ? 0.03 : 0.012) * hands->scale;
    const tc_float3 middle = (hands->pane->lower + hands->pane->upper) / 2;
    const tc_vec at = studio_vec(studio_overhead(hands, middle, (kind == COLLIDER ? 0.016F : 0.004F) * hands->scale));
    if (kind == STRAND) return add_strand(hands->world, at, 3 * side, error);
    TC_TRY(studio_read_choice(request, "shape", shape_names, &shape, error));
    const thing made = {.shape = (tc_shape_kind)shape,
                        .at = at,
                        .size = {side, shape == TC_CAPSULE ? 2 * side : side, side},
                        .rotation.w = 1,
                        .speed = 0.2};
    if (kind == COLLIDER) {
        tc_probe_def def = tc_default_probe_def();
        def.shape = shape_of(&made);
        return tc_probe_create(hands->world, &def, &(tc_tool){0}, error);
    }
    if (shape == TC_CAPSULE) return TC_REFUSE(error, "a flow's zone is a sphere or a box");
    tc_flow_def flow = tc_default_flow_def();
    flow.zone = shape == TC_BOX ? TC_ZONE_BOX : TC_ZONE_SPHERE;
    flow.density = water;
    fill_flow(&made, &flow);
    return tc_flow_create(hands->world, &flow, &(tc_flow_id){0}, error);
}

static tc_status find_thing(const studio_hands *hands, const cJSON *request, thing *found, tc_error *error) {
    int kind;
    *found = (thing){0};
    TC_TRY(studio_read_choice(request, "what", kind_names, &kind, error));
    TC_TRY(studio_read_whole(request, "id", 1, TC_MAX_TOOLS, &found->id, error));
    return kind == FLOW ? get_flow(hands->world, found, error) : get_collider(hands->world, hands, found, error);
}

static tc_status read_vec(const cJSON *request, const char *key, tc_vec *value, tc_error *error) {
    double parts[3];
    if (!tc_json_field(request, key)) return TC_OK;
    TC_TRY(studio_read_numbers(request, key, parts, 3, error));
    *value = (tc_vec){parts[0], parts[1], parts[2]};
    return TC_OK;
}

// A collider is carried there, since one that jumped would pass through tissue or fling it.
tc_status studio_place_thing(studio_hands *hands, const cJSON *request, tc_error *error) {
    thing which;
    TC_TRY(find_thing(hands, request, &which, error));
    const tc_vec from = which.at;
    double parts[] = {which.rotation.w, which.rotation.x, which.rotation.y, which.rotation.z};
    TC_TRY(read_vec(request, "at", &which.at, error));
    TC_TRY(read_vec(request, "size", &which.size, error));
    if (tc_json_field(request, "rotation")) TC_TRY(studio_read_numbers(request, "rotation", parts, 4, error));
    if (tc_json_field(request, "speed")) TC_TRY(studio_read_number(request, "speed", -60, 60, &which.speed, error));
    which.rotation = (tc_rotation){parts[0], parts[1], parts[2], parts[3]};
    if (which.kind == FLOW) {
        tc_flow_def flow = hands->world->flows[which.id - 1];
        fill_flow(&which, &flow);
        return tc_flow_set(hands->world, (tc_flow_id){which.id}, &flow, error);
    }
    const tc_shape shape = shape_of(&which);
    if (tc_json_field(request, "size")) TC_TRY(tc_probe_reshape(hands->world, (tc_tool){which.id}, &shape, error));
    if (!tc_json_field(request, "at") && !tc_json_field(request, "rotation")) return TC_OK;
    const tc_move_def move = {
        .has_to = true,
        .has_rotation = true,
        .to = which.at,
        .rotation = which.rotation,
        .time = fmax(tc_vec_length(tc_vec_sub(which.at, from)) / carrying_speed / hands->scale, 0.05)};
    return tc_tool_move(hands->world, (tc_tool){which.id}, &move, error);
}

tc_status studio_remove_thing(studio_hands *hands, const cJSON *request, tc_error *error) {
    thing which;
    TC_TRY(find_thing(hands, request, &which, error));
    if (which.kind == COLLIDER) return tc_tool_remove(hands->world, (tc_tool){which.id}, error);
    tc_flow_def flow = hands->world->flows[which.id - 1];
    flow.disabled = true;
    return tc_flow_set(hands->world, (tc_flow_id){which.id}, &flow, error);
}
