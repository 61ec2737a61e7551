// Making tissue, and making it again.

#include "api/blueprints.h"
#include "api/colliders.h"
#include "api/materials.h"
#include "api/meshes.h"

enum { LIVER_DIVISIONS = 40 };

static const double longest_body = 2, shortest_side = 1e-6;

tc_tissue_def tc_default_tissue_def(void) {
    return (tc_tissue_def){.rotation = {.w = 1},
                           .resolution = 32,
                           .colour = -1,
                           .contact = {.friction = 0.3},
                           .material = {.young = 5e3,
                                        .poisson = 0.45,
                                        .density = 1050,
                                        .stiffening = 0.5,
                                        .damping = 5,
                                        .mass_scale = 1,
                                        .sleep = true}};
}

tc_status tc_world_find_tissue(const tc_world *world, tc_tissue tissue, const tc_body **body, tc_error *error) {
    if (tissue.id < 1 || tissue.id > world->sim->body_count) return TC_REFUSE(error, "this world has no such tissue");
    *body = world->sim->bodies[tissue.id - 1];
    return TC_OK;
}

static tc_status quantise_voxel(int resolution, double voxel, tc_xyz size, int64_t *result, tc_error *error) {
    if (voxel != 0) return tc_quantise("voxel", voxel, 1e-5, 0.5, TC_LENGTH_BITS, result, error);
    if (resolution < 1 || resolution > TC_MAX_RESOLUTION)
        return TC_REFUSE(error, "resolution must be from 1 to the limit of %d, not %d", TC_MAX_RESOLUTION, resolution);
    *result = tc_mul_div(tc_xyz_peak(size), 1, resolution);
    if (*result >= TC_MIN_VOXEL && *result <= TC_MAX_VOXEL) return TC_OK;
    return TC_REFUSE(error, "resolution %d gives voxels of %.3g m, and they must be from 1e-05 to 0.5", resolution,
                     tc_real(*result, TC_LENGTH_BITS));
}

static tc_status submit_tissue(tc_world *world, const tc_tissue_def *def, const tc_makeup *makeup, tc_command *command,
                               tc_error *error) {
    const char *mesh_path = def->shape == TC_TISSUE_MESH ? def->mesh : NULL;
    tc_add_tissue_command *tissue = &command->add_tissue;
    tc_status status = quantise_voxel(def->resolution, def->voxel, tissue->size, &tissue->voxel, error);
    if (status == TC_OK) status = tc_check_makeup(world, makeup, command, error);
    TC_TRY(tc_blame_file(status, mesh_path, error));
    TC_TRY(tc_world_submit_shape(world, *command, mesh_path, def->blueprint, error));
    for (int32_t i = 0; i < makeup->count; i++)
        TC_TRY(tc_blame_file(tc_world_submit(world, &makeup->commands[i], error), mesh_path, error));
    return TC_OK;
}

static tc_status warn_of_normals(tc_world *world, tc_normals normals, tc_error *error) {
    const tc_body *body = world->sim->bodies[world->sim->body_count - 1];
    if (normals != TC_NORMALS_SOUND)
        tc_sim_notify(world->sim, TC_EVENT_WARNING, body->index,
                      "the mesh of '%s' has %s normals: they were recomputed from its faces", body->name,
                      normals == TC_NORMALS_MISSING ? "missing" : "wrong");
    return tc_world_flush_events(world, error);
}

static tc_status load_liver(tc_vec size, tc_loaded_mesh *loaded, tc_error *error) {
    tc_triangles liver = {0};
    TC_TRY(tc_generate_liver((double[]){size.x, size.y, size.z}, LIVER_DIVISIONS, &liver, error));
    const tc_status status = tc_quantise_triangles(&liver, "m", loaded, error);
    tc_triangles_free(&liver);
    return status;
}

static tc_status submit_mesh(tc_world *world, const tc_tissue_def *def, const tc_makeup *makeup, tc_command command,
                             tc_error *error) {
    const bool is_liver = def->shape == TC_TISSUE_LIVER;
    tc_loaded_mesh loaded = {0};
    tc_status status = is_liver ? load_liver(def->size, &loaded, error)
                                : tc_load_mesh(def->mesh, &def->surface, def->units, &loaded, error);
    if (status == TC_OK) {
        command.add_tissue.shape = TC_BODY_MESH;
        command.add_tissue.size = loaded.size;
        command.mesh = &loaded.mesh;
        status = submit_tissue(world, def, makeup, &command, error);
    }
    if (status == TC_OK) status = warn_of_normals(world, loaded.normals, error);
    tc_mesh_free(&loaded.mesh);
    return status;
}

tc_status tc_tissue_create(tc_world *world, const tc_tissue_def *def, tc_tissue *tissue, tc_error *error) {
    static const char *const size_names[] = {[TC_TISSUE_BOX] = "each side of box",
                                             [TC_TISSUE_ELLIPSOID] = "each side of ellipsoid",
                                             [TC_TISSUE_LIVER] = "each side of liver"};
    tc_command command = {.kind = TC_COMMAND_add_tissue, .name = def->name, .add_tissue = {0}};
    tc_add_tissue_command *to = &command.add_tissue;
    tc_makeup makeup;
    if (def->shape > TC_TISSUE_MESH) return TC_REFUSE(error, "there is no such shape of tissue");
    if (def->name) TC_TRY(tc_check_name("name", def->name, error));
    TC_TRY(tc_quantise_makeup(world, def, &makeup, error));
    TC_COPY_MATERIAL(&makeup.material)
    tc_contact_values contact;
    TC_TRY(tc_quantise_contact(&def->contact, &contact, error));
    TC_COPY_CONTACT(&contact)
    TC_TRY(tc_quantise_position("at", def->at, &to->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->rotation, &to->rotation, error));
    TC_TRY(tc_quantise_vec("velocity", def->velocity, -60, 60, TC_VELOCITY_BITS, &to->velocity, error));
    if (def->shape != TC_TISSUE_MESH)
        TC_TRY(tc_quantise_vec(size_names[def->shape], def->size, shortest_side, longest_body, TC_LENGTH_BITS,
                               &to->size, error));
    TC_TRY(tc_world_commit(world, error)); // Voxelising can take a while.
    to->shape = def->shape == TC_TISSUE_BOX ? TC_BODY_BOX : TC_BODY_ELLIPSOID;
    const bool is_primitive = def->shape == TC_TISSUE_BOX || def->shape == TC_TISSUE_ELLIPSOID;
    TC_TRY(is_primitive ? submit_tissue(world, def, &makeup, &command, error)
                        : submit_mesh(world, def, &makeup, command, error));
    tissue->id = world->sim->body_count;
    return TC_OK;
}

tc_status tc_tissue_rebuild(tc_world *world, tc_tissue tissue, int resolution, double voxel, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    tc_command command = {.kind = TC_COMMAND_rebuild, .rebuild = {body->index, body->voxel}};
    if (resolution != 0 || voxel != 0)
        TC_TRY(quantise_voxel(resolution, voxel, body->shape.size, &command.rebuild.voxel, error));
    TC_TRY(tc_world_commit(world, error));
    const tc_status status = tc_world_submit(world, &command, error);
    tc_world_follow_points(world);
    TC_TRY(status);
    return tc_world_deliver_events(world, error);
}

tc_status tc_tissue_wake(tc_world *world, tc_tissue tissue, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    return tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_wake, .wake = {body->index}}, error);
}
