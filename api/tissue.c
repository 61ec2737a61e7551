// Making tissue and changing its material.
#include <math.h>
#include <string.h>

#include "api/world.h"
#include "formats/mesh_facts.h"

enum { LIVER_DIVISIONS = 40 };

static const double longest_body = 2, shortest_side = 1e-6;

tc_tissue_def tc_default_tissue_def(void) {
    return (tc_tissue_def){.rotation = {.w = 1},
                           .resolution = 32,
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

static tc_status quantise_material(const tc_material *material, tc_material_values *values, tc_error *error) {
    if (material->poisson > 0.499)
        return TC_REFUSE(error,
                         "poisson must be from 0 to 0.499, not %g: at 0.5 tissue is incompressible and needs endless "
                         "substeps, so try 0.45 to 0.49",
                         material->poisson);
    TC_TRY(tc_quantise("young", material->young, 1, 1e9, TC_PARAMETER_BITS, &values->young, error));
    TC_TRY(tc_quantise("poisson", material->poisson, 0, 0.499, TC_UNIT_BITS, &values->poisson, error));
    TC_TRY(tc_quantise("density", material->density, 1, 1e5, TC_PARAMETER_BITS, &values->density, error));
    TC_TRY(tc_quantise("stiffening", material->stiffening, 0, 50, TC_PARAMETER_BITS, &values->stiffening, error));
    TC_TRY(tc_quantise("damping", material->damping, 0, 1000, TC_PARAMETER_BITS, &values->damping, error));
    TC_TRY(tc_quantise("mass_scale", material->mass_scale, 1, 1e6, TC_PARAMETER_BITS, &values->mass_scale, error));
    values->may_sleep = material->sleep;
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

static tc_status quantise_voxel(const tc_tissue_def *def, tc_add_tissue_command *tissue, tc_error *error) {
    if (def->voxel != 0) return tc_quantise("voxel", def->voxel, 1e-5, 0.5, TC_LENGTH_BITS, &tissue->voxel, error);
    if (def->resolution < 1 || def->resolution > TC_MAX_RESOLUTION)
        return TC_REFUSE(error, "resolution must be from 1 to the limit of %d, not %d", TC_MAX_RESOLUTION,
                         def->resolution);
    tissue->voxel = tc_mul_div(tc_xyz_peak(tissue->size), 1, def->resolution);
    if (tissue->voxel >= TC_MIN_VOXEL && tissue->voxel <= TC_MAX_VOXEL) return TC_OK;
    return TC_REFUSE(error, "resolution %d gives voxels of %.3g m, and they must be from 1e-05 to 0.5", def->resolution,
                     tc_real(tissue->voxel, TC_LENGTH_BITS));
}

static tc_status submit_tissue(tc_world *world, const tc_tissue_def *def, tc_command *command, tc_error *error) {
    TC_TRY(quantise_voxel(def, &command->add_tissue, error));
    return tc_world_submit(world, command, error);
}

static tc_status submit_mesh(tc_world *world, const tc_tissue_def *def, tc_command command, tc_error *error) {
    tc_triangles owned = {0};
    const tc_surface *surface = &def->surface;
    // The borrowed arrays are only read.
    const tc_triangles borrowed = {(double(*)[3])surface->vertices, (int32_t(*)[3])surface->triangles,
                                   surface->vertex_count, surface->triangle_count};
    const bool is_liver = def->shape == TC_TISSUE_LIVER, is_file = !is_liver && def->mesh;
    if (is_liver)
        TC_TRY(tc_generate_liver((double[]){def->size.x, def->size.y, def->size.z}, LIVER_DIVISIONS, &owned, error));
    if (is_file) TC_TRY(tc_read_mesh_file(def->mesh, &owned, error));
    tc_mesh mesh = {0};
    command.add_tissue.shape = TC_BODY_MESH;
    command.mesh = &mesh;
    tc_status status = quantise_surface(is_liver || is_file ? &owned : &borrowed, is_liver ? "m" : def->units, &mesh,
                                        &command.add_tissue.size, error);
    tc_triangles_free(&owned);
    if (status == TC_OK) status = submit_tissue(world, def, &command, error);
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
    tc_material_values material;
    if (def->shape > TC_TISSUE_MESH) return TC_REFUSE(error, "there is no such shape of tissue");
    if (def->name) TC_TRY(tc_check_name("name", def->name, error));
    TC_TRY(quantise_material(&def->material, &material, error));
    TC_COPY_MATERIAL(&material)
    TC_TRY(tc_quantise_position("at", def->at, &to->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->rotation, &to->rotation, error));
    TC_TRY(tc_quantise_vec("velocity", def->velocity, -60, 60, TC_VELOCITY_BITS, &to->velocity, error));
    if (def->shape != TC_TISSUE_MESH)
        TC_TRY(tc_quantise_vec(size_names[def->shape], def->size, shortest_side, longest_body, TC_LENGTH_BITS,
                               &to->size, error));
    TC_TRY(tc_world_commit(world, error)); // Voxelising can take a while.
    to->shape = def->shape == TC_TISSUE_BOX ? TC_BODY_BOX : TC_BODY_ELLIPSOID;
    const bool is_primitive = def->shape == TC_TISSUE_BOX || def->shape == TC_TISSUE_ELLIPSOID;
    TC_TRY(is_primitive ? submit_tissue(world, def, &command, error) : submit_mesh(world, def, command, error));
    tissue->id = world->sim->body_count;
    return TC_OK;
}

tc_status tc_tissue_get_material(const tc_world *world, tc_tissue tissue, tc_material *material, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_material_values *values = &body->material;
    *material = (tc_material){.young = tc_real(values->young, TC_PARAMETER_BITS),
                              .poisson = fmin(tc_real(values->poisson, TC_UNIT_BITS), 0.499),
                              .density = tc_real(values->density, TC_PARAMETER_BITS),
                              .stiffening = tc_real(values->stiffening, TC_PARAMETER_BITS),
                              .damping = tc_real(values->damping, TC_PARAMETER_BITS),
                              .mass_scale = tc_real(values->mass_scale, TC_PARAMETER_BITS),
                              .sleep = values->may_sleep != 0};
    return TC_OK;
}

tc_status tc_tissue_set_material(tc_world *world, tc_tissue tissue, const tc_material *material, tc_error *error) {
    const tc_body *body;
    tc_material_values values;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    TC_TRY(quantise_material(material, &values, error));
    tc_command command = {.kind = TC_COMMAND_set_material, .set_material = {.body = body->index}};
    tc_set_material_command *to = &command.set_material;
    TC_COPY_MATERIAL(&values)
    return tc_world_submit(world, &command, error);
}

tc_status tc_tissue_wake(tc_world *world, tc_tissue tissue, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    return tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_wake, .wake = {body->index}}, error);
}
