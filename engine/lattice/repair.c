#include "engine/lattice/repair.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A closed surface's normals sum to zero, a hemisphere's to half its area and a flat sheet's to all of it.
enum { PATCH_PERCENT = 35, AREA_SHIFT = 4 };

typedef struct half_edge {
    int32_t far_end, opposite, face; // It is filed under its lower vertex.
    bool is_reversed;
} half_edge;

// Faces joined by edges form patches, as a forest in which each face knows whether it disagrees with its parent.
typedef struct face_link {
    int32_t parent;
    bool disagrees, is_duplicate;
    tc_i128 agreeing_area; // At a root: the area that agrees with it, less the area that does not.
} face_link;

typedef struct edge_index {
    half_edge *edges;
    int32_t *ends; // Of each vertex's edges.
    face_link *faces;
} edge_index;

static int compare_edges(const void *first, const void *second) {
    const half_edge *a = first, *b = second;
    if (a->far_end != b->far_end) return a->far_end - b->far_end;
    return a->opposite != b->opposite ? a->opposite - b->opposite : a->face - b->face;
}

static void file_edges(const tc_mesh *mesh, edge_index *index) {
    int32_t *next = index->ends;
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++)
        next[tc_min(mesh->triangles[i / 3][i % 3], mesh->triangles[i / 3][(i + 1) % 3]) + 1]++;
    for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) next[vertex + 1] += next[vertex];
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const int32_t *face = mesh->triangles[i / 3], from = face[i % 3], to = face[(i + 1) % 3];
        index->edges[next[tc_min(from, to)]++] =
            (half_edge){(int32_t)tc_max(from, to), face[(i + 2) % 3], i / 3, from > to};
    }
    for (int32_t vertex = 0, first = 0; vertex < mesh->vertex_count; first = index->ends[vertex++])
        qsort(index->edges + first, (size_t)(index->ends[vertex] - first), sizeof(half_edge), compare_edges);
    for (int32_t face = 0; face < mesh->triangle_count; face++) index->faces[face].parent = face;
}

// `uses` are the half-edges that lie on one edge.
typedef void edge_visitor(face_link *faces, const half_edge *uses, int32_t count, tc_mesh_health *health);

static void visit_edges(const tc_mesh *mesh, const edge_index *index, edge_visitor *visit, tc_mesh_health *health) {
    for (int32_t vertex = 0, first = 0; vertex < mesh->vertex_count; vertex++)
        for (int32_t end = first; first < index->ends[vertex]; first = end) {
            while (end < index->ends[vertex] && index->edges[end].far_end == index->edges[first].far_end) end++;
            visit(index->faces, index->edges + first, end - first, health);
        }
}

// Leaves `disagrees` relative to the root, which it returns.
static int32_t find_root(face_link *faces, int32_t face) {
    int32_t root = face;
    bool disagrees = false;
    for (; faces[root].parent != root; root = faces[root].parent) disagrees ^= faces[root].disagrees;
    while (face != root) {
        const face_link old = faces[face];
        faces[face].parent = root;
        faces[face].disagrees = disagrees;
        disagrees ^= old.disagrees;
        face = old.parent;
    }
    return root;
}

static bool is_flipped(face_link *faces, int32_t face) {
    const int32_t root = find_root(faces, face);
    return faces[face].disagrees != (faces[root].agreeing_area < 0);
}

static void check_balance(face_link *faces, const half_edge *uses, int32_t count, tc_mesh_health *health) {
    int32_t balance = 0;
    for (int32_t i = 0; i < count; i++)
        if (!faces[uses[i].face].is_duplicate)
            balance += uses[i].is_reversed != is_flipped(faces, uses[i].face) ? 1 : -1;
    if (balance != 0) health->is_closed = false;
}

static void mark_duplicates(face_link *faces, const half_edge *uses, int32_t count, tc_mesh_health *health) {
    for (int32_t i = 1; i < count; i++) {
        if (uses[i].opposite != uses[i - 1].opposite || faces[uses[i].face].is_duplicate) continue;
        faces[uses[i].face].is_duplicate = true;
        health->duplicate_faces++;
    }
}

static void join_faces(face_link *faces, const half_edge *uses, int32_t count, tc_mesh_health *health) {
    const half_edge *pair[2] = {NULL, NULL};
    int32_t live = 0;
    for (int32_t i = 0; i < count; i++)
        if (!faces[uses[i].face].is_duplicate) pair[live++ > 0] = &uses[i];
    health->open_edges += live == 1;
    health->non_manifold_edges += live > 2;
    if (live != 2) return;
    const bool clashes = pair[0]->is_reversed == pair[1]->is_reversed;
    health->clashing_edges += clashes;
    const int32_t first = find_root(faces, pair[0]->face), second = find_root(faces, pair[1]->face);
    if (first == second) return;
    const bool roots_disagree = clashes ^ faces[pair[0]->face].disagrees ^ faces[pair[1]->face].disagrees;
    face_link *later = &faces[tc_max(first, second)];
    later->parent = (int32_t)tc_min(first, second);
    later->disagrees = roots_disagree;
}

