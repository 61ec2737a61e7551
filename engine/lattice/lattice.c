#include "engine/lattice/lattice.h"

#include "engine/lattice/voxelise.h"
#include "engine/list.h"

// An extent within 0.1% of a voxel of a whole count takes that count.
enum { COUNT_TOLERANCE = TC_VOXEL_SIDE / 1000 + 1 };

tc_status tc_lattice_choose_size(const tc_add_tissue_command *tissue, int32_t size[3], tc_xyz *extent,
                                 tc_error *error) {
    int64_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t exact = tc_max(tc_mul_div(tissue->size.e[axis], TC_VOXEL_SIDE, tissue->voxel), 1);
        size[axis] = (int32_t)tc_max((exact - COUNT_TOLERANCE + TC_VOXEL_SIDE - 1) / TC_VOXEL_SIDE, 1);
        extent->e[axis] = tc_min(exact, (int64_t)size[axis] * TC_VOXEL_SIDE);
        cells *= size[axis];
    }
    if (tc_max(size[0], tc_max(size[1], size[2])) <= TC_MAX_RESOLUTION && cells <= TC_MAX_LATTICE_CELLS) return TC_OK;
    return TC_REFUSE(
        error,
        "a lattice of %d x %d x %d voxels is past the limit of %d along an axis and %d in all: use larger voxels",
        size[0], size[1], size[2], TC_MAX_RESOLUTION, TC_MAX_LATTICE_CELLS);
}

static tc_status make_surface(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_xyz extent, tc_mesh *surface,
                              tc_mesh_health *health, tc_error *error) {
    health->is_closed = true;
    if (tissue->shape == TC_BODY_BOX) return tc_mesh_box(extent, surface, error);
    if (tissue->shape == TC_BODY_ELLIPSOID) return tc_mesh_ellipsoid(extent, surface, error);
    TC_TRY(tc_mesh_copy(mesh, surface, error));
    TC_TRY(tc_mesh_repair(surface, health, error));
    if (health->is_patch)
        return TC_REFUSE(
            error,
            "the mesh is an open patch (%d open edges) with no inside: tissue needs a surface that encloses a volume",
            health->open_edges);
    for (int32_t i = 0; i < surface->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            int32_t *value = &surface->vertices[i][axis];
            *value = (int32_t)tc_min(
                tc_mul_div(*value, TC_ONE(TC_LENGTH_BITS - TC_MESH_BITS + TC_LATTICE_BITS), tissue->voxel),
                extent.e[axis]);
        }
    return TC_OK;
}

static tc_status number_nodes(tc_lattice *lattice, tc_error *error) {
    const int32_t *size = lattice->fills.size;
    TC_TRY(tc_grid_allocate(&lattice->nodes, (const int32_t[]){size[0] + 1, size[1] + 1, size[2] + 1}, error));
    for (int32_t i = 0; i < tc_grid_count(&lattice->fills); i++) {
        if (lattice->fills.cells[i] == 0) continue;
        const tc_xyz voxel = tc_grid_place(&lattice->fills, i);
        for (int corner = 0; corner < 8; corner++)
            *tc_grid_cell(&lattice->nodes, tc_xyz_add(voxel, tc_corner_offset(corner))) = 1;
    }
    for (int32_t i = 0; i < tc_grid_count(&lattice->nodes); i++)
        if (lattice->nodes.cells[i]) lattice->nodes.cells[i] = ++lattice->node_count;
    return TC_OK;
}

static tc_status find_pieces(tc_lattice *lattice, tc_error *error) {
    int32_t *parent = lattice->piece_of_node = calloc((size_t)lattice->node_count + 1, sizeof *parent);
    if (!parent) return TC_NO_MEMORY(error);
    for (int32_t node = 0; node < lattice->node_count; node++) parent[node] = node;
    for (int32_t i = 0; i < tc_grid_count(&lattice->fills); i++) {
        if (lattice->fills.cells[i] == 0) continue;
        const tc_xyz voxel = tc_grid_place(&lattice->fills, i);
        for (int corner = 1; corner < 8; corner++)
            tc_join_roots(parent, tc_lattice_node(lattice, voxel, 0), tc_lattice_node(lattice, voxel, corner));
    }
    // A parent comes before its children, so it already holds its piece.
    for (int32_t node = 0; node < lattice->node_count; node++)
        parent[node] = parent[node] == node ? lattice->piece_count++ : parent[parent[node]];
    return TC_OK;
}

tc_status tc_lattice_connect(tc_lattice *lattice, int32_t voxel_budget, tc_error *error) {
    for (int32_t i = 0; i < tc_grid_count(&lattice->fills); i++) lattice->voxel_count += lattice->fills.cells[i] != 0;
    if (lattice->voxel_count == 0)
        return TC_REFUSE(error, "the shape has no inside: it is an open patch, or far thinner than a voxel");
    if (lattice->voxel_count > voxel_budget)
        return TC_REFUSE(error, "%d more voxels would pass the limit of %d in a world: use larger voxels",
                         lattice->voxel_count, TC_MAX_VOXELS);
    TC_TRY(number_nodes(lattice, error));
    return find_pieces(lattice, error);
}

static tc_status fill_lattice(tc_lattice *lattice, const tc_mesh *surface, const tc_xyz *box, int32_t voxel_budget,
                              tc_error *error) {
    if (box)
        tc_voxelise_box(*box, &lattice->fills);
    else
        TC_TRY(tc_voxelise_mesh(surface, lattice->health.is_closed, &lattice->fills, error));
    TC_TRY(tc_lattice_connect(lattice, voxel_budget, error));
    return tc_lattice_find_points(lattice, surface, error);
}

tc_status tc_lattice_outline(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_outline *outline,
                             tc_error *error) {
    *outline = (tc_outline){0};
    TC_TRY(tc_lattice_choose_size(tissue, outline->size, &outline->extent, error));
    return make_surface(tissue, mesh, outline->extent, &outline->surface, &outline->health, error);
}

tc_status tc_lattice_build(const tc_add_tissue_command *tissue, const tc_mesh *mesh, int32_t voxel_budget,
                           tc_lattice *lattice, tc_error *error) {
    tc_outline outline;
    tc_status status = tc_lattice_outline(tissue, mesh, &outline, error);
    *lattice = (tc_lattice){.health = outline.health};
    if (status == TC_OK) status = tc_grid_allocate(&lattice->fills, outline.size, error);
    if (status == TC_OK)
        status = fill_lattice(lattice, &outline.surface, tissue->shape == TC_BODY_BOX ? &outline.extent : NULL,
                              voxel_budget, error);
    tc_mesh_free(&outline.surface);
    return status;
}

void tc_lattice_free(tc_lattice *lattice) {
    free(lattice->fills.cells);
    free(lattice->nodes.cells);
    free(lattice->piece_of_node);
    free(lattice->points);
}
