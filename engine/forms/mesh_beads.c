// A mesh's beads are chosen from its extreme points within each cube of a grid: first the tips, then points on sharp
// edges, then the rest. Each is dropped if one nearby already stands as far out.
#include "engine/forms/mesh_beads.h"

#include "engine/lattice/grid.h"

enum {
    DIRECTIONS = 14,
    SAMPLES = 3,        // Along the side of a cube.
    FINENESS = 16,      // Relief of less than a cube's side over this is ignored.
    MIN_SIDE = 1 << 11, // In mesh units. It keeps a cube's coordinates within KEY_BITS.
    KEY_BITS = 21,
    MAX_CUBES = 1 << 16,
    MAX_EDGE_CUBES = 1 << 22, // The length of all the triangles' edges, in cubes.
    SHARP_PERCENT = 96        // The mean of the normals at a 33° edge is this long.
};

typedef enum bead_rank { TIP, EDGE, FACE, RANK_COUNT, UNWANTED = RANK_COUNT, KEPT } bead_rank;

typedef struct extreme {
    int32_t place[3];
    int32_t faces;  // That meet there.
    tc_xyz normals; // Their sum.
} extreme;

typedef struct cube {
    tc_xyz at;
    int64_t heights[DIRECTIONS];
    extreme extremes[DIRECTIONS];
    uint8_t ranks[DIRECTIONS];
} cube;

// In mesh units.
typedef struct survey {
    const tc_tool_form *form;
    int64_t side;
    tc_xyz directions[DIRECTIONS];
    TC_LIST(cube) cubes;
    tc_map index;
} survey;

static tc_xyz place_of(const extreme *point) { return tc_xyz_of(point->place[0], point->place[1], point->place[2]); }

static uint64_t key_of(tc_xyz at) {
    return (uint64_t)((at.e[0] + 1) | (at.e[1] + 1) << KEY_BITS | (at.e[2] + 1) << 2 * KEY_BITS);
}

static cube *find_cube(const survey *self, tc_xyz at) {
    const int32_t index = tc_map_find(&self->index, key_of(at));
    return index < 0 ? NULL : &self->cubes.items[index];
}

static tc_status add_sample(survey *self, tc_xyz point, tc_xyz normal, tc_error *error) {
    const tc_xyz at = tc_xyz_of(point.e[0] / self->side, point.e[1] / self->side, point.e[2] / self->side);
    cube *home = find_cube(self, at);
    if (!home) {
        if (self->cubes.count == MAX_CUBES) return TC_OK;
        TC_TRY(tc_map_set(&self->index, key_of(at), self->cubes.count, error));
        TC_APPEND(self->cubes, error, (cube){.at = at});
        home = &self->cubes.items[self->cubes.count - 1];
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        extreme *best = &home->extremes[i];
        const int64_t height = tc_height_along(point, self->directions[i]);
        if (best->faces == 0 || height > home->heights[i]) {
            home->heights[i] = height;
            *best = (extreme){{(int32_t)point.e[0], (int32_t)point.e[1], (int32_t)point.e[2]}, 1, normal};
        } else if (height == home->heights[i] && tc_xyz_peak(tc_xyz_sub(point, place_of(best))) == 0) {
            best->faces++;
            best->normals = tc_xyz_add(best->normals, normal);
        }
    }
    return TC_OK;
}

// It is the same from either end, so that two triangles sample their shared edge alike.
static tc_xyz between(tc_xyz from, tc_xyz to, int64_t part, int64_t whole) {
    return tc_xyz_ratio(tc_xyz_add(tc_xyz_scale(from, whole - part, 0), tc_xyz_scale(to, part, 0)), 1, whole);
}

static tc_status sample_between(survey *self, tc_xyz from, tc_xyz to, tc_xyz normal, tc_error *error) {
    const int64_t count = tc_xyz_peak(tc_xyz_sub(to, from)) * SAMPLES / self->side + 1;
    for (int64_t i = 1; i < count; i++) TC_TRY(add_sample(self, between(from, to, i, count), normal, error));
    return TC_OK;
}

// In rows beside its longest edge. Halving it into facets would take far more samples for a sliver.
static tc_status sample_triangle(survey *self, const tc_xyz corners[3], tc_error *error) {
    tc_xyz normal;
    const int64_t two_areas = tc_xyz_split(tc_triangle_normal(corners, 0), &normal);
    if (two_areas == 0) return TC_OK;
    int64_t longest = 1;
    int base = 0;
    for (int i = 0; i < 3; i++) {
        TC_TRY(add_sample(self, corners[i], normal, error));
        TC_TRY(sample_between(self, corners[i], corners[(i + 1) % 3], normal, error));
        const int64_t length = tc_xyz_peak(tc_xyz_sub(corners[(i + 1) % 3], corners[i]));
        if (length > longest) base = i;
        longest = tc_max(longest, length);
    }
    const tc_xyz a = corners[base], b = corners[(base + 1) % 3], top = corners[(base + 2) % 3];
    const int64_t rows = two_areas / longest * SAMPLES / self->side + 1;
    for (int64_t i = 1; i < rows; i++)
        TC_TRY(sample_between(self, between(a, top, i, rows), between(b, top, i, rows), normal, error));
    return TC_OK;
}