static tc_xyz face_normal(const tc_mesh *mesh, int32_t face, int shift) {
    tc_xyz corners[3];
    tc_mesh_corners(mesh, face, corners);
    return tc_triangle_normal(corners, shift);
}

static tc_i128 six_volumes(const tc_mesh *mesh) {
    tc_i128 sum = 0;
    for (int32_t face = 0; face < mesh->triangle_count; face++) {
        tc_xyz corners[3];
        tc_mesh_corners(mesh, face, corners);
        sum += tc_six_volumes(corners);
    }
    return tc_abs128(sum);
}

// Each patch takes the winding of most of its area.
static void rewind_faces(tc_mesh *mesh, const edge_index *index, tc_mesh_health *health) {
    face_link *faces = index->faces;
    visit_edges(mesh, index, mark_duplicates, health);
    visit_edges(mesh, index, join_faces, health);
    tc_i128 area = 0, gap[3] = {0};
    for (int32_t face = 0; face < mesh->triangle_count; face++) {
        if (faces[face].is_duplicate) continue;
        const int64_t own = tc_xyz_length(face_normal(mesh, face, AREA_SHIFT));
        const int32_t root = find_root(faces, face);
        faces[root].agreeing_area += faces[face].disagrees ? -own : own;
        area += own;
    }
    health->is_closed = true;
    visit_edges(mesh, index, check_balance, health);

    int32_t kept = 0;
    for (int32_t face = 0; face < mesh->triangle_count; face++) {
        if (faces[face].is_duplicate) continue;
        const int32_t *old = mesh->triangles[face], flip = is_flipped(faces, face);
        const int32_t rewound[3] = {old[0], old[1 + flip], old[2 - flip]};
        memcpy(mesh->triangles[kept], rewound, sizeof rewound);
        const tc_xyz normal = face_normal(mesh, kept++, AREA_SHIFT);
        for (int axis = 0; axis < 3; axis++) gap[axis] += normal.e[axis];
    }
    mesh->triangle_count = kept;
    const int shift = (int)tc_max(tc_bit_length128((tc_u128)area) - 50, 0);
    const tc_xyz missing =
        tc_xyz_of((int64_t)(gap[0] >> shift), (int64_t)(gap[1] >> shift), (int64_t)(gap[2] >> shift));
    health->is_patch = tc_xyz_length(missing) * 100 >= (int64_t)(area >> shift) * PATCH_PERCENT;
}

tc_status tc_mesh_repair(tc_mesh *mesh, tc_mesh_health *health, tc_error *error) {
    edge_index index = {calloc(3 * (size_t)mesh->triangle_count + 1, sizeof(half_edge)),
                        calloc((size_t)mesh->vertex_count + 1, sizeof(int32_t)),
                        calloc((size_t)mesh->triangle_count + 1, sizeof(face_link))};
    const bool has_memory = index.edges && index.ends && index.faces;
    if (has_memory) {
        *health = (tc_mesh_health){.is_closed = true};
        file_edges(mesh, &index);
        visit_edges(mesh, &index, check_balance, health);
        // Solids that share a wall are closed as they stand. A two-sided surface is closed too, but around nothing.
        if (!health->is_closed || six_volumes(mesh) == 0) rewind_faces(mesh, &index, health);
        health->six_volumes = six_volumes(mesh);
    }
    free(index.edges);
    free(index.ends);
    free(index.faces);
    return has_memory ? TC_OK : TC_NO_MEMORY(error);
}

bool tc_mesh_describe_defects(const tc_mesh_health *health, char *text, size_t size) {
    const struct {
        int32_t count;
        const char *one, *many;
    } defects[] = {{health->open_edges, "open edge", "open edges"},
                   {health->non_manifold_edges, "non-manifold edge", "non-manifold edges"},
                   {health->clashing_edges, "edge with clashing winding", "edges with clashing winding"},
                   {health->duplicate_faces, "duplicate face", "duplicate faces"}};
    text[0] = '\0';
    for (size_t i = 0; i < TC_COUNT_OF(defects); i++) {
        const size_t used = strlen(text);
        if (defects[i].count == 0) continue;
        snprintf(text + used, size - used, "%s%d %s", used ? ", " : "", defects[i].count,
                 defects[i].count == 1 ? defects[i].one : defects[i].many);
    }
    return text[0] != '\0';
}
