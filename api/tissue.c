// Making tissue, and making it again.
#include <math.h>
#include <string.h>

#include "api/materials.h"
#include "formats/mesh_facts.h"

enum { LIVER_DIVISIONS = 40 };

static const double longest_body = 2, shortest_side = 1e-6;

tc_tissue_def tc_default_tissue_def(void) {
    return (tc_tissue_def){.rotation = {.w = 1},
                           .resolution = 32,
                           .colour = -1,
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

static tc_status find_unit(const char *units, double longest, double *to_metres, tc_error *error) {
    static const struct {
        const char *name;
        double metres;
    } known[] = {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"um", 1e-6}, {"in", 0.0254}};
    const char *likely = tc_likely_units(longest);
    if (!units || units[0] == '\0')
        return TC_REFUSE(error,
                         "a mesh needs its units: \"m\", \"cm\", \"mm\", \"um\" or \"in\". This one is %.4g long, so "
                         "perhaps units = \"%s\"",
                         longest, likely);
    size_t i = 0;
    while (i < TC_COUNT_OF(known) && strcmp(known[i].name, units) != 0) i++;
    if (i == TC_COUNT_OF(known))
        return TC_REFUSE(error, "units must be \"m\", \"cm\", \"mm\", \"um\" or \"in\", not \"%.20s\"", units);
    *to_metres = known[i].metres;
    const double metres = longest * *to_metres;
    if (metres > longest_body || metres < 3e-4)
        return TC_REFUSE(error, "in %s the mesh is %.4g m long, and must be from 0.3 mm to %g m: try units = \"%s\"",
                         units, metres, longest_body, likely);
    return TC_OK;
}

static tc_status quantise_surface(const tc_triangles *triangles, const char *units, tc_mesh *mesh, tc_xyz *size,
                                  tc_error *error) {
    double lower[3], extent[3], to_metres;
    TC_TRY(tc_triangles_bounds(triangles, lower, extent, error));
    TC_TRY(find_unit(units, fmax(extent[0], fmax(extent[1], extent[2])), &to_metres, error));
    TC_TRY(tc_triangles_quantise(triangles, lower, to_metres, mesh, error));
    *size = tc_xyz_of(1, 1, 1);
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            size->e[axis] = tc_max(size->e[axis], mesh->vertices[i][axis] * TC_ONE(TC_LENGTH_BITS - TC_MESH_BITS));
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
    TC_TRY(quantise_voxel(def->resolution, def->voxel, command->add_tissue.size, &command->add_tissue.voxel, error));
    TC_TRY(tc_check_makeup(world, makeup, command, error));
    TC_TRY(tc_world_submit(world, command, error));
    for (int32_t i = 0; i < makeup->count; i++) TC_TRY(tc_world_submit(world, &makeup->commands[i], error));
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

static tc_status submit_mesh(tc_world *world, const tc_tissue_def *def, const tc_makeup *makeup, tc_command command,
                             tc_error *error) {
    tc_triangles owned = {0};
    const tc_surface *surface = &def->surface;
    // The borrowed arrays are only read.
    const tc_triangles borrowed = {(double(*)[3])surface->vertices, (int32_t(*)[3])surface->triangles,
                                   surface->vertex_count, surface->triangle_count, TC_NORMALS_SOUND};
    const bool is_liver = def->shape == TC_TISSUE_LIVER, is_file = !is_liver && def->mesh;
    if (is_liver)
        TC_TRY(tc_generate_liver((double[]){def->size.x, def->size.y, def->size.z}, LIVER_DIVISIONS, &owned, error));
    if (is_file) TC_TRY(tc_read_mesh_file(def->mesh, &owned, error));
    tc_mesh mesh = {0};
    command.add_tissue.shape = TC_BODY_MESH;
    command.mesh = &mesh;
    tc_status status = quantise_surface(is_liver || is_file ? &owned : &borrowed, is_liver ? "m" : def->units, &mesh,
                                        &command.add_tissue.size, error);
    const tc_normals normals = owned.normals;
    tc_triangles_free(&owned);
    if (status == TC_OK) status = submit_tissue(world, def, makeup, &command, error);
    if (status == TC_OK) status = warn_of_normals(world, normals, error);
    tc_mesh_free(&mesh);
    if (status == TC_BAD_INPUT && is_file) tc_locate(error, def->mesh);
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
