#include "engine/lattice/blueprint.h"

#include <string.h>

#include "engine/forms/field.h"
#include "engine/hash.h"

#define FORGED "it is not as it was baked: "

static bool is_field(const tc_blueprint *blueprint) { return blueprint->recipe.resolution != 0; }

static tc_grid grid_of(const tc_blueprint *blueprint) {
    const int64_t *size = blueprint->size.e;
    return (tc_grid){{(int32_t)size[0], (int32_t)size[1], (int32_t)size[2]}, blueprint->values};
}

static int32_t *point_of(const tc_blueprint *blueprint, int64_t point) {
    const tc_grid grid = grid_of(blueprint);
    return blueprint->values + tc_grid_count(&grid) + TC_POINT_WORDS * point;
}

tc_recipe tc_recipe_of(const tc_command *command) {
    tc_recipe recipe = {.physics = TC_PHYSICS_REVISION, .shape = TC_BODY_MESH};
    if (command->kind == TC_COMMAND_add_tissue) {
        recipe.shape = command->add_tissue.shape;
        recipe.size = command->add_tissue.size;
        recipe.voxel = command->add_tissue.voxel;
    } else {
        const bool is_new = command->kind == TC_COMMAND_add_probe;
        recipe.size = is_new ? command->add_probe.size : command->reshape.size;
        recipe.resolution = is_new ? command->add_probe.resolution : command->reshape.resolution;
        recipe.margin = is_new ? command->add_probe.radius : command->reshape.radius;
    }
    const tc_mesh *mesh = command->mesh;
    if (!mesh) return recipe;
    recipe.mesh_hash = (int64_t)tc_hash_mesh(0, mesh);
    recipe.triangle_count = mesh->triangle_count;
    return recipe;
}

// It leaves room for the points.
static tc_status keep_grid(const tc_grid *grid, tc_blueprint *blueprint, tc_error *error) {
    size_t count;
    blueprint->size = tc_xyz_of(grid->size[0], grid->size[1], grid->size[2]);
    TC_TRY(tc_count_blueprint_values(blueprint, &count, error));
    blueprint->values = malloc(count * sizeof *blueprint->values);
    if (!blueprint->values) return TC_NO_MEMORY(error);
    memcpy(blueprint->values, grid->cells, (size_t)tc_grid_count(grid) * sizeof *grid->cells);
    return TC_OK;
}

static tc_status keep_lattice(const tc_lattice *lattice, tc_blueprint *blueprint, tc_error *error) {
    blueprint->point_count = lattice->point_count;
    blueprint->open_edges = lattice->health.open_edges;
    blueprint->non_manifold_edges = lattice->health.non_manifold_edges;
    blueprint->clashing_edges = lattice->health.clashing_edges;
    blueprint->duplicate_faces = lattice->health.duplicate_faces;
    TC_TRY(keep_grid(&lattice->fills, blueprint, error));
    for (int32_t i = 0; i < lattice->point_count; i++) {
        const tc_lattice_point *point = &lattice->points[i];
        const int32_t words[TC_POINT_WORDS] = {point->voxel, point->local[0], point->local[1], point->local[2]};
        memcpy(point_of(blueprint, i), words, sizeof words);
    }
    return TC_OK;
}

// A field moves with its mesh, so the corner does not matter.
static tc_status bake_field(const tc_mesh *mesh, tc_blueprint *blueprint, tc_error *error) {
    const tc_recipe *recipe = &blueprint->recipe;
    tc_tool_form form;
    TC_TRY(tc_mesh_form(mesh, recipe->size, tc_xyz_all(0), recipe->margin, (int32_t)recipe->resolution, &form, error));
    const int32_t *size = form.form.field.size;
    const tc_status status = keep_grid(&(tc_grid){{size[0], size[1], size[2]}, form.distances}, blueprint, error);
    tc_tool_form_free(&form);
    return status;
}

tc_status tc_bake(const tc_command *command, tc_blueprint *blueprint, tc_error *error) {
    *blueprint = (tc_blueprint){.recipe = tc_recipe_of(command)};
    TC_TRY(tc_command_check(command, error));
    if (is_field(blueprint)) return bake_field(command->mesh, blueprint, error);
    tc_lattice lattice;
    tc_status status = tc_lattice_build(&command->add_tissue, command->mesh, TC_MAX_VOXELS, &lattice, error);
    if (status == TC_OK) status = keep_lattice(&lattice, blueprint, error);
    tc_lattice_free(&lattice);
    return status;
}

static bool is_within(int64_t value, int64_t least, int64_t most) { return value >= least && value <= most; }

tc_status tc_count_blueprint_values(const tc_blueprint *blueprint, size_t *count, tc_error *error) {
    int64_t cells = 1, sites = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t side = blueprint->size.e[axis];
        if (!is_within(side, 1, is_field(blueprint) ? TC_MAX_FIELD_SITES : TC_MAX_RESOLUTION))
            return TC_REFUSE(error, FORGED "the size of its grid is out of range");
        cells *= side;
        sites *= side + 1;
    }
    if (!is_field(blueprint) && cells > TC_MAX_LATTICE_CELLS)
        return TC_REFUSE(error, FORGED "the size of its grid is out of range");
    if (!is_within(blueprint->point_count, 0, is_field(blueprint) ? 0 : sites))
        return TC_REFUSE(error, FORGED "its count of surface points is out of range");
    *count = (size_t)(cells + TC_POINT_WORDS * blueprint->point_count);
    return TC_OK;
}

