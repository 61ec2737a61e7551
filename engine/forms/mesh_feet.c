// The vertices that a mesh stands on, however it lies.
#include "engine/forms/mesh_beads.h"

enum {
    FOOT_REACH = 4, // Feet are sought toward the whole points on a cube of this half-width.
    FOOT_DIRECTIONS = 24 * FOOT_REACH * FOOT_REACH + 2
};

// A way that a mesh might lie on a plane.
typedef struct stance {
    tc_xyz down, vertex; // The vertex that would touch.
    int64_t feet;        // How far down the feet so far reach.
} stance;

static void find_stances(const tc_mesh *mesh, stance *stances) {
    const int width = 2 * FOOT_REACH + 1;
    for (int i = 0; i < width * width * width; i++) {
        const tc_xyz toward =
            tc_xyz_sub(tc_xyz_of(i % width, i / width % width, i / width / width), tc_xyz_all(FOOT_REACH));
        if (tc_xyz_peak(toward) < FOOT_REACH) continue;
        tc_xyz down;
        tc_xyz_split(tc_askew(toward), &down);
        int32_t best = 0;
        int64_t most = INT64_MIN;
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            const int64_t height = tc_height_along(tc_mesh_vertex(mesh, vertex), down);
            if (height > most) best = vertex;
            most = tc_max(most, height);
        }
        *stances++ = (stance){down, tc_mesh_vertex(mesh, best), -TC_ONE(62)};
    }
}

// Each foot goes where the mesh would sink farthest into a plane if it stood on those so far.
tc_status tc_add_mesh_feet(const tc_tool_form *form, tc_beads *beads, tc_error *error) {
    stance stances[FOOT_DIRECTIONS];
    find_stances(&form->mesh, stances);
    for (int foot = 0; foot < TC_MAX_FEET; foot++) {
        const stance *worst = NULL;
        int64_t deepest = 0;
        for (int i = 0; i < FOOT_DIRECTIONS; i++) {
            const int64_t depth = tc_height_along(stances[i].vertex, stances[i].down) - stances[i].feet;
            if (depth > deepest) worst = &stances[i];
            deepest = tc_max(deepest, depth);
        }
        if (!worst) break;
        TC_APPEND(*beads, error, (tc_bead){tc_form_point(form, worst->vertex), form->form.solid.radius});
        for (int i = 0; i < FOOT_DIRECTIONS; i++)
            stances[i].feet = tc_max(stances[i].feet, tc_height_along(worst->vertex, stances[i].down));
    }
    return TC_OK;
}
