// From a user's mesh, in a file or in memory, to one that a command can hold.
#pragma once

#include "api/quantise.h"
#include "formats/triangles.h"

typedef struct tc_loaded_mesh {
    tc_mesh mesh;
    tc_xyz size;   // Of its bounding box,
    tc_vec corner; // and where that starts, in metres.
    tc_normals normals;
} tc_loaded_mesh;

// Passes on `status`. If the input was bad and there is a path, it puts that in front of the message.
tc_status tc_blame_file(tc_status status, const char *path, tc_error *error);
// Free the mesh even after a failure.
tc_status tc_quantise_triangles(const tc_triangles *triangles, const char *units, tc_loaded_mesh *result,
                                tc_error *error);
// `surface` is used if `path` is NULL. Messages start with the path.
tc_status tc_load_mesh(const char *path, const tc_surface *surface, const char *units, tc_loaded_mesh *result,
                       tc_error *error);
