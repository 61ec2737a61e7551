#include "api/exports/grids.h"

#include <string.h>

#include "api/quantise.h"
#include "engine/materials/regions.h"
#include "engine/tissue/places.h"
#include "kernels/nodes.h"
#include "render/figures/fabrics.h"
#include "render/figures/fields.h"

// clang-format off
#define OF_POINTS(name, components) {name, components, false, false}
#define OF_CELLS(name, components) {name, components, true, false}
#define LABEL(name) {name, 1, true, true}

static const tc_vtk_field fields[TC_PARTS][TC_VTK_MOST_FIELDS] = {
    [TC_PART_VOXELS] = {OF_POINTS("displacement", 3), OF_POINTS("velocity", 3),
                        LABEL("body"), LABEL("piece"), LABEL("region"), OF_CELLS("fill", 1),
                        OF_CELLS("strain", 1), OF_CELLS("stress", 1),
                        OF_CELLS("strain_tensor", 6), OF_CELLS("stress_tensor", 6)},
    [TC_PART_SURFACE] = {OF_POINTS("displacement", 3), OF_POINTS("strain", 1), OF_POINTS("stress", 1),
                         LABEL("body"), LABEL("piece"), LABEL("region"), LABEL("wall")},
    [TC_PART_FABRICS] = {OF_POINTS("displacement", 3), OF_POINTS("radius", 1),
                         LABEL("fabric"), OF_CELLS("tension", 1)},
    [TC_PART_TOOLS] = {LABEL("tool")}};
// clang-format on

// `more` is the rest of its row, after its displacement.
static tc_status add_moved_point(tc_vtk_grid *grid, tc_xyz position, tc_xyz rest, tc_vec more, tc_error *error) {
    const tc_vec at = tc_real_vec(position, TC_LENGTH_BITS);
    const tc_vec moved = tc_real_vec(tc_xyz_sub(position, rest), TC_LENGTH_BITS);
    return tc_vtk_add_point(grid, (double[]){at.x, at.y, at.z, moved.x, moved.y, moved.z, more.x, more.y, more.z},
                            error);
}

static tc_status add_node(tc_vtk_grid *grid, const tc_sim *sim, const tc_body *body, int32_t node, tc_error *error) {
    const tc_xyz site = tc_grid_place(&body->topology.sites, body->topology.nodes.items[node].site);
    const int32_t slot = body->layout.slot_of_node.items[node];
    return add_moved_point(grid, tc_node_position(&sim->scene, slot),
                           tc_rest_position(body, tc_xyz_scale(site, TC_VOXEL_SIDE, 0)),
                           tc_real_vec(tc_node_velocity(&sim->scene, slot), TC_VELOCITY_BITS), error);
}

static tc_status add_voxel(tc_vtk_grid *grid, const tc_sim *sim, const tc_body *body, int32_t index,
                           const int32_t *point_of_node, tc_error *error) {
    static const int round_each_face[8] = {0, 1, 3, 2, 4, 5, 7, 6};
    const tc_copy *copy = &body->topology.copies.items[index];
    int32_t corners[8];
    for (int i = 0; i < 8; i++) corners[i] = point_of_node[copy->node[round_each_face[i]]];
    const tc_xyz middle = tc_xyz_add(tc_xyz_scale(tc_cell_of_copy(&body->topology, index), TC_VOXEL_SIDE, 0),
                                     tc_xyz_all(TC_VOXEL_SIDE / 2));
    const tc_voxel_load load = tc_measure_voxel(sim, body, index);
    double row[18] = {body->index,
                      tc_piece_id_of_copy(body, index),
                      tc_region_at(body, middle),
                      tc_real(copy->fill, TC_FILL_BITS),
                      load.strain,
                      load.stress};
    memcpy(row + 6, load.strain_tensor, sizeof load.strain_tensor);
    memcpy(row + 12, load.stress_tensor, sizeof load.stress_tensor);
    return tc_vtk_add_cell(grid, TC_VTK_HEXAHEDRON, corners, row, error);
}

static tc_status add_voxels(tc_vtk_grid *grid, const tc_sim *sim, const tc_body *body, tc_error *error) {
    const tc_topology *topology = &body->topology;
    int32_t *point_of_node = calloc((size_t)topology->nodes.count + 1, sizeof *point_of_node);
    tc_status status = point_of_node ? TC_OK : TC_NO_MEMORY(error);
    for (int32_t node = 0; node < topology->nodes.count && status == TC_OK; node++) {
        point_of_node[node] = tc_vtk_point_count(grid);
        if (topology->nodes.items[node].piece != TC_GONE) status = add_node(grid, sim, body, node, error);
    }
    for (int32_t copy = 0; copy < topology->copies.count && status == TC_OK; copy++)
        if (topology->copies.items[copy].real) status = add_voxel(grid, sim, body, copy, point_of_node, error);
    free(point_of_node);
    return status;
}

