#include "engine/fabrics/insides.h"

#include "engine/cutting/partition.h"
#include "engine/fabrics/tracks.h"
#include "engine/tissue/bodies.h"
#include "engine/tissue/places.h"
#include "kernels/nodes.h"

tc_status tc_need_shells_near(const tc_sim *sim, const tc_fabric *fabric, tc_error *error) {
    for (int32_t i = 0; i < sim->body_count; i++)
        if (tc_might_touch_body(fabric->weave, i)) TC_TRY(tc_need_shell(sim->bodies[i], error));
    return TC_OK;
}

// A copy's own part of its cell, and within the body's surface.
static bool is_material(const tc_body *body, int32_t copy, tc_xyz place) {
    return tc_copy_at(&body->topology, place) == copy && tc_shell_winding(&body->shell, place) != 0;
}

// Voxels are taken as parallelepipeds, which leave small gaps between them.
static bool locate_in(const tc_sim *sim, const tc_body *body, tc_xyz position, tc_tie_end *found) {
    const tc_topology *topology = &body->topology;
    int64_t least = TC_VOXEL_SIDE / 8;
    bool is_found = false;
    for (int32_t copy = 0; copy < topology->copies.count; copy++) {
        const tc_copy *own = &topology->copies.items[copy];
        if (!own->real ||
            tc_xyz_peak(tc_xyz_sub(tc_node_position(&sim->scene, body->layout.slot_of_node.items[own->node[0]]),
                                   position)) > 4 * body->voxel)
            continue;
        tc_xyz corners[8];
        tc_cell_map map;
        tc_copy_corners(sim, body, copy, corners);
        if (!tc_map_cell(corners, &map)) continue;
        const tc_xyz cell = tc_cell_of_copy(topology, copy),
                     exact = tc_xyz_add(tc_cell_origin(cell), tc_map_position(&map, position));
        const tc_xyz place = tc_clamp_to_cell(exact, cell, 1);
        const int64_t miss = tc_xyz_peak(tc_xyz_sub(exact, place));
        if (miss >= least || !is_material(body, copy, place)) continue;
        least = miss;
        is_found = true;
        *found = (tc_tie_end){body->index, copy, place, place, own->real};
    }
    return is_found;
}

bool tc_locate_material(const tc_sim *sim, const tc_fabric *fabric, tc_xyz position, tc_tie_end *found) {
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        if (tc_might_touch_body(fabric->weave, i) && tc_boxes_meet(position, position, body->lower, body->upper, 0) &&
            locate_in(sim, body, position, found))
            return true;
    }
    return false;
}

static bool is_deep(const tc_sim *sim, const tc_fabric *fabric, tc_xyz position, int64_t depth) {
    tc_tie_end unused;
    for (int i = 0; i < 6; i++) {
        tc_xyz probe = position;
        probe.e[i / 2] += i % 2 == 0 ? depth : -depth;
        if (!tc_locate_material(sim, fabric, probe, &unused)) return false;
    }
    return true;
}

// A body that some of its thread is in, other than by a track, or -1.
static int64_t find_host(const tc_sim *sim, const tc_fabric *fabric, bool must_be_deep) {
    tc_particle_start *starts = sim->scene.particle_starts + fabric->weave->first[TC_PARTICLES];
    for (int32_t i = 0; i < fabric->particles.count; i++) starts[i].is_buried = false;
    tc_bury_particles(fabric, starts);
    for (int32_t i = (int32_t)fabric->needle.rigid; i < fabric->particles.count; i++) {
        const tc_xyz position = fabric->particles.items[i].position;
        tc_tie_end point;
        if (!starts[i].is_buried && tc_locate_material(sim, fabric, position, &point) &&
            (!must_be_deep || is_deep(sim, fabric, position, sim->bodies[point.body]->voxel / 2)))
            return point.body;
    }
    return -1;
}

// One that is tied to tissue may well start within it.
tc_status tc_check_if_sunken(const tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    const bool is_moved =
        (fabric->settling == 0 || fabric->root.has_jumped || fabric->has_new_tissue) && fabric->eyelets.count == 0;
    fabric->has_new_tissue = false;
    if (fabric->triangles.count > 0 || !(is_moved || fabric->is_sunken)) return TC_OK;
    TC_TRY(tc_need_shells_near(sim, fabric, error));
    const int64_t host = find_host(sim, fabric, !fabric->is_sunken);
    if (host >= 0 && !fabric->is_sunken)
        tc_sim_notify(sim, TC_EVENT_WARNING, (int32_t)host,
                      "%s'%s' starts inside '%s', and will pass through tissue until it is clear: give it other points",
                      fabric->kind == TC_FABRIC_NEEDLE ? "the thread of " : "", fabric->name, sim->bodies[host]->name);
    fabric->is_sunken = host >= 0;
    return TC_OK;
}
