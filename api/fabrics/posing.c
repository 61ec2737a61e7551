// Turns a change of pose into one command for each of its steps.
#include <math.h>

#include "api/fabrics/patterns.h"

static tc_status present_pose(const tc_fabric *fabric, tc_mesh *pose, tc_error *error) {
    TC_TRY(tc_mesh_allocate(pose, (int32_t)fabric->first_particles, 0, error));
    for (int32_t i = 0; i < pose->vertex_count; i++) {
        const tc_xyz place = tc_to_world(&fabric->root.first_frame, fabric->particles.items[i].pose);
        TC_TRY(tc_quantise_vertex(tc_real_vec(place, TC_LENGTH_BITS), i, pose->vertices[i], error));
    }
    return TC_OK;
}

static tc_status plan(const tc_world *world, const tc_fabric *fabric, const tc_pose_def *def, tc_fabric_notes *notes,
                      tc_error *error) {
    if (def->points.count != fabric->first_particles || !def->points.points)
        return TC_REFUSE(error, "'%s' was made with %d particles, and needs a point for each, not %d", fabric->name,
                         (int)fabric->first_particles, def->points.count);
    TC_TRY(tc_world_count_steps(world, "time", def->time, &notes->motion.steps, error));
    TC_TRY(tc_world_check_time(world, notes->motion.steps, error));
    TC_TRY(tc_quantise_points(def->points, 0, &notes->to, error));
    return present_pose(fabric, &notes->from, error);
}

tc_status tc_fabric_pose(tc_world *world, tc_fabric_id fabric, const tc_pose_def *def, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    tc_fabric_notes *notes = &world->fabrics.items[found->index];
    tc_fabric_notes planned = {notes->first_pose, notes->earlier_turn, {.ease = def->ease}, {0}, {0}};
    const tc_status status = plan(world, found, def, &planned, error);
    tc_fabric_notes *spent = status == TC_OK ? notes : &planned;
    tc_mesh_free(&spent->from);
    tc_mesh_free(&spent->to);
    TC_TRY(status);
    *notes = planned;
    return def->wait ? tc_world_advance(world, planned.motion.steps, error) : TC_OK;
}

// A pose that the engine refuses ends the change.
static tc_status submit_pose(tc_world *world, int32_t fabric, tc_error *error) {
    tc_fabric_notes *notes = &world->fabrics.items[fabric];
    const double share = tc_motion_share(&notes->motion, ++notes->motion.steps_done);
    tc_mesh pose;
    TC_TRY(tc_mesh_allocate(&pose, notes->to.vertex_count, 0, error));
    for (int32_t i = 0; i < pose.vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            const double from = notes->from.vertices[i][axis];
            pose.vertices[i][axis] = (int32_t)llround(from + (notes->to.vertices[i][axis] - from) * share);
        }
    const tc_command command = {.kind = TC_COMMAND_pose_fabric, .mesh = &pose, .pose_fabric = {fabric}};
    const tc_status status = tc_world_submit(world, &command, error);
    if (status != TC_OK) notes->motion = (tc_motion){0};
    tc_mesh_free(&pose);
    return status;
}

tc_status tc_world_submit_poses(tc_world *world, tc_error *error) {
    for (int32_t i = 0; i < world->fabrics.count; i++)
        if (world->fabrics.items[i].motion.steps_done < world->fabrics.items[i].motion.steps)
            TC_TRY(submit_pose(world, i, error));
    return TC_OK;
}

bool tc_world_is_posing(const tc_world *world) {
    TC_EACH(const tc_fabric_notes, notes, world->fabrics)
        if (notes->motion.steps_done < notes->motion.steps) return true;
    return false;
}