// Each point belongs to a corner of its voxel, and they come in the order of those nodes, one at most for each.
static bool are_points_sound(const tc_blueprint *blueprint) {
    const tc_grid fills = grid_of(blueprint), sites = {{fills.size[0] + 1, fills.size[1] + 1, fills.size[2] + 1}, NULL};
    int32_t last_site = -1;
    for (int64_t i = 0; i < blueprint->point_count; i++) {
        const int32_t *point = point_of(blueprint, i);
        if (!is_within(point[0], 0, tc_grid_count(&fills) - 1) || fills.cells[point[0]] == 0) return false;
        for (int axis = 0; axis < 3; axis++)
            if (!is_within(point[1 + axis], 0, TC_ONE(TC_LOCAL_BITS))) return false;
        int32_t site = -1;
        for (int corner = 0; corner < 8 && site <= last_site; corner++)
            site = tc_grid_index(&sites, tc_add_corner(tc_grid_place(&fills, point[0]), corner));
        if (site <= last_site) return false;
        last_site = site;
    }
    return true;
}

tc_status tc_check_blueprint(const tc_blueprint *blueprint, tc_error *error) {
    const tc_grid grid = grid_of(blueprint);
    const int64_t most =
        TC_VOXEL_SIDE * (int64_t)(is_field(blueprint) ? grid.size[0] + grid.size[1] + grid.size[2] : 1);
    bool is_empty = true;
    for (int32_t i = 0; i < tc_grid_count(&grid); i++) {
        if (!is_within(grid.cells[i], is_field(blueprint) ? -most : 0, most))
            return TC_REFUSE(error, FORGED "the value of cell %d is out of range", i);
        is_empty = is_empty && grid.cells[i] == 0;
    }
    if (is_empty) return TC_REFUSE(error, FORGED "its grid is empty");
    const int64_t defects[] = {blueprint->open_edges, blueprint->non_manifold_edges, blueprint->clashing_edges,
                               blueprint->duplicate_faces};
    for (size_t i = 0; i < TC_COUNT_OF(defects); i++)
        if (!is_within(defects[i], 0, 3 * (int64_t)TC_MAX_TRIANGLES))
            return TC_REFUSE(error, FORGED "its count of the mesh's defects is out of range");
    return are_points_sound(blueprint) ? TC_OK : TC_REFUSE(error, FORGED "a surface point is out of place");
}

static tc_status copy_grid(const tc_blueprint *blueprint, const int32_t size[3], tc_grid *grid, tc_error *error) {
    const tc_grid baked = grid_of(blueprint);
    if (memcmp(baked.size, size, sizeof baked.size) != 0)
        return TC_REFUSE(error, "its blueprint is not as it was baked: the grid is %d x %d x %d, not %d x %d x %d",
                         baked.size[0], baked.size[1], baked.size[2], size[0], size[1], size[2]);
    TC_TRY(tc_grid_allocate(grid, size, error));
    memcpy(grid->cells, baked.cells, (size_t)tc_grid_count(grid) * sizeof *grid->cells);
    return TC_OK;
}

tc_status tc_lattice_from_blueprint(const tc_add_tissue_command *tissue, const tc_blueprint *blueprint,
                                    int32_t voxel_budget, tc_lattice *lattice, tc_error *error) {
    *lattice = (tc_lattice){.point_count = (int32_t)blueprint->point_count,
                            .health = {.open_edges = (int32_t)blueprint->open_edges,
                                       .non_manifold_edges = (int32_t)blueprint->non_manifold_edges,
                                       .clashing_edges = (int32_t)blueprint->clashing_edges,
                                       .duplicate_faces = (int32_t)blueprint->duplicate_faces}};
    int32_t size[3];
    TC_TRY(tc_lattice_choose_size(tissue, size, &(tc_xyz){0}, error));
    TC_TRY(copy_grid(blueprint, size, &lattice->fills, error));
    lattice->points = calloc((size_t)lattice->point_count + 1, sizeof *lattice->points);
    if (!lattice->points) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < lattice->point_count; i++) {
        const int32_t *point = point_of(blueprint, i);
        lattice->points[i] = (tc_lattice_point){point[0], {(uint16_t)point[1], (uint16_t)point[2], (uint16_t)point[3]}};
    }
    return tc_lattice_connect(lattice, voxel_budget, error);
}

tc_status tc_form_from_blueprint(const tc_reshape_command *shape, const tc_mesh *mesh, const tc_blueprint *blueprint,
                                 tc_tool_form *form, tc_error *error) {
    TC_TRY(tc_plan_mesh_form(mesh, shape->size, shape->corner, shape->radius, (int32_t)shape->resolution, form, error));
    tc_grid sites;
    TC_TRY(copy_grid(blueprint, form->form.field.size, &sites, error));
    form->distances = sites.cells;
    form->distance_count = tc_grid_count(&sites);
    return TC_OK;
}
