#include "engine/lattice/shell.h"

#include <string.h>

#include "engine/lattice/lattice.h"
#include "engine/lattice/loops.h"
#include "engine/lattice/piercing.h"

// Facets with corners of their own, which are welded at the end.
typedef struct facet_soup {
    const tc_mesh *source;
    TC_LIST(struct facet { int32_t corners[3][3]; }) facets;
    tc_i128 six_volumes;
    tc_error failure;
} facet_soup;

static void add_facet(void *context, const tc_xyz corners[3]) {
    facet_soup *soup = context;
    if (soup->failure.status == TC_OK && soup->facets.count == 4 * TC_MAX_TRIANGLES)
        tc_describe(&soup->failure, TC_BAD_INPUT, "its surface needs over %d triangles on voxels of this size",
                    4 * TC_MAX_TRIANGLES);
    if (soup->failure.status != TC_OK || TC_RESERVE(soup->facets, 1, &soup->failure) != TC_OK) return;
    struct facet *facet = &soup->facets.items[soup->facets.count++];
    for (int i = 0; i < 9; i++) facet->corners[i / 3][i % 3] = (int32_t)corners[i / 3].e[i % 3];
    soup->six_volumes += tc_small_dot(tc_small_normal(corners), corners[0]);
}

static tc_status cover_hole(void *context, int32_t *loop, int32_t count, tc_error *error) {
    (void)error;
    facet_soup *soup = context;
    tc_xyz middle = {0};
    for (int32_t i = 0; i < count; i++) middle = tc_xyz_add(middle, tc_mesh_vertex(soup->source, loop[i]));
    middle = tc_xyz_ratio(middle, 1, count);
    for (int32_t i = 0; i < count; i++) {
        const tc_xyz corners[3] = {tc_mesh_vertex(soup->source, loop[i]),
                                   tc_mesh_vertex(soup->source, loop[(i + 1) % count]), middle};
        tc_visit_facets(corners, TC_VOXEL_SIDE, add_facet, soup);
    }
    return TC_OK;
}

static tc_status cover_holes(facet_soup *soup, tc_arcs *arcs, tc_error *error) {
    for (int32_t i = 0; i < 3 * soup->source->triangle_count; i++) {
        const int32_t *triangle = soup->source->triangles[i / 3];
        TC_APPEND(*arcs, error, (tc_arc){triangle[(i + 1) % 3], triangle[i % 3]});
    }
    return tc_visit_loops(arcs, cover_hole, soup, error);
}

static tc_status refine(const tc_mesh *surface, bool is_closed, tc_mesh *mesh, tc_error *error) {
    facet_soup soup = {.source = surface};
    tc_arcs arcs = {0};
    tc_mesh_visit_facets(surface, TC_VOXEL_SIDE, add_facet, &soup);
    if (!is_closed) cover_holes(&soup, &arcs, &soup.failure);
    free(arcs.items);
    *mesh =
        (tc_mesh){(int32_t(*)[3])soup.facets.items, malloc(((size_t)soup.facets.count + 1) * sizeof *mesh->triangles),
                  3 * soup.facets.count, soup.facets.count};
    if (soup.failure.status != TC_OK) return TC_FAIL(error, soup.failure.status, "%s", soup.failure.message);
    if (!mesh->triangles) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        mesh->triangles[i / 3][soup.six_volumes < 0 ? 2 - i % 3 : i % 3] = i;
    TC_TRY(tc_mesh_weld(mesh, error));
    int32_t(*fitted)[3] = realloc(mesh->vertices, ((size_t)mesh->vertex_count + 1) * sizeof *fitted);
    if (fitted) mesh->vertices = fitted;
    return TC_OK;
}

// Steps the count of each cell that a triangle's bounds reach, and files the triangle there if there are `members`.
static void file_triangles(const tc_shell *shell) {
    for (int32_t triangle = 0; triangle < shell->mesh.triangle_count; triangle++) {
        tc_xyz corners[3];
        tc_mesh_corners(&shell->mesh, triangle, corners);
        const tc_xyz first = tc_cell_at(tc_xyz_min(corners[0], tc_xyz_min(corners[1], corners[2]))),
                     last = tc_cell_at(tc_xyz_max(corners[0], tc_xyz_max(corners[1], corners[2])));
        for (int corner = 0; corner < 8; corner++) {
            const tc_xyz cell = tc_add_corner(first, corner);
            if (cell.e[0] > last.e[0] || cell.e[1] > last.e[1] || cell.e[2] > last.e[2]) continue;
            const int32_t place = (*tc_grid_cell(&shell->ends, cell))++;
            if (shell->members) shell->members[place] = triangle;
        }
    }
}

int32_t tc_shell_triangles(const tc_shell *shell, tc_xyz cell, const int32_t **triangles) {
    *triangles = shell->members;
    if (!tc_grid_has(&shell->ends, cell)) return 0;
    const int32_t index = tc_grid_index(&shell->ends, cell), first = index == 0 ? 0 : shell->ends.cells[index - 1];
    *triangles += first;
    return shell->ends.cells[index] - first;
}

// From the winding of the cell's lowest corner.
static int32_t winding_within(const tc_shell *shell, tc_xyz cell, tc_xyz point) {
    const int32_t *triangles, count = tc_shell_triangles(shell, cell, &triangles);
    int32_t winding = tc_grid_value(&shell->windings, cell);
    for (int32_t i = 0; i < count; i++) {
        tc_xyz corners[3];
        tc_mesh_corners(&shell->mesh, triangles[i], corners);
        winding += tc_pierce(tc_cell_origin(cell), point, corners, TC_TRIANGLE_MOVED);
    }
    return winding;
}

int32_t tc_shell_winding(const tc_shell *shell, tc_xyz point) {
    return winding_within(shell, tc_cell_at(point), point);
}

static tc_status index_shell(tc_shell *shell, const int32_t cells[3], tc_error *error) {
    const int32_t sites[3] = {cells[0] + 1, cells[1] + 1, cells[2] + 1};
    TC_TRY(tc_grid_allocate(&shell->ends, sites, error));
    TC_TRY(tc_grid_allocate(&shell->windings, sites, error));
    file_triangles(shell);
    int32_t total = 0;
    for (int32_t i = 0; i < tc_grid_count(&shell->ends); i++) {
        total += shell->ends.cells[i];
        shell->ends.cells[i] = total - shell->ends.cells[i];
    }
    shell->members = malloc(((size_t)total + 1) * sizeof *shell->members);
    if (!shell->members) return TC_NO_MEMORY(error);
    file_triangles(shell);
    for (int32_t i = 0; i < tc_grid_count(&shell->windings); i++) {
        const tc_xyz site = tc_grid_place(&shell->windings, i);
        if (site.e[0] > 0)
            shell->windings.cells[i] = winding_within(shell, tc_sub_corner(site, 1), tc_cell_origin(site));
    }
    return TC_OK;
}

tc_status tc_shell_build(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_shell *shell, tc_error *error) {
    if (shell->members) return TC_OK;
    tc_outline outline;
    tc_status status = tc_lattice_outline(tissue, mesh, &outline, error);
    if (status == TC_OK) status = refine(&outline.surface, outline.health.is_closed, &shell->mesh, error);
    tc_mesh_free(&outline.surface);
    if (status == TC_OK) status = index_shell(shell, outline.size, error);
    if (status != TC_OK) tc_shell_free(shell);
    return status;
}

void tc_shell_free(tc_shell *shell) {
    tc_mesh_free(&shell->mesh);
    free(shell->ends.cells);
    free(shell->windings.cells);
    free(shell->members);
    *shell = (tc_shell){0};
}
