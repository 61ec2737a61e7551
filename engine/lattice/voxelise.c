// Each column of voxels is pierced by 64 rays, and a fill is the share of their length that is inside. Along a ray the
// winding number steps by one at each crossing. For a closed mesh that is all of it. Holes add a part that varies
// slowly, which is evaluated in the voxels clear of the surface and interpolated through the rest.
#include "engine/lattice/voxelise.h"

#include <string.h>

#include "engine/lattice/piercing.h"
#include "engine/lattice/winding.h"
#include "engine/limits.h"

enum {
    RAYS = 64,
    RAY_SPACING = TC_VOXEL_SIDE / RAYS,
    RAY_SCATTER = 19, // Ray i is at i and 19 i sixty-fourths: evenly spread, and no two level with each other.
    LONGEST_GUESS = 8 // Voxels over which a plain inside or outside is trusted to continue.
};

typedef struct crossing {
    int32_t ray; // column × RAYS + i
    int32_t depth;
    int32_t step; // +1 going in.
} crossing;

// Rays run along `axis`. A strip is the columns that share a voxel coordinate along `u`.
typedef struct voxeliser {
    const tc_mesh *mesh;
    tc_grid *fills;
    int axis, u, v;
    const tc_winding *winding; // NULL for a closed mesh.
    crossing *crossings;
    size_t count, capacity;
} voxeliser;

typedef struct column {
    tc_xyz base;
    int32_t length;
    const crossing *next[RAYS], *end[RAYS];
    int32_t inside[TC_MAX_RESOLUTION + 1]; // The length of ray inside each voxel.
    // These two have an entry before the first voxel and after the last.
    bool touched[TC_MAX_RESOLUTION + 2];
    int64_t winding[TC_MAX_RESOLUTION + 2];
} column;

void tc_voxelise_box(tc_xyz extent, tc_grid *fills) {
    for (int32_t i = 0; i < tc_grid_count(fills); i++) {
        const tc_xyz at = tc_grid_place(fills, i);
        int64_t volume = 1;
        for (int axis = 0; axis < 3; axis++)
            volume *= tc_min(extent.e[axis] - at.e[axis] * TC_VOXEL_SIDE, TC_VOXEL_SIDE);
        fills->cells[i] = (int32_t)tc_max(tc_shift(volume, 2 * TC_LATTICE_BITS), 1);
    }
}

static void triangle_range(const tc_xyz corners[3], int axis, int64_t *lower, int64_t *upper) {
    *lower = tc_min(corners[0].e[axis], tc_min(corners[1].e[axis], corners[2].e[axis]));
    *upper = tc_max(corners[0].e[axis], tc_max(corners[1].e[axis], corners[2].e[axis]));
}

static tc_status add_crossing(voxeliser *self, crossing hit, tc_error *error) {
    if (self->count == self->capacity) {
        crossing *grown = realloc(self->crossings, 2 * self->capacity * sizeof *grown);
        if (!grown) return TC_NO_MEMORY(error);
        self->crossings = grown;
        self->capacity *= 2;
    }
    self->crossings[self->count++] = hit;
    return TC_OK;
}

static tc_status cast_rays(voxeliser *self, int32_t triangle, int64_t strip, tc_error *error) {
    tc_xyz corners[3];
    tc_mesh_corners(self->mesh, triangle, corners);
    int64_t lower_u, upper_u, lower_v, upper_v;
    triangle_range(corners, self->u, &lower_u, &upper_u);
    triangle_range(corners, self->v, &lower_v, &upper_v);
    const int64_t last_ray = tc_min(upper_u / RAY_SPACING - strip * RAYS, RAYS - 1);
    for (int64_t i = tc_max(lower_u / RAY_SPACING - strip * RAYS, 0); i <= last_ray; i++) {
        const int64_t u = (strip * RAYS + i) * RAY_SPACING + RAY_SPACING / 2;
        const int64_t offset = i * RAY_SCATTER % RAYS * RAY_SPACING + RAY_SPACING / 2;
        for (int64_t v = lower_v / TC_VOXEL_SIDE * TC_VOXEL_SIDE + offset; v <= upper_v; v += TC_VOXEL_SIDE) {
            tc_xyz point = {0};
            point.e[self->u] = u, point.e[self->v] = v;
            int64_t depth = 0;
            const int step = v >= lower_v ? tc_cross_triangle(corners, point, self->axis, &depth) : 0;
            const int32_t ray = (int32_t)(v / TC_VOXEL_SIDE * RAYS + i);
            if (step != 0) TC_TRY(add_crossing(self, (crossing){ray, (int32_t)depth, step}, error));
        }
    }
    return TC_OK;
}

