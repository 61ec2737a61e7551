// Making probes, and changing their shapes.
#include <math.h>

#include "api/blueprints.h"
#include "api/colliders.h"
#include "api/meshes.h"

enum { LEAST_RESOLUTION = 64, CELL_BUDGET = 68 * 68 * 68 };

// A long thin mesh gets finer cells, for no more of them.
static int64_t choose_resolution(tc_xyz size, int64_t margin) {
    const double longest = (double)(tc_xyz_peak(size) + 2 * margin);
    int resolution = TC_MAX_FIELD_RESOLUTION;
    for (; resolution > LEAST_RESOLUTION; resolution -= 8) {
        double cells = 1;
        for (int axis = 0; axis < 3; axis++) cells *= (double)(size.e[axis] + 2 * margin) / longest * resolution + 4;
        if (cells <= CELL_BUDGET) break;
    }
    return resolution;
}

// Free the mesh even after a failure.
static tc_status quantise_form(const tc_shape *shape, tc_reshape_command *form, tc_loaded_mesh *loaded,
                               tc_error *error) {
    tc_solid solid;
    TC_TRY(tc_quantise_solid(shape, &solid, &form->taper, error));
    form->solid = solid.kind;
    form->half_size = solid.half_size;
    form->radius = solid.radius;
    if (shape->kind != TC_MESH) return shape->blueprint ? TC_REFUSE(error, "blueprint is only for a mesh") : TC_OK;
    if (shape->resolution != 0)
        TC_TRY(tc_quantise("resolution", shape->resolution, TC_MIN_FIELD_RESOLUTION, TC_MAX_FIELD_RESOLUTION, 0,
                           &form->resolution, error));
    TC_TRY(tc_load_mesh(shape->mesh, &shape->surface, shape->units, loaded, error));
    if (shape->resolution == 0) form->resolution = choose_resolution(loaded->size, solid.radius);
    form->size = loaded->size;
    form->corner = tc_xyz_scale(loaded->size, -1, 1);
    return shape->keep_origin ? tc_quantise_position("the mesh's corner", loaded->corner, &form->corner, error) : TC_OK;
}

static tc_status submit_shape(tc_world *world, tc_command command, const tc_shape *shape, tc_error *error) {
    tc_reshape_command form = {0};
    tc_loaded_mesh loaded = {0};
    tc_status status = shape->kind == TC_MESH ? tc_world_commit(world, error) : TC_OK; // A field can take a while.
    if (status == TC_OK) status = quantise_form(shape, &form, &loaded, error);
    if (status == TC_OK) {
        if (command.kind == TC_COMMAND_add_probe) {
            tc_add_probe_command *to = &command.add_probe;
            TC_COPY_FORM(&form)
        } else {
            tc_reshape_command *to = &command.reshape;
            TC_COPY_FORM(&form)
        }
        command.mesh = shape->kind == TC_MESH ? &loaded.mesh : NULL;
        status = tc_world_submit_shape(world, command, command.mesh ? shape->mesh : NULL, shape->blueprint, error);
    }
    tc_mesh_free(&loaded.mesh);
    return status;
}

tc_status tc_probe_create(tc_world *world, const tc_probe_def *def, tc_tool *probe, tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_add_probe, .name = def->name, .add_probe = {0}};
    tc_add_probe_command *to = &command.add_probe;
    tc_collider_values values;
    if (def->name) TC_TRY(tc_check_name("name", def->name, error));
    TC_TRY(tc_quantise_position("at", def->shape.at, &to->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->shape.rotation, &to->rotation, error));
    TC_TRY(tc_quantise_collider(def->friction, &def->collider, false, &values, error));
    TC_COPY_COLLIDER(&values)
    TC_TRY(submit_shape(world, command, &def->shape, error));
    probe->id = world->sim->tool_count;
    return TC_OK;
}

tc_status tc_probe_reshape(tc_world *world, tc_tool probe, const tc_shape *shape, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, probe, error));
    return submit_shape(world, (tc_command){.kind = TC_COMMAND_reshape, .reshape = {.tool = probe.id - 1}}, shape,
                        error);
}

static int64_t times(int64_t value, double factor) { return llround((double)value * factor); }

static tc_status scale_mesh(const tc_collider *collider, double factor, tc_reshape_command *form, tc_mesh *mesh,
                            tc_error *error) {
    TC_TRY(tc_mesh_copy(&collider->form.mesh, mesh, error));
    form->resolution = collider->resolution;
    for (int axis = 0; axis < 3; axis++) {
        form->corner.e[axis] = times(collider->form.corner.e[axis], factor);
        for (int32_t i = 0; i < mesh->vertex_count; i++) {
            mesh->vertices[i][axis] = (int32_t)times(mesh->vertices[i][axis], factor);
            form->size.e[axis] =
                tc_max(form->size.e[axis], mesh->vertices[i][axis] * TC_ONE(TC_LENGTH_BITS - TC_MESH_BITS) + 1);
        }
    }
    return TC_OK;
}

tc_status tc_probe_scale(tc_world *world, tc_tool probe, double factor, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, probe, error));
    const tc_collider *collider = &world->sim->tools[probe.id - 1].collider;
    const tc_form *old = &collider->form.form;
    TC_TRY(tc_check_number("scale", factor, 1e-3, 1e3, error));
    if (world->sim->tools[probe.id - 1].kind == TC_TOOL_PROBE && old->solid.kind != TC_SOLID_PLANE)
        TC_TRY(tc_check_number("its length after scaling",
                               tc_real(tc_xyz_peak(tc_xyz_sub(old->upper, old->lower)), TC_LENGTH_BITS) * factor, 1e-5,
                               2, error));
    tc_command command = {.kind = TC_COMMAND_reshape,
                          .reshape = {.tool = probe.id - 1,
                                      .solid = old->solid.kind,
                                      .radius = times(old->solid.radius, factor),
                                      .taper = times(old->taper, factor)}};
    for (int axis = 0; axis < 3; axis++)
        command.reshape.half_size.e[axis] = times(old->solid.half_size.e[axis], factor);
    tc_mesh mesh = {0};
    if (collider->resolution > 0) {
        TC_TRY(scale_mesh(collider, factor, &command.reshape, &mesh, error));
        command.mesh = &mesh;
    }
    const tc_status status = tc_world_submit(world, &command, error);
    tc_mesh_free(&mesh);
    return status;
}
