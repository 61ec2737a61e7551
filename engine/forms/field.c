// Sites near the surface find their nearest point of it exactly, and the rest take the best of their neighbours'.
// Signs come from counting crossings along the grid's lines, which is exact however thin a part is. Where holes make
// those lines disagree, the generalised winding number decides.
#include "engine/forms/field.h"

#include "engine/forms/tree.h"
#include "engine/lattice/lattice.h"
#include "engine/lattice/nearest.h"
#include "engine/lattice/piercing.h"
#include "engine/lattice/winding.h"

enum {
    MIN_SPACING = 1 << 15,
    BAND = TC_VOXEL_SIDE * 7 / 4, // It takes in every corner of a cell that the surface passes through.
    WIDE_BAND = TC_VOXEL_SIDE * 3,
    RAYS = 6, // From a site: both ways along each axis.
    PROBE_INSET = TC_VOXEL_SIDE / 16,
    PROBE_HEIGHT = TC_VOXEL_SIDE / 1024,
    NONE = 0,
    LID = -1 // In place of a triangle, for a point that is across a hole.
};
_Static_assert((int)TC_FIELD_BITS == (int)TC_LATTICE_BITS, "a field's values are in lattice coordinates");

typedef struct sampler {
    tc_tree tree;
    tc_winding winding; // Built when it is first needed.
    tc_grid sites;      // First how many rays say that each is inside, then whether it is, and then its distance.
    tc_nearest *nearest;
    int64_t margin;
    int axes; // For rays. One is enough for a closed mesh.
    bool has_buried_faces;
} sampler;

typedef struct search {
    tc_xyz from;
    bool skips_buried;
    int64_t squared; // The distance to beat.
    tc_nearest best;
} search;

// Points a cell apart along an axis.
typedef struct line {
    tc_xyz start;
    int axis;
    int32_t count;
    int32_t *steps; // In the winding number, before each point and after the last.
} line;

static tc_xyz site_point(const sampler *self, int32_t site) {
    return tc_cell_origin(tc_grid_place(&self->sites, site));
}

static bool is_clear(const sampler *self, int32_t site) {
    return tc_squared_reach(&self->nearest[site], site_point(self, site)) > (int64_t)TC_VOXEL_SIDE * TC_VOXEL_SIDE / 4;
}

static void cross_branch(const tc_tree *tree, const tc_branch *branch, const line *along) {
    if (tc_branch_gap(branch, along->start, (along->axis + 1) % 3) != 0 ||
        tc_branch_gap(branch, along->start, (along->axis + 2) % 3) != 0)
        return;
    if (branch->count == 0) {
        cross_branch(tree, branch + 1, along);
        cross_branch(tree, &tree->branches[branch->first], along);
    }
    for (int32_t i = 0; i < branch->count; i++) {
        tc_xyz corners[3];
        tc_mesh_corners(&tree->mesh, branch->first + i, corners);
        int64_t place = 0;
        const int step = tc_cross_triangle(corners, along->start, along->axis, &place);
        along->steps[tc_clamp(((place - along->start.e[along->axis]) >> TC_LATTICE_BITS) + 1, 0, along->count)] += step;
    }
}

// Adds to each point's votes those of its two rays along the line.
static void vote_along(const sampler *self, tc_xyz start, int axis, int32_t count, int32_t *votes, int32_t stride) {
    int32_t steps[TC_MAX_FIELD_SITES + 1], total = 0, winding = 0;
    memset(steps, 0, ((size_t)count + 1) * sizeof *steps);
    cross_branch(&self->tree, self->tree.branches, &(line){start, axis, count, steps});
    for (int32_t i = 0; i <= count; i++) total += steps[i];
    for (int32_t i = 0; i < count; i++) {
        winding += steps[i];
        votes[i * stride] += ((winding != 0) + (winding != total)) * 3 / self->axes;
    }
}

static int32_t stride_along(const tc_grid *sites, int axis) {
    return tc_grid_index(sites, tc_corner_offset(1 << axis));
}