// No bead is needed where the point is buried in another shell, or
// where a thick ball fits just under it.
static bool is_wanted(const tc_tool_form *form, const extreme *point, int64_t thick) {
    const int64_t margin = form->form.solid.radius;
    const tc_xyz place = tc_form_point(form, place_of(point));
    tc_xyz normal;
    if (tc_form_distance(&form->form, form->distances, place, &normal) + margin < -form->form.field.spacing)
        return false;
    tc_xyz_split(point->normals, &normal);
    const tc_xyz centre = tc_xyz_add(place, tc_xyz_scale(normal, margin - thick, TC_UNIT_BITS));
    return tc_form_distance(&form->form, form->distances, centre, &normal) > thick / 32 - thick;
}

static void rank_extremes(const survey *self, cube *home, int64_t thick) {
    bool is_beaten[DIRECTIONS] = {false};
    for (int j = 0; j < 27; j++) {
        const cube *other = find_cube(self, tc_xyz_add(home->at, tc_neighbour_offset(j)));
        for (int i = 0; other && i < DIRECTIONS; i++)
            is_beaten[i] = is_beaten[i] || other->heights[i] > home->heights[i];
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        const extreme *point = &home->extremes[i];
        const bool is_sharp = tc_xyz_length(point->normals) * 100 < TC_ONE(TC_UNIT_BITS) * point->faces * SHARP_PERCENT;
        home->ranks[i] = !is_beaten[i] ? TIP : !is_wanted(self->form, point, thick) ? UNWANTED : is_sharp ? EDGE : FACE;
    }
}

// A bead on the far side of a thin part is well behind the point, so it does not stand in for it.
static bool has_stand_in(const survey *self, const extreme *point, bead_rank rank) {
    const int64_t reach = rank == TIP ? self->side / FINENESS : self->side / 2;
    const tc_xyz place = place_of(point);
    tc_xyz normal, lowest;
    tc_xyz_split(point->normals, &normal);
    for (int axis = 0; axis < 3; axis++) lowest.e[axis] = (place.e[axis] - reach) / self->side;
    for (int corner = 0; corner < 8; corner++) {
        const cube *other = find_cube(self, tc_add_corner(lowest, corner));
        for (int i = 0; other && i < DIRECTIONS; i++) {
            if (other->ranks[i] != KEPT) continue;
            const tc_xyz way = tc_xyz_sub(place, place_of(&other->extremes[i]));
            if (tc_xyz_peak(way) <= reach && tc_xyz_dot(way, normal, TC_UNIT_BITS) <= self->side / FINENESS)
                return true;
        }
    }
    return false;
}

static tc_status choose_beads(survey *self, int64_t thick, tc_beads *beads, tc_error *error) {
    const tc_tool_form *form = self->form;
    for (int32_t i = 0; i < form->mesh.triangle_count && self->cubes.count < MAX_CUBES; i++) {
        tc_xyz corners[3];
        tc_mesh_corners(&form->mesh, i, corners);
        TC_TRY(sample_triangle(self, corners, error));
    }
    if (self->cubes.count == MAX_CUBES) return TC_OK;
    TC_EACH(cube, home, self->cubes) rank_extremes(self, home, thick);
    for (bead_rank rank = TIP; rank < RANK_COUNT; rank++)
        TC_EACH(cube, home, self->cubes) {
            for (int i = 0; i < DIRECTIONS; i++) {
                const extreme *point = &home->extremes[i];
                if (home->ranks[i] != rank || has_stand_in(self, point, rank)) continue;
                home->ranks[i] = KEPT;
                TC_APPEND(*beads, error, (tc_bead){tc_form_point(form, place_of(point)), form->form.solid.radius});
            }
        }
    return TC_OK;
}

// The smallest cubes that are worth trying, which bounds the work.
static int64_t least_side(const tc_mesh *mesh) {
    tc_i128 two_areas = 0;
    int64_t length = 0;
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        tc_xyz corners[3];
        tc_mesh_corners(mesh, triangle, corners);
        two_areas += tc_two_areas(corners);
        for (int i = 0; i < 3; i++) length += tc_xyz_peak(tc_xyz_sub(corners[(i + 1) % 3], corners[i]));
    }
    return tc_max(tc_max(tc_wide_root((tc_u128)two_areas / MAX_CUBES), length / MAX_EDGE_CUBES), MIN_SIDE);
}

tc_status tc_add_mesh_beads(const tc_tool_form *form, int64_t spacing, tc_beads *beads, tc_error *error) {
    const int32_t first = beads->count;
    for (int64_t side = tc_max(spacing / TC_MESH_UNIT, least_side(&form->mesh));; side += side / 3) {
        survey self = {.form = form, .side = side};
        for (int i = 0; i < DIRECTIONS; i++) {
            tc_xyz direction = {0};
            if (i < 8)
                direction = tc_xyz_sub(tc_xyz_scale(tc_corner_offset(i), 2, 0), tc_xyz_all(1));
            else
                direction.e[i % 3] = i % 2 ? 1 : -1;
            self.directions[i] = tc_askew(direction);
        }
        const tc_status status = choose_beads(&self, TC_THICK_RADIUS * spacing, beads, error);
        const bool fits = self.cubes.count < MAX_CUBES && beads->count - first <= TC_MAX_FORM_BEADS;
        free(self.cubes.items);
        tc_map_free(&self.index);
        if (status != TC_OK || fits) return status;
        beads->count = first;
    }
}
