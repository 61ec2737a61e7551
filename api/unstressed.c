#include "api/unstressed.h"

#include "api/vectors.h"
#include "engine/cutting/partition.h"
#include "engine/materials/grains.h"
#include "engine/tissue/places.h"

enum { SAMPLES = 256 };

// Places and directions here are at rest, in voxels.
static tc_vec rest_of(const tc_material_point *point) {
    return (tc_vec){point->rest[0], point->rest[1], point->rest[2]};
}

static tc_xyz lattice_place(tc_vec place) {
    return tc_xyz_of(llround(place.x * TC_VOXEL_SIDE), llround(place.y * TC_VOXEL_SIDE),
                     llround(place.z * TC_VOXEL_SIDE));
}

// -1 outside the tissue. A place on its surface is inside.
static int32_t copy_at(const tc_topology *topology, tc_vec place) {
    for (int corner = 0; corner < 8; corner++) {
        const tc_xyz nudged = tc_xyz_sub(tc_xyz_add(lattice_place(place), tc_xyz_all(TC_INSET)),
                                         tc_xyz_scale(tc_corner_offset(corner), 2 * TC_INSET, 0));
        if (tc_first_copy(topology, tc_cell_at(nudged)) >= 0) return tc_copy_at(topology, nudged);
    }
    return -1;
}

// Unstressed, F is the inverse of the prestretch.
static double relaxed_length(const tc_world *world, const tc_body *body, int32_t copy, tc_vec stride) {
    const tc_matrix prestretch = tc_copy_prestretch(world->sim, body, copy);
    tc_vec rows[3];
    for (int i = 0; i < 3; i++) rows[i] = tc_real_vec(prestretch.row[i], TC_UNIT_BITS);
    const tc_vec sum = tc_vec_add(tc_vec_add(tc_vec_scale(tc_vec_cross(rows[1], rows[2]), stride.x),
                                             tc_vec_scale(tc_vec_cross(rows[2], rows[0]), stride.y)),
                                  tc_vec_scale(tc_vec_cross(rows[0], rows[1]), stride.z));
    return tc_vec_length(sum) / fmax(tc_vec_dot(rows[0], tc_vec_cross(rows[1], rows[2])), 1e-3) *
           tc_real(body->voxel, TC_LENGTH_BITS);
}

// What has been cut out from between them does not count.
static double length_at_rest(const tc_world *world, const tc_body *body, const tc_material_point *from,
                             const tc_material_point *to) {
    const tc_topology *topology = &body->topology;
    const tc_vec stride = tc_vec_scale(tc_vec_sub(rest_of(to), rest_of(from)), 1.0 / SAMPLES);
    double length = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const int32_t copy = copy_at(topology, tc_vec_add(rest_of(from), tc_vec_scale(stride, i + 0.5)));
        const int32_t piece = copy < 0 ? 0 : topology->pieces.items[tc_piece_of_copy(topology, copy)].id;
        if (piece == from->piece || piece == to->piece) length += relaxed_length(world, body, copy, stride);
    }
    return length;
}

static tc_xyz position_of(const tc_world *world, const tc_material_point *point) {
    return tc_copy_position(world->sim, world->sim->bodies[point->body], point->copy, lattice_place(rest_of(point)));
}

// The way from one point to the other, as the material at the first has it.
static tc_vec heading(const tc_world *world, const tc_material_point *from, const tc_material_point *to) {
    tc_xyz corners[8];
    tc_cell_map map;
    tc_copy_corners(world->sim, world->sim->bodies[from->body], from->copy, corners);
    if (!tc_map_cell(corners, &map)) return (tc_vec){0};
    return tc_real_vec(tc_map_vector(&map, tc_xyz_sub(position_of(world, to), position_of(world, from))),
                       TC_LATTICE_BITS);
}

// Along that way, until it leaves the point's piece. A slight lean is dropped, so that it can run along a surface.
static double bite_length(const tc_world *world, const tc_material_point *point, tc_vec way) {
    const tc_body *body = world->sim->bodies[point->body];
    const tc_topology *topology = &body->topology;
    const double slight = tc_vec_length(way) / 4;
    const tc_vec stride = tc_vec_scale(
        (tc_vec){fabs(way.x) < slight ? 0 : way.x, fabs(way.y) < slight ? 0 : way.y, fabs(way.z) < slight ? 0 : way.z},
        1.0 / SAMPLES);
    double length = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const int32_t copy = copy_at(topology, tc_vec_add(rest_of(point), tc_vec_scale(stride, i + 0.5)));
        if (copy < 0 || tc_piece_of_copy(topology, copy) != tc_piece_of_copy(topology, point->copy)) break;
        const tc_copy *own = &topology->copies.items[copy];
        const double share = own->real == TC_ALL_CORNERS
                                 ? fmin((double)own->fill / fmax(topology->copies.items[point->copy].fill, 1), 1)
                                 : 1;
        length += share * relaxed_length(world, body, copy, stride);
    }
    return length;
}

static bool are_alike(tc_vec a, tc_vec b) { return tc_vec_dot(a, b) >= 0.8 * tc_vec_length(a) * tc_vec_length(b); }

// Two points that face each other as they did at rest have a line through the tissue as it was. Others have only the
// tissue from each to its own surface.
double tc_unstressed_length(const tc_world *world, const tc_material_point *from, const tc_material_point *to) {
    const tc_vec onward = heading(world, from, to), back = heading(world, to, from),
                 line = tc_vec_sub(rest_of(to), rest_of(from));
    if (from->body == to->body &&
        (from->piece == to->piece || (are_alike(onward, line) && are_alike(back, tc_vec_scale(line, -1)))))
        return length_at_rest(world, world->sim->bodies[from->body], from, to);
    return bite_length(world, from, onward) + bite_length(world, to, back);
}
