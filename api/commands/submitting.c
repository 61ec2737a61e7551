// Submits any command, and keeps what the API has beside the engine as the ordinary call for it would.
#include <string.h>

#include "api/commands/fields.h"
#include "api/commands/reading.h"
#include "api/fabrics/fabrics.h"
#include "api/tasks/evidence.h"
#include "engine/cutting/partition.h"

// Cuts number their copies as they go, so after an edit a number may stand for another voxel. The anchor then decides.
static tc_status find_copy(const tc_sim *sim, int64_t body, tc_xyz anchor, int64_t *copy, tc_error *error) {
    if (body >= sim->body_count) return TC_OK; // The engine refuses it.
    const tc_topology *topology = &sim->bodies[body]->topology;
    const tc_xyz cell = tc_cell_at(anchor);
    if (*copy < topology->copies.count && topology->copies.items[*copy].real) {
        const tc_xyz own = tc_cell_of_copy(topology, (int32_t)*copy);
        if (memcmp(&own, &cell, sizeof cell) == 0) return TC_OK;
    }
    *copy = tc_first_copy(topology, cell) < 0 ? TC_GONE : tc_copy_at(topology, anchor);
    return *copy >= 0 ? TC_OK : TC_REFUSE(error, "that point's anchor is not in '%s'", sim->bodies[body]->name);
}
#define FIND_COPY(fields, end) find_copy(sim, (fields).end##_body, (fields).end##_anchor, &(fields).end##_copy, error)

static tc_status find_copies(const tc_sim *sim, tc_command *command, tc_error *error) {
    switch (command->kind) {
    case TC_COMMAND_add_stitch:
        TC_TRY(FIND_COPY(command->add_stitch, from));
        return FIND_COPY(command->add_stitch, to);
    case TC_COMMAND_add_attachment:
        return FIND_COPY(command->add_attachment, point);
    case TC_COMMAND_root_in_tissue:
        return FIND_COPY(command->root_in_tissue, point);
    case TC_COMMAND_tie_particle:
        return FIND_COPY(command->tie_particle, point);
    default:
        return TC_OK;
    }
}

// What the engine would take, but a move in progress or a mount could not follow.
static tc_status check_against_notes(const tc_world *world, const tc_command *command, tc_error *error) {
    if (command->kind == TC_COMMAND_configure && command->configure.rate != world->sim->settings.rate &&
        tc_world_has_motion(world))
        return TC_REFUSE(error, "the rate cannot change while a tool is moving");
    if (command->kind == TC_COMMAND_move && world->mounts[command->move.tool].is_mounted)
        return TC_REFUSE(error, "a mounted tool moves only about its port: unmount it first");
    if (command->kind == TC_COMMAND_set_collider && command->set_collider.mass > 0 &&
        world->mounts[command->set_collider.tool].is_mounted)
        return TC_REFUSE(error, "a mounted tool cannot have a mass: unmount it first");
    return TC_OK;
}

// The notes take the mesh.
static tc_status add_fabric(tc_world *world, const tc_command *command, tc_mesh *mesh, tc_error *error) {
    TC_TRY(TC_RESERVE(world->fabrics, 1, error));
    const tc_status status = tc_world_submit(world, command, error);
    // Even if it could not be recorded, the world can still be read.
    if (world->fabrics.count == world->sim->fabric_count) return status;
    world->fabrics.items[world->fabrics.count++] = (tc_fabric_notes){.first_pose = *mesh, .earlier_turn = {.w = 1}};
    *mesh = (tc_mesh){0};
    return status;
}

static tc_status root_fabric(tc_world *world, const tc_command *command, int64_t index, tc_error *error) {
    const tc_fabric *fabric;
    TC_TRY(tc_world_find_fabric(world, (tc_fabric_id){(int32_t)index + 1}, &fabric, error));
    tc_fabric_notes *notes = &world->fabrics.items[index];
    if (notes->motion.steps_done < notes->motion.steps)
        return TC_REFUSE(error, "the root cannot change while the pose is moving");
    const tc_rotation turn = tc_root_turn(world, fabric);
    TC_TRY(tc_world_submit(world, command, error));
    notes->earlier_turn = turn;
    return TC_OK;
}

static tc_status follow(tc_world *world, const tc_command *command, tc_error *error) {
    switch (command->kind) {
    case TC_COMMAND_move:
        world->motions[command->move.tool] = (tc_motion){0};
        return TC_OK;
    case TC_COMMAND_set_jaws:
        world->jaw_motions[command->set_jaws.tool] = (tc_jaw_motion){0};
        return TC_OK;
    case TC_COMMAND_pose_fabric:
        world->fabrics.items[command->pose_fabric.fabric].motion = (tc_motion){0};
        return TC_OK;
    case TC_COMMAND_set_flow:
        tc_world_note_flow(world, (int32_t)command->set_flow.flow);
        return TC_OK;
    case TC_COMMAND_add_stitch:
        if (world->writer) tc_record_stitch(world, &world->halt);
        return tc_world_check_running(world, error);
    case TC_COMMAND_open:
    case TC_COMMAND_set_cutting:
    case TC_COMMAND_release:
    case TC_COMMAND_rebuild:
        return tc_world_deliver_events(world, error);
    default:
        return TC_OK;
    }
}

static tc_status submit(tc_world *world, tc_command *command, tc_mesh *mesh, tc_error *error) {
    TC_TRY(tc_command_check(command, error));
    TC_TRY(check_against_notes(world, command, error));
    TC_TRY(find_copies(world->sim, command, error));
    switch (command->kind) {
    case TC_COMMAND_add_fabric:
        return add_fabric(world, command, mesh, error);
    case TC_COMMAND_root_fabric:
        return root_fabric(world, command, command->root_fabric.fabric, error);
    case TC_COMMAND_root_in_tissue:
        return root_fabric(world, command, command->root_in_tissue.fabric, error);
    case TC_COMMAND_remove_fabric:
        return tc_fabric_remove(world, (tc_fabric_id){(int32_t)command->remove_fabric.fabric + 1}, error);
    case TC_COMMAND_remove:
        return tc_tool_remove(world, (tc_tool){(int32_t)command->remove.tool + 1}, error);
    case TC_COMMAND_add_tissue:
    case TC_COMMAND_rebuild:
        TC_TRY(tc_world_commit(world, error)); // Voxelising can take a while.
        break;
    default:
        break;
    }
    const tc_status status = tc_world_submit(world, command, error);
    tc_world_follow_points(world);
    return status == TC_OK ? follow(world, command, error) : status;
}

static int32_t count_things(const tc_sim *sim, tc_thing_kind kind) {
    const int32_t counts[TC_THING_KINDS + 1] = {[TC_THING_TISSUE] = sim->body_count,
                                                [TC_THING_TOOL] = sim->tool_count,
                                                [TC_THING_FABRIC] = sim->fabric_count,
                                                [TC_THING_TIE] = sim->ties.count,
                                                [TC_THING_FLOW] = sim->flow_count};
    return counts[kind];
}

tc_status tc_world_command(tc_world *world, const tc_command_def *def, int32_t *id, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_read_command(world, def, &command, &mesh, error);
    const tc_thing_kind made = tc_thing_made_by(command.kind);
    const int32_t before = count_things(world->sim, made);
    if (status == TC_OK) status = submit(world, &command, &mesh, error);
    tc_mesh_free(&mesh);
    if (status == TC_OK && id) *id = count_things(world->sim, made) > before ? before + 1 : 0;
    return status;
}
