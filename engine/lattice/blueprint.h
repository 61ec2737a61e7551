// What a shape comes to once it has been voxelised or sampled, kept so that the work need not be done again.
// A command has the same effect with its blueprint as without.
#pragma once

#include "engine/lattice/lattice.h"

enum { TC_POINT_WORDS = 4 }; // A surface point's voxel, and its place in that.

// All that the result depends on. A body has a `voxel`, and a distance field a `resolution` and a `margin`.
typedef struct tc_recipe {
    int64_t physics, shape;
    tc_xyz size;
    int64_t voxel, resolution, margin;
    int64_t triangle_count, mesh_hash;
} tc_recipe;

typedef struct tc_blueprint {
    tc_recipe recipe;
    tc_xyz size; // Of its grid.
    int64_t point_count;
    int64_t open_edges, non_manifold_edges, clashing_edges, duplicate_faces; // Of a body's mesh.
    int32_t *values; // The fills or the distances, x fastest, and then the points.
} tc_blueprint;

// The command adds a tissue, or gives a probe a mesh.
tc_recipe tc_recipe_of(const tc_command *command);
// Free the values even after a failure.
tc_status tc_bake(const tc_command *command, tc_blueprint *blueprint, tc_error *error);

// Refuses counts that no blueprint can have.
tc_status tc_count_blueprint_values(const tc_blueprint *blueprint, size_t *count, tc_error *error);
// Refuses values that the engine is not safe with. One from a file must pass this before it is put in a command.
tc_status tc_check_blueprint(const tc_blueprint *blueprint, tc_error *error);

// These stand in for tc_lattice_build and tc_mesh_form. Free the result even after a failure.
tc_status tc_lattice_from_blueprint(const tc_add_tissue_command *tissue, const tc_blueprint *blueprint,
                                    int32_t voxel_budget, tc_lattice *lattice, tc_error *error);
tc_status tc_form_from_blueprint(const tc_reshape_command *shape, const tc_mesh *mesh, const tc_blueprint *blueprint,
                                 tc_tool_form *form, tc_error *error);