static int compare_crossings(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    return a->ray != b->ray ? a->ray - b->ray : a->depth - b->depth;
}

// Follows every ray through voxels `first` to `end`, given the winding numbers on either side of them.
static void follow_rays(column *self, int32_t first, int32_t end, int64_t before, int64_t after) {
    const int32_t start = first * TC_VOXEL_SIDE, stop = end * TC_VOXEL_SIDE;
    for (int ray = 0; ray < RAYS; ray++) {
        const crossing *next = self->next[ray], *past = next;
        int64_t unexplained = after - before, winding = before;
        for (; past < self->end[ray] && (past->depth < stop || end == self->length); past++)
            unexplained -= past->step * (int64_t)TC_WINDING_ONE;
        self->next[ray] = past;
        if (next == past && before == 0 && after == 0) continue;
        for (int32_t depth = start; depth < stop;) {
            for (; next < past && next->depth <= depth; next++) winding += next->step * (int64_t)TC_WINDING_ONE;
            const int32_t voxel = depth / TC_VOXEL_SIDE;
            const int32_t reach =
                (int32_t)tc_min((voxel + 1) * (int64_t)TC_VOXEL_SIDE, next < past ? next->depth : stop);
            const int64_t drift = unexplained == 0 ? 0 : unexplained * ((depth + reach) / 2 - start) / (stop - start);
            if (tc_abs(winding + drift) > TC_WINDING_ONE / 2) self->inside[voxel] += reach - depth;
            depth = reach;
        }
    }
}

static void evaluate_winding(const voxeliser *self, column *pierced, int32_t voxel) {
    tc_xyz at = pierced->base;
    at.e[self->axis] = voxel;
    for (int axis = 0; axis < 3; axis++) at.e[axis] = at.e[axis] * TC_VOXEL_SIDE + TC_VOXEL_SIDE / 2;
    pierced->winding[voxel + 1] = tc_winding_at(self->winding, at);
}

// Between two clear voxels whose winding numbers are known.
static void fill_winding(const voxeliser *self, column *pierced, int32_t first, int32_t last) {
    const int64_t a = tc_abs(pierced->winding[first + 1]), b = tc_abs(pierced->winding[last + 1]);
    const bool is_plain = tc_max(a, b) < TC_WINDING_ONE / 4 || tc_min(a, b) > TC_WINDING_ONE * 3 / 4;
    if (last - first < 2 || (is_plain && last - first <= LONGEST_GUESS)) {
        for (int32_t voxel = first + 1; voxel < last; voxel++)
            pierced->winding[voxel + 1] = pierced->winding[first + 1];
        return;
    }
    const int32_t middle = first + (last - first) / 2;
    evaluate_winding(self, pierced, middle);
    fill_winding(self, pierced, first, middle);
    fill_winding(self, pierced, middle, last);
}

static int32_t end_of_run(const column *pierced, int32_t voxel) {
    int32_t end = voxel;
    while (end <= pierced->length && pierced->touched[end + 1] == pierced->touched[voxel + 1]) end++;
    return end;
}

