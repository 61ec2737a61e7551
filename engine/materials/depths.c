// Sites beside the surface find their nearest point of it exactly, and the rest take the best of their neighbours'.
#include "engine/materials/depths.h"

#include "engine/lattice/lattice.h"
#include "engine/lattice/nearest.h"

// The cosine of 70°: how far a triangle may be turned away and still count as facing.
enum { LEAST_FACING = (1 << TC_UNIT_BITS) / 100 * 34 };

static void seed_sites(const tc_grid *sites, tc_nearest *nearest, int32_t triangle, const tc_xyz corners[3]) {
    const tc_xyz lower = tc_xyz_min(corners[0], tc_xyz_min(corners[1], corners[2])),
                 upper = tc_xyz_max(corners[0], tc_xyz_max(corners[1], corners[2]));
    const tc_xyz first = tc_cell_at(tc_xyz_sub(lower, tc_xyz_all(TC_VOXEL_SIDE / 2))),
                 last = tc_cell_at(tc_xyz_add(upper, tc_xyz_all(TC_VOXEL_SIDE * 3 / 2)));
    tc_xyz site;
    for (site.e[2] = first.e[2]; site.e[2] <= last.e[2]; site.e[2]++)
        for (site.e[1] = first.e[1]; site.e[1] <= last.e[1]; site.e[1]++)
            for (site.e[0] = first.e[0]; site.e[0] <= last.e[0]; site.e[0]++) {
                if (!tc_grid_has(sites, site)) continue;
                tc_nearest *best = &nearest[tc_grid_index(sites, site)];
                const tc_xyz origin = tc_cell_origin(site),
                             gap = tc_xyz_sub(tc_xyz_min(tc_xyz_max(origin, lower), upper), origin);
                if (tc_small_dot(gap, gap) >= tc_squared_reach(best, origin)) continue;
                const tc_xyz way = tc_nearest_on_triangle((tc_xyz[]){
                    tc_xyz_sub(corners[0], origin), tc_xyz_sub(corners[1], origin), tc_xyz_sub(corners[2], origin)});
                const tc_xyz place = tc_xyz_add(origin, way);
                if (tc_small_dot(way, way) < tc_squared_reach(best, origin)) *best = tc_nearest_at(place, triangle + 1);
            }
}

// One pass through the grid, forward or back, in which each site looks at the thirteen neighbours before it.
static void spread(const tc_grid *sites, tc_nearest *nearest, bool is_forward) {
    for (int32_t i = 0; i < tc_grid_count(sites); i++) {
        const int32_t index = is_forward ? i : tc_grid_count(sites) - 1 - i;
        const tc_xyz site = tc_grid_place(sites, index), origin = tc_cell_origin(site);
        for (int j = is_forward ? 0 : 14, end = j + 13; j < end; j++) {
            const tc_xyz other = tc_xyz_add(site, tc_neighbour_offset(j));
            if (!tc_grid_has(sites, other)) continue;
            const tc_nearest *offer = &nearest[tc_grid_index(sites, other)];
            if (tc_squared_reach(offer, origin) < tc_squared_reach(&nearest[index], origin)) nearest[index] = *offer;
        }
    }
}

tc_status tc_find_depths(const tc_shell *shell, tc_xyz facing, tc_grid *depths, tc_error *error) {
    TC_TRY(tc_grid_allocate(depths, shell->windings.size, error));
    tc_nearest *nearest = calloc((size_t)tc_grid_count(depths), sizeof *nearest);
    if (!nearest) return TC_NO_MEMORY(error);
    const bool is_all_round = tc_xyz_peak(facing) == 0;
    tc_xyz corners[3], normal;
    for (int32_t triangle = 0; triangle < shell->mesh.triangle_count; triangle++) {
        tc_mesh_corners(&shell->mesh, triangle, corners);
        if (tc_xyz_split(tc_small_normal(corners), &normal) > 0 &&
            (is_all_round || tc_xyz_dot(normal, facing, TC_UNIT_BITS) >= LEAST_FACING))
            seed_sites(depths, nearest, triangle, corners);
    }
    for (int pass = 0; pass < 3; pass++) spread(depths, nearest, pass != 1);
    const bool has_surface = nearest[0].triangle != 0;
    for (int32_t i = 0; has_surface && i < tc_grid_count(depths); i++) {
        const tc_xyz way = tc_xyz_sub(tc_nearest_place(&nearest[i]), tc_cell_origin(tc_grid_place(depths, i)));
        tc_mesh_corners(&shell->mesh, nearest[i].triangle - 1, corners);
        const bool is_above =
            shell->windings.cells[i] == 0 && (is_all_round || tc_small_dot(tc_small_normal(corners), way) < 0);
        depths->cells[i] = (int32_t)(is_above ? -tc_xyz_length(way) : tc_xyz_length(way));
    }
    free(nearest);
    return has_surface ? TC_OK : TC_REFUSE(error, "no part of the surface faces that way");
}

int64_t tc_depth_at(const tc_grid *depths, tc_xyz point) {
    const tc_xyz last = tc_xyz_of(depths->size[0] - 2, depths->size[1] - 2, depths->size[2] - 2);
    const tc_xyz cell = tc_xyz_min(tc_xyz_max(tc_cell_at(point), tc_xyz_all(0)), last);
    const tc_xyz local = tc_xyz_sub(tc_clamp_to_cell(point, cell, 0), tc_cell_origin(cell));
    int64_t values[8];
    for (int corner = 0; corner < 8; corner++) values[corner] = *tc_grid_cell(depths, tc_add_corner(cell, corner));
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 4 >> axis; i++)
            values[i] = values[2 * i] + tc_shift((values[2 * i + 1] - values[2 * i]) * local.e[axis], TC_LATTICE_BITS);
    return values[0];
}

tc_xyz tc_depth_slope(const tc_grid *depths, tc_xyz cell) {
    tc_xyz slope = {0};
    for (int corner = 0; corner < 8; corner++) {
        const int64_t depth = *tc_grid_cell(depths, tc_add_corner(cell, corner));
        for (int axis = 0; axis < 3; axis++) slope.e[axis] += corner >> axis & 1 ? depth : -depth;
    }
    return slope;
}
