#include "render/figures/skin.h"

#include "engine/materials/regions.h"
#include "engine/tissue/places.h"

enum { MOST_SIDES = 8, SMOOTHING_ROUNDS = 3 };

static const float crease_cosine = 0.62F; // 52 degrees
static const float least_height = 32;     // In lattice coordinates. Rounding tilts a triangle that is any thinner.

typedef struct facet {
    tc_float3 normal;
    float area;
    bool is_sliver;
} facet;

typedef struct splitting {
    tc_body_surface whole;
    facet *facets;
    int32_t *first_corner; // For each vertex, in `corners`, and one more for the end.
    int32_t *corners;      // Three times a face, plus which of its corners it is.
} splitting;

// One of the smooth surfaces that meet at a vertex.
typedef struct side {
    const facet *seed;
    bool is_wall;
    int32_t vertex;
} side;

static facet measure_face(const tc_body_surface *surface, const tc_surface_face *face) {
    tc_xyz rest[3];
    for (int i = 0; i < 3; i++) rest[i] = tc_vertex_place(surface, face->vertex[i]);
    const tc_xyz ab = tc_xyz_sub(rest[1], rest[0]), ac = tc_xyz_sub(rest[2], rest[0]);
    const tc_float3 normal = tc_float3_of(tc_xyz_cross(ab, ac, 0), 0);
    const float longest = (float)tc_max(tc_xyz_peak(ab), tc_xyz_peak(ac));
    return (facet){tc_direction(normal), tc_length(normal), tc_length(normal) <= least_height * longest};
}

static tc_status index_corners(splitting *self, tc_error *error) {
    const tc_body_surface *whole = &self->whole;
    self->facets = calloc((size_t)whole->faces.count + 1, sizeof *self->facets);
    self->first_corner = calloc((size_t)whole->vertices.count + 1, sizeof *self->first_corner);
    self->corners = calloc(3 * (size_t)whole->faces.count + 1, sizeof *self->corners);
    if (!self->facets || !self->first_corner || !self->corners) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < whole->faces.count; i++) self->facets[i] = measure_face(whole, &whole->faces.items[i]);
    for (int32_t i = 0; i < 3 * whole->faces.count; i++) self->first_corner[whole->faces.items[i / 3].vertex[i % 3]]++;
    for (int32_t i = 0; i < whole->vertices.count; i++) self->first_corner[i + 1] += self->first_corner[i];
    for (int32_t i = 0; i < 3 * whole->faces.count; i++)
        self->corners[--self->first_corner[whole->faces.items[i / 3].vertex[i % 3]]] = i;
    return TC_OK;
}

static int compare_areas(const void *a, const void *b, void *facets) {
    const int32_t first = *(const int32_t *)a, second = *(const int32_t *)b;
    const float excess = ((facet *)facets)[second / 3].area - ((facet *)facets)[first / 3].area;
    return excess != 0 ? (excess > 0) - (excess < 0) : first - second;
}

// NULL if the face is across a crease from all of them.
static const side *find_side(const side *sides, int count, const facet *face, bool is_wall) {
    const side *best = NULL;
    float best_cosine = face->is_sliver ? -2 : crease_cosine;
    for (const side *other = sides; other < sides + count; other++) {
        const float cosine = tc_dot(other->seed->normal, face->normal);
        if (other->is_wall == is_wall && cosine > best_cosine) best = other, best_cosine = cosine;
    }
    return best || count < MOST_SIDES ? best : sides;
}

// The largest faces found the sides, since their normals are the surest.
static tc_status split_vertex(const splitting *self, int32_t vertex, tc_body_surface *surface, tc_error *error) {
    int32_t *corners = self->corners + self->first_corner[vertex];
    const int32_t corner_count = self->first_corner[vertex + 1] - self->first_corner[vertex];
    qsort_r(corners, (size_t)corner_count, sizeof *corners, compare_areas, self->facets);
    side sides[MOST_SIDES];
    int count = 0;
    for (const int32_t *corner = corners; corner < corners + corner_count; corner++) {
        tc_surface_face *face = &surface->faces.items[*corner / 3];
        const side *found = find_side(sides, count, &self->facets[*corner / 3], face->is_wall);
        if (!found) {
            sides[count] = (side){&self->facets[*corner / 3], face->is_wall, surface->vertices.count};
            found = &sides[count++];
            TC_APPEND(surface->vertices, error, self->whole.vertices.items[vertex]);
        }
        face->vertex[*corner % 3] = found->vertex;
    }
    return TC_OK;
}

