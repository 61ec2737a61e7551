// Builds a glTF 2.0 file with one scene and one animation. Its arrays wait in a temporary file, and not in memory.
// Calls that add to it return an index, and leave any failure for tc_gltf_check.
#pragma once

#include <stdio.h>

#include "engine/list.h"

typedef struct tc_gltf tc_gltf;

typedef enum tc_gltf_data {
    TC_GLTF_POSITIONS, // Three floats for each vertex, as have the next.
    TC_GLTF_TRIPLES,
    TC_GLTF_JOINTS,  // Four 16-bit indices.
    TC_GLTF_WEIGHTS, // Four floats.
    TC_GLTF_INDICES, // 32 bits each.
    TC_GLTF_TIMES,   // This and the rest are floats, for skins and animations.
    TC_GLTF_SCALARS,
    TC_GLTF_VECTORS,
    TC_GLTF_ROTATIONS,
    TC_GLTF_MATRICES
} tc_gltf_data;

typedef enum tc_gltf_material { TC_GLTF_WET, TC_GLTF_STEEL, TC_GLTF_MATT, TC_GLTF_MATERIALS } tc_gltf_material;

// How far each vertex and normal is from the mesh's own.
typedef struct tc_gltf_target {
    int32_t positions, normals;
    int64_t step; // For its name.
} tc_gltf_target;

// Each index is an accessor's, or -1 for none.
typedef struct tc_gltf_mesh {
    const char *name;
    int32_t positions, normals, colours, joints, weights;
    int32_t triangles[TC_GLTF_MATERIALS];
    TC_LIST(tc_gltf_target) targets;
} tc_gltf_mesh;

typedef struct tc_gltf_pose {
    float translation[3], rotation[4]; // The rotation is x, y, z, w.
} tc_gltf_pose;

typedef struct tc_gltf_node {
    const char *name;         // In UTF-8, as all names are.
    const tc_gltf_pose *pose; // NULL leaves it where its parent is.
    const int32_t *mesh, *skin, *children;
    int32_t child_count;
    bool is_hidden; // By a scale of zero.
    bool is_root;
} tc_gltf_node;

tc_status tc_gltf_create(tc_gltf **result, tc_error *error);
void tc_gltf_destroy(tc_gltf *gltf);
tc_status tc_gltf_check(const tc_gltf *gltf, tc_error *error);

int32_t tc_gltf_add_accessor(tc_gltf *gltf, tc_gltf_data kind, const void *values, int32_t count);
int32_t tc_gltf_add_mesh(tc_gltf *gltf, const tc_gltf_mesh *mesh);
int32_t tc_gltf_add_node(tc_gltf *gltf, const tc_gltf_node *node);
int32_t tc_gltf_next_node(const tc_gltf *gltf);
// Its joints are nodes in a row.
int32_t tc_gltf_add_skin(tc_gltf *gltf, int32_t first_joint, int32_t joints, int32_t inverse_binds);
// `path` is "translation", "rotation", "weights", or "scale", which alone changes by jumps.
void tc_gltf_animate(tc_gltf *gltf, int32_t node, const char *path, int32_t times, int32_t values);

// As .glb, or else as JSON that holds its own data. A failed write shows in the stream's error flag.
tc_status tc_gltf_write(tc_gltf *gltf, bool is_binary, FILE *stream, tc_error *error);