static void count_votes(const sampler *self) {
    const tc_grid *sites = &self->sites;
    for (int axis = 0; axis < self->axes; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        tc_xyz at = {0};
        for (at.e[v] = 0; at.e[v] < sites->size[v]; at.e[v]++)
            for (at.e[u] = 0; at.e[u] < sites->size[u]; at.e[u]++)
                vote_along(self, tc_cell_origin(at), axis, sites->size[axis], tc_grid_cell(sites, at),
                           stride_along(sites, axis));
    }
}

static bool is_inside(const sampler *self, tc_xyz point) {
    int32_t votes = 0;
    for (int axis = 0; axis < self->axes; axis++) vote_along(self, point, axis, 1, &votes, 0);
    return votes > RAYS / 2;
}

// Whether there is solid on both sides. It looks a little way in from the triangle's edges, to be clear of a crease.
static bool is_buried(const sampler *self, const tc_nearest *nearest) {
    tc_xyz corners[3], inward, normal;
    tc_mesh_corners(&self->tree.mesh, nearest->triangle - 1, corners);
    const tc_xyz middle = tc_xyz_ratio(tc_xyz_add(corners[0], tc_xyz_add(corners[1], corners[2])), 1, 3);
    const int64_t inset = tc_min(tc_xyz_split(tc_xyz_sub(middle, tc_nearest_place(nearest)), &inward), PROBE_INSET);
    const tc_xyz place = tc_xyz_add(tc_nearest_place(nearest), tc_xyz_scale(inward, inset, TC_UNIT_BITS));
    tc_xyz_split(tc_small_normal(corners), &normal);
    const tc_xyz lift = tc_xyz_scale(normal, PROBE_HEIGHT, TC_UNIT_BITS);
    return is_inside(self, tc_xyz_add(place, lift)) && is_inside(self, tc_xyz_sub(place, lift));
}

static tc_nearest nearest_on(const sampler *self, int32_t triangle, tc_xyz from) {
    tc_xyz corners[3];
    tc_mesh_corners(&self->tree.mesh, triangle, corners);
    for (int i = 0; i < 3; i++) corners[i] = tc_xyz_sub(corners[i], from);
    return tc_nearest_at(tc_xyz_add(from, tc_nearest_on_triangle(corners)), triangle + 1);
}

static void search_branch(const sampler *self, const tc_branch *branch, search *found) {
    for (int32_t i = branch->first; i < branch->first + branch->count; i++) {
        const tc_branch box = tc_leaf_of(&self->tree.mesh, i, 1);
        if (tc_branch_squared_gap(&box, found->from) >= found->squared) continue;
        const tc_nearest offer = nearest_on(self, i, found->from);
        const int64_t squared = tc_squared_reach(&offer, found->from);
        if (squared >= found->squared || (found->skips_buried && is_buried(self, &offer))) continue;
        found->squared = squared;
        found->best = offer;
    }
    if (branch->count > 0) return;
    const tc_branch *children[2] = {branch + 1, &self->tree.branches[branch->first]};
    const int64_t gaps[2] = {tc_branch_squared_gap(children[0], found->from),
                             tc_branch_squared_gap(children[1], found->from)};
    const int nearer = gaps[1] < gaps[0];
    if (gaps[nearer] < found->squared) search_branch(self, children[nearer], found);
    if (gaps[!nearer] < found->squared) search_branch(self, children[!nearer], found);
}

static tc_nearest search_band(const sampler *self, int32_t site, bool skips_buried) {
    search found = {.from = site_point(self, site), .skips_buried = skips_buried, .squared = (int64_t)BAND * BAND};
    search_branch(self, self->tree.branches, &found);
    return found.best;
}

// Whether the site is within 45° of being straight behind its nearest triangle.
static bool is_behind(const sampler *self, int32_t site) {
    tc_xyz corners[3], normal;
    tc_mesh_corners(&self->tree.mesh, self->nearest[site].triangle - 1, corners);
    if (tc_xyz_split(tc_small_normal(corners), &normal) == 0) return false;
    const tc_xyz way = tc_xyz_sub(tc_nearest_place(&self->nearest[site]), site_point(self, site));
    const int64_t depth = tc_xyz_dot(way, normal, TC_UNIT_BITS);
    return depth > 0 && 2 * depth * depth > tc_small_dot(way, way);
}

