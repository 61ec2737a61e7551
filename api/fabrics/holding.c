// What holds a fabric and its particles, and resetting and removing it.
#include "api/fabrics/fabrics.h"

tc_status tc_quantise_target(const tc_world *world, tc_target target, tc_fixed_target *fixed, tc_error *error) {
    *fixed = (tc_fixed_target){.tool = (int64_t)target.tool.id - 1, .is_in_tissue = target.point.id != 0};
    if (target.tool.id != 0 && fixed->is_in_tissue) return TC_REFUSE(error, "give a tool or a point, not both");
    if (target.tool.id != 0) return tc_world_check_usable(world, target.tool, error);
    if (!fixed->is_in_tissue) return TC_OK;
    const tc_material_point *point;
    TC_TRY(tc_world_find_point(world, target.point, &point, error));
    fixed->point = (tc_tie_end){point->body, point->copy, tc_place_of_point(world, point), point->anchor, 0};
    return TC_OK;
}

tc_status tc_submit_root(tc_world *world, const tc_fabric *fabric, const tc_fixed_target *root, tc_error *error) {
    const tc_tie_end *end = &root->point;
    const tc_command on_tool = {.kind = TC_COMMAND_root_fabric, .root_fabric = {fabric->index, root->tool}},
                     in_tissue = {.kind = TC_COMMAND_root_in_tissue,
                                  .root_in_tissue = {fabric->index, end->body, end->copy, end->place, end->anchor}};
    const tc_rotation turn = tc_root_turn(world, fabric);
    TC_TRY(tc_world_submit(world, root->is_in_tissue ? &in_tissue : &on_tool, error));
    world->fabrics.items[fabric->index].earlier_turn = turn;
    return TC_OK;
}

tc_status tc_submit_hold(tc_world *world, const tc_fabric *fabric, int32_t particle, int64_t holder, int64_t tool,
                         tc_error *error) {
    const tc_command command = {.kind = TC_COMMAND_hold_particle,
                                .hold_particle = {fabric->index, particle, holder, tool}};
    return tc_world_submit(world, &command, error);
}

tc_status tc_submit_tie(tc_world *world, const tc_fabric *fabric, int32_t particle, const tc_tie_end *point,
                        tc_error *error) {
    const tc_command command = {
        .kind = TC_COMMAND_tie_particle,
        .tie_particle = {fabric->index, particle, point->body, point->copy, point->place, point->anchor}};
    return tc_world_submit(world, &command, error);
}

static tc_status hold(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_holder_kind holder, tc_error *error) {
    const tc_fabric *found;
    int32_t index;
    TC_TRY(tc_world_find_particle(world, fabric, particle, &found, &index, error));
    return tc_submit_hold(world, found, index, holder, -1, error);
}

tc_status tc_particle_pin(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_error *error) {
    return hold(world, fabric, particle, TC_HELD_BY_WORLD, error);
}

tc_status tc_particle_release(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_error *error) {
    return hold(world, fabric, particle, TC_HELD_BY_NOTHING, error);
}

tc_status tc_particle_attach(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_target target,
                             tc_error *error) {
    const tc_fabric *found;
    int32_t index;
    tc_fixed_target fixed;
    TC_TRY(tc_world_find_particle(world, fabric, particle, &found, &index, error));
    TC_TRY(tc_quantise_target(world, target, &fixed, error));
    if (fixed.is_in_tissue) return tc_submit_tie(world, found, index, &fixed.point, error);
    if (fixed.tool < 0) return TC_REFUSE(error, "it needs a tool or a material point to attach to");
    return tc_submit_hold(world, found, index, TC_HELD_BY_TOOL, fixed.tool, error);
}

tc_status tc_fabric_set_root(tc_world *world, tc_fabric_id fabric, tc_target target, tc_error *error) {
    const tc_fabric *found;
    tc_fixed_target fixed;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    TC_TRY(tc_quantise_target(world, target, &fixed, error));
    const tc_motion *motion = &world->fabrics.items[found->index].motion;
    if (motion->steps_done < motion->steps) return TC_REFUSE(error, "the root cannot change while the pose is moving");
    return tc_submit_root(world, found, &fixed, error);
}

tc_status tc_fabric_reset(tc_world *world, tc_fabric_id fabric, bool keep_shape, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    const tc_command command = {.kind = TC_COMMAND_reset_fabric, .reset_fabric = {found->index, keep_shape}};
    return tc_world_submit(world, &command, error);
}

tc_status tc_fabric_remove(tc_world *world, tc_fabric_id fabric, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    const tc_command command = {.kind = TC_COMMAND_remove_fabric, .remove_fabric = {found->index}};
    TC_TRY(tc_world_submit(world, &command, error));
    world->fabrics.items[fabric.id - 1].motion = (tc_motion){0};
    return TC_OK;
}