static void measure_open_column(const voxeliser *self, column *pierced) {
    tc_xyz at = pierced->base;
    for (int32_t voxel = -1; voxel <= pierced->length; voxel++) {
        at.e[self->axis] = voxel;
        pierced->touched[voxel + 1] = tc_grid_value(&self->winding->touched, at) != 0;
    }
    for (const crossing *hit = pierced->next[0]; hit < pierced->end[RAYS - 1]; hit++)
        pierced->touched[tc_min(hit->depth / TC_VOXEL_SIDE, pierced->length - 1) + 1] = true;

    for (int32_t first = -1, end; first <= pierced->length; first = end) {
        end = end_of_run(pierced, first);
        if (pierced->touched[first + 1]) continue;
        evaluate_winding(self, pierced, first);
        if (end - 1 > first) evaluate_winding(self, pierced, end - 1);
        fill_winding(self, pierced, first, end - 1);
    }
    for (int32_t first = 0, end; first < pierced->length; first = end) {
        end = pierced->touched[first + 1] ? end_of_run(pierced, first) : first + 1;
        if (pierced->touched[first + 1])
            follow_rays(pierced, first, end, pierced->winding[first], pierced->winding[end + 1]);
        else if (tc_abs(pierced->winding[first + 1]) > TC_WINDING_ONE / 2)
            pierced->inside[first] = RAYS * TC_VOXEL_SIDE;
    }
}

static void measure_strip(const voxeliser *self, int32_t strip) {
    const crossing *next = self->crossings, *end = next + self->count;
    column pierced = {.length = self->fills->size[self->axis]};
    for (int32_t v = 0; v < self->fills->size[self->v]; v++) {
        for (int ray = 0; ray < RAYS; ray++) {
            pierced.next[ray] = next;
            while (next < end && next->ray == v * RAYS + ray) next++;
            pierced.end[ray] = next;
        }
        pierced.base.e[self->u] = strip;
        pierced.base.e[self->v] = v;
        memset(pierced.inside, 0, sizeof pierced.inside);
        if (self->winding)
            measure_open_column(self, &pierced);
        else
            follow_rays(&pierced, 0, pierced.length, 0, 0);
        tc_xyz at = pierced.base;
        for (at.e[self->axis] = 0; at.e[self->axis] < pierced.length; at.e[self->axis]++)
            *tc_grid_cell(self->fills, at) = (pierced.inside[at.e[self->axis]] + RAYS / 2) / RAYS;
    }
}

// Triangles wait in a list for each strip, and move on to the next strip's list for as long as they reach it.
static tc_status sweep_strips(voxeliser *self, int32_t *following, tc_error *error) {
    int32_t waiting[TC_MAX_RESOLUTION + 1];
    memset(waiting, -1, sizeof waiting);
    tc_xyz corners[3];
    int64_t lower, upper;
    for (int32_t triangle = 0; triangle < self->mesh->triangle_count; triangle++) {
        tc_mesh_corners(self->mesh, triangle, corners);
        triangle_range(corners, self->u, &lower, &upper);
        following[triangle] = waiting[lower / TC_VOXEL_SIDE];
        waiting[lower / TC_VOXEL_SIDE] = triangle;
    }
    for (int32_t strip = 0; strip < self->fills->size[self->u]; strip++) {
        self->count = 0;
        for (int32_t triangle = waiting[strip], next; triangle >= 0; triangle = next) {
            next = following[triangle];
            TC_TRY(cast_rays(self, triangle, strip, error));
            tc_mesh_corners(self->mesh, triangle, corners);
            triangle_range(corners, self->u, &lower, &upper);
            if (upper / TC_VOXEL_SIDE == strip) continue;
            following[triangle] = waiting[strip + 1];
            waiting[strip + 1] = triangle;
        }
        qsort(self->crossings, self->count, sizeof(crossing), compare_crossings);
        measure_strip(self, strip);
    }
    return TC_OK;
}

tc_status tc_voxelise_mesh(const tc_mesh *mesh, bool is_closed, tc_grid *fills, tc_error *error) {
    // Lengths along the rays are exact, which matters most across a thin body.
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (fills->size[other] < fills->size[axis]) axis = other;
    tc_winding winding = {0};
    voxeliser self = {mesh, fills, axis, (axis + 1) % 3, (axis + 2) % 3, is_closed ? NULL : &winding, NULL, 0, 4096};
    self.crossings = malloc(self.capacity * sizeof(crossing));
    int32_t *following = malloc((size_t)mesh->triangle_count * sizeof *following);
    tc_status status = self.crossings && following ? TC_OK : TC_NO_MEMORY(error);
    if (status == TC_OK && !is_closed) status = tc_winding_build(mesh, fills->size, &winding, error);
    if (status == TC_OK) status = sweep_strips(&self, following, error);
    tc_winding_free(&winding);
    free(following);
    free(self.crossings);
    return status;
}
