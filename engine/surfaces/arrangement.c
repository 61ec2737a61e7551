// Where a wall meets a triangle of the shell, an edge of one of them pierces the other twice. Each such piercing is
// one new vertex, shared by every face that has that edge, and the seam between the two goes to both faces in opposite
// directions. A face's new rim is its seams and the parts of its edges that are in tissue. The tests are exact, so
// those always join up, and the result is closed by construction, however the vertices are rounded.
#include "engine/surfaces/arrangement.h"

#include "engine/lattice/piercing.h"
#include "engine/surfaces/polygons.h"

// On an edge, going from its lower-numbered end. Faces are numbered through the shell's and then the walls.
typedef struct piercing {
    int32_t face, vertex;
    int32_t change;         // 1 going into tissue and -1 coming out.
    int32_t next;           // Along the edge, or -1.
    int64_t part[4], whole; // How far along: (part[0] + part[1] ε + part[2] ε² + part[3] ε³) / whole.
} piercing;

typedef struct seam {
    int32_t face;
    tc_arc arc;
} seam;

typedef struct arrangement {
    const tc_shell *shell;
    const tc_walls *walls;
    tc_body_surface *surface;
    tc_map first_piercing; // Of each edge that has any.
    TC_LIST(piercing) piercings;
    TC_LIST(seam) seams;
    tc_arcs rim;
} arrangement;

static bool is_wall(const arrangement *self, int32_t face) { return face >= self->shell->mesh.triangle_count; }

static const int32_t *vertices_of(const arrangement *self, int32_t face) {
    const tc_mesh *mesh = &self->shell->mesh;
    return is_wall(self, face) ? self->walls->items[face - mesh->triangle_count].vertex : mesh->triangles[face];
}

static void find_corners(const arrangement *self, int32_t face, tc_xyz corners[3]) {
    for (int i = 0; i < 3; i++) corners[i] = tc_vertex_place(self->surface, vertices_of(self, face)[i]);
}

// Of the two walls of one cut, which are in the same place, the way out of tissue comes first.
static bool is_before(const piercing *a, const piercing *b) {
    for (int i = 0; i < 4; i++) {
        const tc_i128 first = (tc_i128)a->part[i] * b->whole, second = (tc_i128)b->part[i] * a->whole;
        if (first != second) return first < second;
    }
    return a->change < b->change;
}

// The vertex where the edge pierces the face, which it must do.
static tc_status find_piercing(arrangement *self, int32_t a, int32_t b, int32_t face, int32_t copy, int32_t *vertex,
                               tc_error *error) {
    int32_t first = tc_map_find(&self->first_piercing, tc_side_key(a, b));
    TC_ASSERT(first < self->piercings.count);
    for (int32_t i = first; i >= 0; i = self->piercings.items[i].next) {
        *vertex = self->piercings.items[i].vertex;
        if (self->piercings.items[i].face == face) return TC_OK;
    }
    const tc_xyz from = tc_vertex_place(self->surface, (int32_t)tc_min(a, b));
    const tc_xyz way = tc_xyz_sub(tc_vertex_place(self->surface, (int32_t)tc_max(a, b)), from);
    tc_xyz corners[3];
    find_corners(self, face, corners);
    const tc_xyz normal = tc_small_normal(corners);
    const int change = tc_small_dot(normal, way) < 0 ? 1 : -1,
              moved = is_wall(self, face) ? TC_POINTS_MOVED : TC_TRIANGLE_MOVED;
    *vertex = self->surface->vertices.count;
    piercing added = {face,
                      *vertex,
                      change,
                      -1,
                      {change * tc_small_dot(normal, tc_xyz_sub(from, corners[0]))},
                      tc_abs(tc_small_dot(normal, way))};
    TC_ASSERT(added.whole > 0);
    for (int axis = 0; axis < 3; axis++) added.part[1 + axis] = -change * moved * normal.e[axis];
    TC_APPEND(self->surface->vertices, error,
              tc_vertex_at(tc_xyz_add(from, tc_xyz_ratio(way, added.part[0], added.whole)), copy));
    TC_TRY(TC_RESERVE(self->piercings, 1, error));
    int32_t *link = &first;
    while (*link >= 0 && !is_before(&added, &self->piercings.items[*link])) link = &self->piercings.items[*link].next;
    added.next = *link;
    *link = self->piercings.count;
    self->piercings.items[self->piercings.count++] = added;
    return tc_map_set(&self->first_piercing, tc_side_key(a, b), first, error);
}