static tc_status add_skin(tc_vtk_grid *grid, const tc_sim *sim, const tc_body *body, const tc_skin *skin,
                          const tc_field *strain, const tc_field *stress, tc_error *error) {
    const tc_surface_vertex *vertices = skin->surface.vertices.items;
    const int32_t first = tc_vtk_point_count(grid);
    for (int32_t i = 0; i < skin->surface.vertices.count; i++) {
        const int32_t copy = vertices[i].copy;
        const tc_xyz rest = tc_vertex_place(&skin->surface, i);
        const tc_float3 place = tc_float3_of(rest, TC_LATTICE_BITS);
        const tc_vec loads = {tc_field_at(strain, body, copy, place), tc_field_at(stress, body, copy, place), 0};
        TC_TRY(
            add_moved_point(grid, tc_copy_position(sim, body, copy, rest), tc_rest_position(body, rest), loads, error));
    }
    TC_EACH(const tc_surface_face, face, skin->surface.faces) {
        const int32_t *own = face->vertex, corners[] = {first + own[0], first + own[1], first + own[2]};
        const uint8_t *regions = skin->regions;
        const double row[] = {body->index, tc_piece_id_of_copy(body, vertices[own[0]].copy),
                              regions[own[regions[own[1]] == regions[own[2]]]], face->is_wall};
        TC_TRY(tc_vtk_add_cell(grid, TC_VTK_TRIANGLE, corners, row, error));
    }
    return TC_OK;
}

static tc_status add_surface(tc_vtk_grid *grid, const tc_replay_moment *moment, const tc_body *body, tc_error *error) {
    tc_skin *skin = &moment->renderer->skins[body->index];
    TC_TRY(tc_update_skin(body, skin, error));
    tc_field strain, stress = {0};
    tc_status status = tc_measure_field(moment->sim, body, TC_COLOUR_STRAIN, &strain, error);
    if (status == TC_OK) status = tc_measure_field(moment->sim, body, TC_COLOUR_STRESS, &stress, error);
    if (status == TC_OK) status = add_skin(grid, moment->sim, body, skin, &strain, &stress, error);
    free(strain.of_node);
    free(stress.of_node);
    return status;
}

static tc_status add_fabric(tc_vtk_grid *grid, const tc_fabric *fabric, tc_error *error) {
    const int32_t first = tc_vtk_point_count(grid);
    for (int32_t i = 0; i < fabric->particles.count; i++)
        TC_TRY(add_moved_point(grid, fabric->particles.items[i].position, fabric->particles.items[i].made,
                               (tc_vec){.x = tc_particle_radius(fabric, i)}, error));
    TC_EACH(const tc_triangle, triangle, fabric->triangles) {
        const int32_t *own = triangle->corners, corners[] = {first + own[0], first + own[1], first + own[2]};
        TC_TRY(tc_vtk_add_cell(grid, TC_VTK_TRIANGLE, corners, (double[]){fabric->index, 0}, error));
    }
    if (tc_is_cloth(fabric)) return TC_OK;
    TC_EACH(const tc_segment, segment, fabric->segments) {
        const int32_t ends[] = {first + (int32_t)segment->ends[0], first + (int32_t)segment->ends[1]};
        const double row[] = {fabric->index, tc_real(segment->tension, TC_NEWTON_BITS)};
        TC_TRY(tc_vtk_add_cell(grid, TC_VTK_LINE, ends, row, error));
    }
    return TC_OK;
}

static tc_status add_figure(tc_vtk_grid *grid, const tc_sim *sim, const tc_stage *stage, const tc_figure *figure,
                            tc_error *error) {
    const tc_axes axes = figure->kind == TC_FIGURE_TOOL ? tc_axes_of(&sim->tools[figure->index].placement)
                                                        : (tc_axes){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};
    const int32_t shift = tc_vtk_point_count(grid) - figure->vertices.first;
    for (int32_t i = figure->vertices.first; i < figure->vertices.end; i++) {
        const tc_float3 at = axes.origin + tc_along_axes(&axes, stage->vertices.items[i].position);
        TC_TRY(tc_vtk_add_point(grid, (double[]){at[0], at[1], at[2]}, error));
    }
    for (int32_t i = figure->faces.first; i < figure->faces.end; i++) {
        const int32_t *own = stage->faces.items[i].vertex, corners[] = {shift + own[0], shift + own[1], shift + own[2]};
        TC_TRY(tc_vtk_add_cell(grid, TC_VTK_TRIANGLE, corners, (double[]){figure->index}, error));
    }
    return TC_OK;
}

tc_status tc_fill_grid(const tc_replay_moment *moment, tc_scenery *scenery, tc_scene_part part, tc_vtk_grid *grid,
                       tc_error *error) {
    const tc_sim *sim = moment->sim;
    *grid = (tc_vtk_grid){.fields = fields[part], .time = (double)sim->steps / (double)sim->settings.rate};
    if (part == TC_PART_TOOLS) {
        TC_TRY(tc_set_scenery(scenery, moment, part, error));
        TC_EACH(const tc_figure, figure, scenery->figures)
            TC_TRY(add_figure(grid, sim, &scenery->stage, figure, error));
    } else if (part == TC_PART_FABRICS) {
        TC_EACH_FABRIC(fabric, sim) TC_TRY(add_fabric(grid, fabric, error));
    } else {
        for (int32_t i = 0; i < sim->body_count; i++)
            TC_TRY(part == TC_PART_VOXELS ? add_voxels(grid, sim, sim->bodies[i], error)
                                          : add_surface(grid, moment, sim->bodies[i], error));
    }
    return TC_OK;
}
