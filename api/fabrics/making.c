// From a pattern to the commands that make it, and the fabrics whose patterns take no work.
#include <string.h>

#include "api/fabrics/patterns.h"

// Free the mesh even after a failure.
static tc_status quantise_pattern(const tc_pattern *pattern, tc_mesh *mesh, tc_error *error) {
    int32_t count = pattern->triangles.count;
    TC_EACH(const tc_range, chain, pattern->chains) count += chain->end - chain->first - 1;
    TC_TRY(tc_quantise_points((tc_polyline){pattern->points.items, pattern->points.count}, count, mesh, error));
    count = 0;
    TC_EACH(const tc_corners, triangle, pattern->triangles)
        memcpy(mesh->triangles[count++], triangle->e, sizeof triangle->e);
    TC_EACH(const tc_range, chain, pattern->chains)
        for (int32_t i = chain->first + 1; i < chain->end; i++)
            memcpy(mesh->triangles[count++], (int32_t[]){i - 1, i, i}, sizeof *mesh->triangles);
    return TC_OK;
}

static tc_status add(tc_world *world, const tc_pattern *pattern, const char *name, tc_error *error) {
    TC_TRY(TC_RESERVE(world->fabrics, 1, error));
    tc_mesh mesh = {0};
    const tc_command command = {
        .kind = TC_COMMAND_add_fabric, .name = name, .mesh = &mesh, .add_fabric = {pattern->kind, pattern->rigid}};
    tc_status status = quantise_pattern(pattern, &mesh, error);
    if (status == TC_OK) status = tc_world_submit(world, &command, error);
    if (status == TC_OK)
        world->fabrics.items[world->fabrics.count++] = (tc_fabric_notes){.first_pose = mesh, .earlier_turn = {.w = 1}};
    else
        tc_mesh_free(&mesh);
    return status;
}

static tc_status finish(tc_world *world, const tc_pattern *pattern, tc_fabric_id id, tc_error *error) {
    const tc_fabric *fabric;
    TC_TRY(tc_world_find_fabric(world, id, &fabric, error));
    TC_TRY(tc_submit_style(world, fabric, &pattern->style, error));
    TC_EACH(const tc_own_trait, own, pattern->own_traits)
        TC_TRY(tc_submit_own_trait(world, fabric, own->particle, own->trait, own->value, error));
    if (pattern->root.tool >= 0 || pattern->root.is_in_tissue)
        TC_TRY(tc_submit_root(world, fabric, &pattern->root, error));
    for (int32_t i = 0; i < pattern->holds.count; i++) {
        const tc_planned_hold *hold = &pattern->holds.items[i];
        if (hold->holder != TC_HELD_BY_NOTHING)
            TC_TRY(tc_submit_hold(world, fabric, i, hold->holder, hold->tool, error));
        if (hold->is_tied) TC_TRY(tc_submit_tie(world, fabric, i, &hold->point, error));
    }
    return TC_OK;
}

static tc_status make(tc_world *world, tc_pattern *pattern, const tc_fabric_def *def, tc_fabric_id *fabric,
                      tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    if (def->name) TC_TRY(tc_check_name("name", def->name, error));
    TC_TRY(tc_apply_style(world, &def->style, &pattern->style, error));
    TC_TRY(tc_pattern_hold(world, pattern, def, error));
    TC_TRY(add(world, pattern, def->name, error));
    const tc_fabric_id id = {world->fabrics.count};
    const tc_status status = finish(world, pattern, id, error);
    if (status == TC_OK)
        *fabric = id;
    else
        tc_fabric_remove(world, id, NULL);
    return status;
}

tc_status tc_make_fabric(tc_world *world, tc_pattern *pattern, tc_status drafted, const tc_fabric_def *def,
                         tc_fabric_id *fabric, tc_error *error) {
    const tc_status status = drafted == TC_OK ? make(world, pattern, def, fabric, error) : drafted;
    tc_pattern_free(pattern);
    return status;
}

tc_strand_def tc_default_strand_def(void) { return (tc_strand_def){0}; }

tc_status tc_strand_create(tc_world *world, const tc_strand_def *def, tc_fabric_id *strand, tc_error *error) {
    tc_pattern pattern = tc_empty_pattern(TC_FABRIC_STRAND);
    const tc_status drafted = tc_pattern_add_chain(&pattern, def->line, def->sampling, error);
    return tc_make_fabric(world, &pattern, drafted, &def->fabric, strand, error);
}

tc_moving_mesh_def tc_default_moving_mesh_def(void) { return (tc_moving_mesh_def){.rotation = {.w = 1}}; }

tc_status tc_moving_mesh_create(tc_world *world, const tc_moving_mesh_def *def, tc_fabric_id *mesh, tc_error *error) {
    if (def->fabric.pins.choice != TC_PIN_NOTHING)
        return TC_REFUSE(error, "a moving mesh takes no pins: all of it follows its pose");
    tc_pattern pattern = tc_empty_pattern(TC_FABRIC_MESH);
    tc_status drafted = tc_pattern_add_mesh(&pattern, &def->mesh, error);
    if (drafted == TC_OK) drafted = tc_pattern_place(&pattern, def->at, def->rotation, error);
    return tc_make_fabric(world, &pattern, drafted, &def->fabric, mesh, error);
}
