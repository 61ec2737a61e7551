#include "api/details.h"
#include "api/tasks/evidence.h"
#include "api/vectors.h"
#include "engine/materials/regions.h"
#include "engine/tissue/places.h"

enum { NUDGE = 64 }; // In a voxel: an edge that lies in the surface is tested just inside its cell.

static int32_t heaviest_piece(const tc_topology *topology) {
    int32_t heaviest = 0;
    for (int32_t i = 1; i < topology->pieces.count; i++)
        if (topology->pieces.items[i].fill > topology->pieces.items[heaviest].fill) heaviest = i;
    return heaviest;
}

static bool add_inclusions(const tc_body *body, int32_t kept, cJSON *wounds) {
    const tc_topology *topology = &body->topology;
    double removed[TC_MAX_REGIONS] = {0}, total[TC_MAX_REGIONS] = {0};
    bool has_inclusions = false;
    TC_EACH(const tc_region, region, body->regions) has_inclusions |= region->kind == TC_REGION_INCLUSION;
    for (int32_t copy = 0; has_inclusions && topology->pieces.count > 1 && copy < topology->copies.count; copy++) {
        if (topology->copies.items[copy].real == 0) continue;
        int64_t shares[TC_MAX_REGIONS];
        tc_region_shares(body, tc_cell_of_copy(topology, copy), shares);
        for (int32_t i = 0; i < body->regions.count; i++) {
            const double volume = tc_volume_of(body, topology->copies.items[copy].fill) * tc_real(shares[i], 16);
            total[i] += volume;
            removed[i] += tc_piece_of_copy(topology, copy) == kept ? 0 : volume;
        }
    }
    cJSON *inclusions = cJSON_AddObjectToObject(wounds, "inclusions");
    bool is_whole = inclusions;
    for (int32_t i = 0; i < body->regions.count; i++) {
        if (body->regions.items[i].kind != TC_REGION_INCLUSION || total[i] == 0) continue;
        cJSON *inclusion = cJSON_AddObjectToObject(inclusions, body->regions.items[i].name);
        is_whole &= cJSON_AddNumberToObject(inclusion, "volume", total[i]) &&
                    cJSON_AddNumberToObject(inclusion, "removed", removed[i]);
    }
    return is_whole;
}

static bool add_removed(const tc_body *body, cJSON *wounds) {
    const int32_t kept = heaviest_piece(&body->topology);
    int64_t fill = 0;
    for (int32_t i = 0; i < body->topology.pieces.count; i++)
        fill += i == kept ? 0 : body->topology.pieces.items[i].fill;
    return cJSON_AddNumberToObject(wounds, "removed", tc_volume_of(body, fill)) && add_inclusions(body, kept, wounds);
}

// The walls of one wound: in one piece, or in two that a stitch joins.
static bool belong_together(const tc_sim *sim, const tc_body *body, const int32_t copies[2]) {
    const int32_t first = tc_piece_of_copy(&body->topology, copies[0]);
    const int32_t second = tc_piece_of_copy(&body->topology, copies[1]);
    if (first == second) return true;
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (tie->tool >= 0 || !tie->is_holding || tie->ends[0].body != body->index || tie->ends[1].body != body->index)
            continue;
        const int32_t from = tc_piece_of_copy(&body->topology, (int32_t)tie->ends[0].copy);
        const int32_t to = tc_piece_of_copy(&body->topology, (int32_t)tie->ends[1].copy);
        if ((from == first && to == second) || (from == second && to == first)) return true;
    }
    return false;
}

// The copies on each side of a crossing that is in the tissue, lower end first.
static bool find_walls(const tc_body *body, const tc_crossing *crossing, int32_t copies[2]) {
    const tc_topology *topology = &body->topology;
    const int axis = crossing->edge % 3;
    const tc_xyz site = tc_grid_place(&topology->sites, crossing->edge / 3);
    const tc_xyz place = tc_crossing_place(topology, crossing);
    for (int side = 0; side < 4; side++) {
        const int corner = tc_edge_corner(axis, side);
        const tc_xyz cell = tc_sub_corner(site, corner);
        copies[0] = tc_copy_owning(topology, cell, corner);
        copies[1] = tc_copy_owning(topology, cell, corner | 1 << axis);
        const tc_xyz inward = tc_xyz_sub(tc_xyz_add(tc_cell_origin(cell), tc_xyz_all(TC_VOXEL_SIDE / 2)), place);
        if (copies[0] >= 0 && copies[1] >= 0 &&
            tc_shell_winding(&body->shell, tc_xyz_add(place, tc_xyz_ratio(inward, 1, NUDGE))) != 0)
            return true;
    }
    return false;
}

// Along the wall's normal as it is now, so that walls that have only slid are not apart.
static double opening_at(const tc_sim *sim, const tc_body *body, const tc_crossing *crossing, const int32_t copies[2]) {
    tc_xyz corners[8];
    tc_copy_corners(sim, body, copies[0], corners);
    tc_cell_map map;
    if (!tc_map_cell(corners, &map)) return 0;
    tc_vec normal = {0};
    for (int axis = 0; axis < 3; axis++) {
        const tc_vec face = tc_vec_cross(tc_real_vec(map.edges.row[(axis + 1) % 3], TC_LENGTH_BITS),
                                         tc_real_vec(map.edges.row[(axis + 2) % 3], TC_LENGTH_BITS));
        normal = tc_vec_add(normal, tc_vec_scale(face, crossing->normal[axis]));
    }
    const tc_xyz place = tc_crossing_place(&body->topology, crossing);
    const tc_xyz apart =
        tc_xyz_sub(tc_copy_position(sim, body, copies[1], place), tc_copy_position(sim, body, copies[0], place));
    const double length = tc_vec_length(normal) * (crossing->normal[crossing->edge % 3] < 0 ? -1 : 1);
    return length == 0 ? 0 : fmax(tc_vec_dot(tc_real_vec(apart, TC_LENGTH_BITS), normal) / length, 0);
}

static bool add_gap(const tc_sim *sim, const tc_body *body, cJSON *wounds) {
    double widest = -1;
    tc_xyz where = {0};
    TC_EACH(const tc_crossing, crossing, body->topology.crossings) {
        int32_t copies[2];
        if (!find_walls(body, crossing, copies) || !belong_together(sim, body, copies)) continue;
        const double opening = opening_at(sim, body, crossing, copies);
        if (opening > widest) where = tc_rest_position(body, tc_crossing_place(&body->topology, crossing));
        widest = fmax(widest, opening);
    }
    return widest < 0 || (cJSON_AddNumberToObject(wounds, "gap", widest) &&
                          tc_add_vec(wounds, "gap_at", tc_real_vec(where, TC_LENGTH_BITS)));
}

tc_status tc_record_wounds(tc_world *world, tc_error *error) {
    for (int32_t i = 0; i < world->sim->body_count; i++) {
        tc_body *body = world->sim->bodies[i];
        if (body->topology.crossings.count == 0) continue;
        TC_TRY(tc_shell_build(&body->shape, &body->mesh, &body->shell, error));
        cJSON *wounds = cJSON_CreateObject();
        const bool is_whole = cJSON_AddNumberToObject(wounds, "pieces", body->topology.pieces.count) &&
                              add_removed(body, wounds) && add_gap(world->sim, body, wounds);
        TC_TRY(tc_record_details(world, "wounds", i, wounds, is_whole, error));
    }
    return TC_OK;
}