static bool mesh_has_edge(const splitting *self, int32_t from, int32_t to) {
    for (int32_t i = self->first_corner[from]; i < self->first_corner[from + 1]; i++) {
        const tc_surface_face *face = &self->whole.faces.items[self->corners[i] / 3];
        if (!face->is_wall && face->vertex[(self->corners[i] + 1) % 3] == to) return true;
    }
    return false;
}

static tc_status build(splitting *self, const tc_body *body, tc_skin *skin, tc_error *error) {
    TC_TRY(tc_build_surface(body, &self->whole, error));
    TC_TRY(index_corners(self, error));
    TC_EACH(const tc_surface_face, face, self->whole.faces) TC_APPEND(skin->surface.faces, error, *face);
    for (int32_t i = 0; i < self->whole.vertices.count; i++) TC_TRY(split_vertex(self, i, &skin->surface, error));
    for (int32_t i = 0; i < 3 * self->whole.faces.count; i++) {
        const tc_surface_face *face = &self->whole.faces.items[i / 3], *split = &skin->surface.faces.items[i / 3];
        const int from = i % 3, to = (i + 1) % 3;
        if (face->is_wall && mesh_has_edge(self, face->vertex[to], face->vertex[from]))
            TC_APPEND(skin->rim, error, (tc_skin_edge){{split->vertex[from], split->vertex[to]}});
    }
    skin->regions = calloc((size_t)skin->surface.vertices.count + 1, sizeof *skin->regions);
    if (!skin->regions) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < skin->surface.vertices.count; i++)
        skin->regions[i] = (uint8_t)tc_region_at(body, tc_vertex_place(&skin->surface, i));
    skin->revision = body->revision;
    skin->shape_hash = body->shape_hash;
    skin->region_count = body->regions.count;
    return TC_OK;
}

tc_status tc_update_skin(const tc_body *body, tc_skin *skin, tc_error *error) {
    if (skin->region_count == body->regions.count && skin->revision == body->revision &&
        skin->shape_hash == body->shape_hash)
        return TC_OK;
    tc_skin_free(skin);
    splitting self = {0};
    const tc_status status = build(&self, body, skin, error);
    tc_body_surface_free(&self.whole);
    free(self.facets);
    free(self.first_corner);
    free(self.corners);
    return status;
}

void tc_skin_free(tc_skin *skin) {
    tc_body_surface_free(&skin->surface);
    free(skin->rim.items);
    free(skin->regions);
    *skin = (tc_skin){0};
}

// Each round passes normals on by one ring of faces, weighted by area, so that a vertex among slivers takes the normal
// of the larger faces around them.
static void smooth_normals(const tc_skin *skin, tc_vertex *vertices, tc_float3 *of_face, float per_voxel) {
    const tc_body_surface *surface = &skin->surface;
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        for (int32_t i = 0; i < surface->faces.count; i++) {
            const int32_t *corners = surface->faces.items[i].vertex;
            const tc_vertex *a = &vertices[corners[0]], *b = &vertices[corners[1]], *c = &vertices[corners[2]];
            if (round == 0)
                of_face[i] = tc_cross((b->position - a->position) * per_voxel, (c->position - a->position) * per_voxel);
            else
                of_face[i] = tc_direction(a->normal + b->normal + c->normal) * (tc_length(of_face[i]) + 1e-9F);
        }
        for (int32_t i = 0; i < surface->vertices.count; i++) vertices[i].normal = tc_all(0);
        for (int32_t i = 0; i < 3 * surface->faces.count; i++)
            vertices[surface->faces.items[i / 3].vertex[i % 3]].normal += of_face[i / 3];
    }
    for (tc_vertex *vertex = vertices; vertex < vertices + surface->vertices.count; vertex++)
        vertex->normal = tc_length(vertex->normal) > 0 ? tc_direction(vertex->normal) : (tc_float3){0, 1, 0};
}

tc_status tc_pose_skin(const tc_sim *sim, const tc_body *body, const tc_skin *skin, tc_vertex *vertices,
                       tc_error *error) {
    for (int32_t i = 0; i < skin->surface.vertices.count; i++) {
        const tc_surface_vertex *vertex = &skin->surface.vertices.items[i];
        const tc_xyz rest = tc_vertex_place(&skin->surface, i);
        vertices[i] = (tc_vertex){.position = tc_metres(tc_copy_position(sim, body, vertex->copy, rest)),
                                  .rest = tc_float3_of(rest, TC_LATTICE_BITS)};
    }
    tc_float3 *of_face = calloc((size_t)skin->surface.faces.count + 1, sizeof *of_face);
    if (!of_face) return TC_NO_MEMORY(error);
    smooth_normals(skin, vertices, of_face, 1 / tc_float_of(body->voxel, TC_LENGTH_BITS));
    free(of_face);
    return TC_OK;
}
