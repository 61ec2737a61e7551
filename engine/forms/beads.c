// Beads and feet for the forms that have a formula.
#include "engine/forms/mesh_beads.h"

enum { THICK_PLATE = 4, FOOT_INTERVALS = 4 };

static int64_t intervals_in(int64_t length, int64_t spacing, int64_t most) {
    return tc_min((length + spacing - 1) / spacing, most);
}

// A sphere is a capsule of no length.
static tc_status add_axis_balls(const tc_form *form, int64_t intervals, int64_t thick, tc_beads *beads,
                                tc_error *error) {
    const int64_t half = form->solid.half_size.e[1];
    // Where one end's ball holds the other's, it alone reaches the surface.
    const bool is_ball = tc_abs(form->taper) >= 2 * half;
    const int64_t whole = is_ball ? 1 : intervals, first = is_ball && form->taper > 0, last = is_ball ? first : whole;
    for (int64_t i = first; i <= last; i++) {
        const tc_bead bead = {tc_xyz_of(0, tc_mul_div(half, 2 * i - whole, whole), 0),
                              form->solid.radius + tc_mul_div(form->taper, i, whole)};
        if (bead.radius < thick) TC_APPEND(*beads, error, bead);
    }
    return TC_OK;
}

// A side of no length has no intervals, and its edges are one.
static tc_status add_box_edges(const tc_solid *box, tc_xyz intervals, tc_beads *beads, tc_error *error) {
    for (int corner = 0; corner < 8; corner++) {
        tc_xyz place = box->half_size;
        bool is_repeat = false;
        for (int axis = 0; axis < 3; axis++) {
            if (corner >> axis & 1)
                is_repeat = is_repeat || place.e[axis] == 0;
            else
                place.e[axis] = -place.e[axis];
        }
        if (is_repeat) continue;
        TC_APPEND(*beads, error, (tc_bead){place, box->radius});
        for (int axis = 0; axis < 3; axis++)
            for (int64_t i = 1; place.e[axis] < 0 && i < intervals.e[axis]; i++) {
                tc_bead bead = {place, box->radius};
                bead.centre.e[axis] = tc_mul_div(box->half_size.e[axis], 2 * i - intervals.e[axis], intervals.e[axis]);
                TC_APPEND(*beads, error, bead);
            }
    }
    return TC_OK;
}

static tc_status add_box_beads(const tc_solid *box, int64_t spacing, tc_beads *beads, tc_error *error) {
    const int64_t *half = box->half_size.e, least = tc_min(half[0], tc_min(half[1], half[2]));
    const int64_t middle = half[0] + half[1] + half[2] - least - tc_xyz_peak(box->half_size);
    if (2 * (least + box->radius) >= THICK_PLATE * spacing && middle + box->radius >= TC_THICK_RADIUS * spacing)
        return TC_OK;
    spacing = tc_max(spacing, 8 * (half[0] + half[1] + half[2]) / (TC_MAX_FORM_BEADS - 12) + 1);
    tc_xyz intervals;
    for (int axis = 0; axis < 3; axis++) intervals.e[axis] = intervals_in(2 * half[axis], spacing, TC_MAX_FORM_BEADS);
    return add_box_edges(box, intervals, beads, error);
}

tc_status tc_add_beads(const tc_tool_form *form, int64_t spacing, tc_beads *beads, tc_error *error) {
    TC_ASSERT(spacing > 0);
    const tc_solid *solid = &form->form.solid;
    if (form->distances) return tc_add_mesh_beads(form, spacing, beads, error);
    if (solid->kind == TC_SOLID_PLANE) return TC_OK;
    if (solid->kind == TC_SOLID_BOX) return add_box_beads(solid, spacing, beads, error);
    return add_axis_balls(&form->form, intervals_in(2 * solid->half_size.e[1], spacing, TC_MAX_FORM_BEADS - 1),
                          TC_THICK_RADIUS * spacing, beads, error);
}

static tc_status add_box_feet(const tc_solid *box, tc_beads *beads, tc_error *error) {
    TC_TRY(add_box_edges(box, tc_xyz_all(FOOT_INTERVALS), beads, error));
    const int64_t *half = box->half_size.e;
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        // The middle of a face with no area is on an edge.
        if (half[(axis + 1) % 3] == 0 || half[(axis + 2) % 3] == 0 || (face % 2 && half[axis] == 0)) continue;
        tc_bead bead = {.radius = box->radius};
        bead.centre.e[axis] = face % 2 ? half[axis] : -half[axis];
        TC_APPEND(*beads, error, bead);
    }
    return TC_OK;
}

tc_status tc_add_feet(const tc_tool_form *form, tc_beads *beads, tc_error *error) {
    const tc_solid *solid = &form->form.solid;
    if (form->distances) return tc_add_mesh_feet(form, beads, error);
    if (solid->kind == TC_SOLID_PLANE) return TC_OK;
    if (solid->kind == TC_SOLID_BOX) return add_box_feet(solid, beads, error);
    return add_axis_balls(&form->form, FOOT_INTERVALS, INT64_MAX, beads, error);
}
