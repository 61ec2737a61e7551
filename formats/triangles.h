// A surface as a file gives it: floating point, in the file's own unit.
#pragma once

#include <stddef.h>

#include "engine/lattice/mesh.h"

// What a file said of its normals. They are never used, but a user should know that they are at fault.
typedef enum tc_normals { TC_NORMALS_SOUND, TC_NORMALS_MISSING, TC_NORMALS_WRONG } tc_normals;

typedef struct tc_triangles {
    double (*vertices)[3];
    int32_t (*faces)[3];
    int32_t vertex_count, face_count;
    tc_normals normals;
} tc_triangles;

tc_status tc_triangles_allocate(tc_triangles *triangles, size_t vertex_count, size_t face_count, tc_error *error);
void tc_triangles_free(tc_triangles *triangles);

// The box around the vertices that faces use. Refuses a wrong index, a number that is not finite, or no faces at all.
tc_status tc_triangles_bounds(const tc_triangles *triangles, double lower[3], double size[3], tc_error *error);
// Welded, in TC_MESH_BITS from `lower`. `to_metres` must bring the size within 2 m.
tc_status tc_triangles_quantise(const tc_triangles *triangles, const double lower[3], double to_metres, tc_mesh *mesh,
                                tc_error *error);

// Reads STL, OBJ, PLY, FBX or glTF, by the path's extension. Messages start with the path.
tc_status tc_read_mesh_file(const char *path, tc_triangles *triangles, tc_error *error);
bool tc_is_mesh_path(const char *path);

// A made-up liver that fills `size`, of 12 × `divisions`² triangles: a thick right lobe toward -x that tapers to a
// thin left one, with a groove between them. It is the same on every machine.
tc_status tc_generate_liver(const double size[3], int32_t divisions, tc_triangles *triangles, tc_error *error);