// One ray may pass through a hole without raising a doubt. Close to the surface the winding number is no good, but the
// nearest triangle is.
static tc_status settle_signs(sampler *self, tc_error *error) {
    for (int32_t site = 0; site < tc_grid_count(&self->sites); site++) {
        const int32_t votes = self->sites.cells[site];
        self->sites.cells[site] = votes > RAYS / 2;
        if (votes <= 1 || votes >= RAYS - 1) continue;
        if (!is_clear(self, site)) {
            self->sites.cells[site] |= is_behind(self, site);
            continue;
        }
        if (!self->winding.tree) TC_TRY(tc_winding_build(&self->tree.mesh, self->sites.size, &self->winding, error));
        self->sites.cells[site] = tc_abs(tc_winding_at(&self->winding, site_point(self, site))) > TC_WINDING_ONE / 2;
    }
    return TC_OK;
}

static bool borders_outside(const tc_grid *sites, int32_t site) {
    const tc_xyz at = tc_grid_place(sites, site);
    for (int i = 0; i < 27; i++)
        if (!tc_grid_value(sites, tc_xyz_add(at, tc_neighbour_offset(i)))) return true;
    return false;
}

// A face inside another shell would leave a groove along the seam, and push the wrong way below it.
static void forget_buried_faces(sampler *self) {
    for (int32_t site = 0; site < tc_grid_count(&self->sites); site++) {
        tc_nearest *nearest = &self->nearest[site];
        if (!self->sites.cells[site] || nearest->triangle == NONE || !is_buried(self, nearest)) continue;
        self->has_buried_faces = true;
        *nearest = borders_outside(&self->sites, site) ? search_band(self, site, true) : (tc_nearest){0};
    }
}

// Where the sign changes with no triangle near, the surface is taken to be midway, so that the field has no jump.
static void cover_holes(const sampler *self) {
    const tc_grid *sites = &self->sites;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t stride = stride_along(sites, axis);
        // A step that wraps around joins two sites of the border, which are both outside.
        for (int32_t site = 0, next = stride; next < tc_grid_count(sites); site++, next++) {
            if (sites->cells[site] == sites->cells[next] || !is_clear(self, site) || !is_clear(self, next)) continue;
            tc_xyz middle = site_point(self, site);
            middle.e[axis] += TC_VOXEL_SIDE / 2;
            self->nearest[site] = self->nearest[next] = tc_nearest_at(middle, LID);
        }
    }
}

// One pass through the grid, forward (1) or back (-1), in which each site looks at the thirteen neighbours before it.
// Those that wrap around the grid's sides offer true points of the surface too, so they do no harm.
static void spread(const sampler *self, int32_t way) {
    const int32_t count = tc_grid_count(&self->sites);
    int32_t offsets[13];
    for (int i = 0; i < 13; i++) offsets[i] = way * tc_grid_index(&self->sites, tc_neighbour_offset(i));
    for (int32_t site = way > 0 ? 0 : count - 1; site >= 0 && site < count; site += way) {
        const tc_xyz from = site_point(self, site);
        int64_t least = tc_squared_reach(&self->nearest[site], from);
        for (int i = 0; i < 13; i++) {
            const int32_t other = site + offsets[i];
            const int64_t squared =
                other >= 0 && other < count ? tc_squared_reach(&self->nearest[other], from) : INT64_MAX;
            if (squared >= least) continue;
            least = squared;
            self->nearest[site] = self->nearest[other];
        }
    }
}

// A neighbour's point is a little to one side. That would show in the normals near the margin's surface, so sites there
// search again from it. The others only move it along its triangle.
static int64_t refine_distance(const sampler *self, search *found) {
    const int64_t rough = (int64_t)tc_square_root((uint64_t)found->squared);
    if (rough < BAND || found->best.triangle == LID) return rough;
    const tc_nearest moved = nearest_on(self, found->best.triangle - 1, found->from);
    found->squared = tc_squared_reach(&moved, found->from);
    if (tc_abs(rough - self->margin) < WIDE_BAND) search_branch(self, self->tree.branches, found);
    return (int64_t)tc_square_root((uint64_t)found->squared);
}