static tc_status intersect(arrangement *self, int32_t triangle, int32_t wall, int32_t copy, tc_error *error) {
    const int32_t faces[2] = {triangle, wall};
    tc_xyz corners[2][3];
    for (int i = 0; i < 2; i++) find_corners(self, faces[i], corners[i]);
    int32_t ends[2] = {-1, -1}; // As the seam runs round the shell's triangle.
    for (int i = 0; i < 6; i++) {
        const int own = i / 3, from = i % 3, to = (i + 1) % 3;
        const int change =
            tc_pierce(corners[own][from], corners[own][to], corners[!own], own ? TC_TRIANGLE_MOVED : TC_POINTS_MOVED);
        const int32_t *vertices = vertices_of(self, faces[own]);
        if (change != 0)
            TC_TRY(find_piercing(self, vertices[from], vertices[to], faces[!own], copy, &ends[(change > 0) != own],
                                 error));
    }
    TC_ASSERT((ends[0] < 0) == (ends[1] < 0));
    if (ends[0] < 0) return TC_OK;
    TC_APPEND(self->seams, error, (seam){triangle, {ends[0], ends[1]}});
    TC_APPEND(self->seams, error, (seam){wall, {ends[1], ends[0]}});
    return TC_OK;
}

// How many times over the face is there at one of its vertices.
static int32_t layers_at(const arrangement *self, int32_t face, int32_t vertex) {
    return is_wall(self, face) ? tc_shell_winding(self->shell, tc_vertex_place(self->surface, vertex)) : 1;
}

static tc_status trace_edge(arrangement *self, int32_t face, int32_t from, int32_t to, tc_error *error) {
    int32_t vertex = (int32_t)tc_min(from, to), layers = layers_at(self, face, vertex);
    for (int32_t i = tc_map_find(&self->first_piercing, tc_side_key(from, to));; i = self->piercings.items[i].next) {
        const int32_t next = i >= 0 ? self->piercings.items[i].vertex : (int32_t)tc_max(from, to);
        for (int64_t layer = 0; layer < tc_abs(layers); layer++)
            TC_APPEND(self->rim, error, (from < to) == (layers > 0) ? (tc_arc){vertex, next} : (tc_arc){next, vertex});
        if (i < 0) return TC_OK;
        layers += self->piercings.items[i].change;
        vertex = next;
    }
}

// `rim` has the face's seams.
static tc_status add_face(arrangement *self, int32_t face, tc_error *error) {
    const int32_t *vertices = vertices_of(self, face);
    const int32_t layers = layers_at(self, face, vertices[0]), flip = layers < 0;
    if (self->rim.count == 0) {
        for (int64_t layer = 0; layer < tc_abs(layers); layer++)
            TC_APPEND(self->surface->faces, error,
                      (tc_surface_face){{vertices[0], vertices[1 + flip], vertices[2 - flip]}, is_wall(self, face)});
        return TC_OK;
    }
    for (int i = 0; i < 3; i++) TC_TRY(trace_edge(self, face, vertices[i], vertices[(i + 1) % 3], error));
    return tc_fill_loops(self->surface, &self->rim, is_wall(self, face), error);
}

static int by_face(const void *first, const void *second) {
    return ((const seam *)first)->face - ((const seam *)second)->face;
}

static tc_status arrange(arrangement *self, tc_error *error) {
    const int32_t first_wall = self->shell->mesh.triangle_count;
    for (int32_t index = 0; index < self->walls->count; index++) {
        const tc_wall *wall = &self->walls->items[index];
        const int32_t *triangles;
        const int32_t count =
            tc_shell_triangles(self->shell, tc_xyz_of(wall->cell[0], wall->cell[1], wall->cell[2]), &triangles);
        for (int32_t i = 0; i < count; i++)
            TC_TRY(intersect(self, triangles[i], first_wall + index, wall->copy, error));
    }
    TC_SORT(self->seams, by_face);
    for (int32_t face = 0, next = 0; face < first_wall + self->walls->count; face++) {
        for (; next < self->seams.count && self->seams.items[next].face == face; next++)
            TC_APPEND(self->rim, error, self->seams.items[next].arc);
        TC_TRY(add_face(self, face, error));
    }
    return TC_OK;
}

tc_status tc_arrange(const tc_shell *shell, const tc_walls *walls, tc_body_surface *surface, tc_error *error) {
    arrangement self = {.shell = shell, .walls = walls, .surface = surface};
    const tc_status status = arrange(&self, error);
    tc_map_free(&self.first_piercing);
    free(self.piercings.items);
    free(self.seams.items);
    free(self.rim.items);
    return status;
}