static void write_distances(const sampler *self) {
    for (int32_t site = 0; site < tc_grid_count(&self->sites); site++) {
        const bool is_within = self->sites.cells[site];
        search found = {.from = site_point(self, site), .best = self->nearest[site]};
        found.squared = tc_squared_reach(&found.best, found.from);
        // Refining might find a buried face again.
        const int64_t distance = is_within && self->has_buried_faces ? (int64_t)tc_square_root((uint64_t)found.squared)
                                                                     : refine_distance(self, &found);
        self->sites.cells[site] = (int32_t)(is_within ? -distance : distance);
    }
}

// A plane of sites passes through the middle each way, so that a plate or a flat hoop has an inside however thin it is.
tc_distance_field tc_plan_field(const tc_form *form, int32_t resolution) {
    const tc_xyz extent = tc_xyz_sub(form->upper, form->lower);
    tc_distance_field field = {.spacing = tc_max((tc_xyz_peak(extent) + resolution - 1) / resolution, MIN_SPACING)};
    field.inverse = (int64_t)tc_divide((tc_i128)1 << TC_FIELD_INVERSE_BITS, field.spacing);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t half = extent.e[axis] / 2, cells = (half + field.spacing - 1) / field.spacing + TC_FIELD_BORDER;
        field.size[axis] = (int32_t)(2 * cells + 1);
        field.origin.e[axis] = form->lower.e[axis] + half - cells * field.spacing;
        field.border.e[axis] = cells * field.spacing - half + form->solid.radius;
    }
    return field;
}

static tc_status start_sampler(const tc_tool_form *form, sampler *self, tc_error *error) {
    const tc_distance_field *field = &form->form.field;
    tc_mesh *mesh = &self->tree.mesh;
    TC_TRY(tc_mesh_copy(&form->mesh, mesh, error));
    TC_TRY(tc_grid_allocate(&self->sites, field->size, error));
    self->nearest = calloc((size_t)tc_grid_count(&self->sites), sizeof *self->nearest);
    self->tree.branches = malloc(2 * (size_t)mesh->triangle_count * sizeof *self->tree.branches);
    if (!self->nearest || !self->tree.branches) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const tc_xyz offset = tc_xyz_sub(tc_form_point(form, tc_mesh_vertex(mesh, i)), field->origin);
        const tc_xyz place = tc_xyz_scale(offset, field->inverse, TC_FIELD_INVERSE_BITS - TC_LATTICE_BITS);
        for (int axis = 0; axis < 3; axis++) mesh->vertices[i][axis] = (int32_t)place.e[axis];
    }
    tc_grow_branch(&self->tree, 0, mesh->triangle_count);
    return TC_OK;
}

static tc_status sample(sampler *self, tc_error *error) {
    for (int32_t site = 0; site < tc_grid_count(&self->sites); site++)
        self->nearest[site] = search_band(self, site, false);
    count_votes(self);
    TC_TRY(settle_signs(self, error));
    forget_buried_faces(self);
    if (self->axes > 1) cover_holes(self);
    spread(self, 1);
    spread(self, -1);
    spread(self, 1);
    write_distances(self);
    return TC_OK;
}

tc_status tc_sample_field(tc_tool_form *form, tc_error *error) {
    sampler self = {.margin = tc_mul_div(form->form.solid.radius, TC_VOXEL_SIDE, form->form.field.spacing),
                    .axes = form->health.is_closed ? 1 : 3};
    tc_status status = start_sampler(form, &self, error);
    if (status == TC_OK) status = sample(&self, error);
    form->distances = self.sites.cells;
    form->distance_count = tc_grid_count(&self.sites);
    tc_mesh_free(&self.tree.mesh);
    tc_winding_free(&self.winding);
    free(self.tree.branches);
    free(self.nearest);
    return status;
}
