#include "engine/fabrics/needles.h"

#include "engine/contact/ties.h"
#include "engine/fabrics/insides.h"

enum { MOST_SAMPLES = 32 };

// In the present bite, or NULL.
static tc_eyelet *newest_eyelet(const tc_fabric *fabric) {
    tc_eyelet *newest = NULL;
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets)
        if (eyelet->particle < 0 && eyelet->bite == fabric->needle.bites) newest = eyelet;
    return newest;
}

static tc_xyz from_tip(const tc_sim *sim, const tc_fabric *fabric, const tc_tie_end *point) {
    return tc_xyz_sub(tc_tie_end_position(sim, point), fabric->particles.items[0].position);
}

// From the tip toward the swage.
static int64_t find_shaft(const tc_fabric *fabric, tc_xyz *direction) {
    return tc_max(
        tc_quick_split(tc_xyz_sub(fabric->particles.items[1].position, fabric->particles.items[0].position), direction),
        1);
}

// Where the tip last was in tissue. `length` is how much track it stands for.
static tc_status add_eyelet(const tc_sim *sim, tc_fabric *fabric, int64_t length, tc_error *error) {
    tc_xyz back;
    const int64_t link = find_shaft(fabric, &back);
    const tc_tie_end *point = &fabric->needle.last_inside;
    const int64_t behind = tc_max(tc_xyz_dot(from_tip(sim, fabric, point), back, TC_UNIT_BITS), 0);
    TC_APPEND(fabric->eyelets, error,
              (tc_eyelet){.point = *point,
                          .particle = -1,
                          .slide = TC_ONE(TC_ALONG_BITS - 1),
                          .length = length,
                          .bite = fabric->needle.bites,
                          .along = tc_min(tc_mul_div(behind, TC_ONE(TC_ALONG_BITS), link),
                                          (int64_t)fabric->segments.count << (TC_ALONG_BITS - 1))});
    return TC_OK;
}

// It must be heading into tissue, and not merely be pressed against it.
static tc_status puncture(tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    tc_xyz back;
    find_shaft(fabric, &back);
    const tc_xyz tip = fabric->particles.items[0].position;
    const int64_t voxel = fabric->weave->voxel;
    tc_tie_end point;
    if (!tc_locate_material(sim, fabric, tc_advance(tip, back, -voxel / 2), &point)) return TC_OK;
    for (int eighths = 0;
         eighths < 4 && !tc_locate_material(sim, fabric, tc_advance(tip, back, -voxel * eighths / 8), &point);)
        eighths++;
    fabric->needle.last_inside = point;
    fabric->needle.is_inside = true;
    fabric->needle.bites++;
    tc_fabric_tell(sim, fabric, TC_FABRIC_PUNCTURED, 0, -1, fabric->needle.tip_force);
    return add_eyelet(sim, fabric, voxel / 2, error);
}

static void come_out(const tc_sim *sim, tc_fabric *fabric) {
    fabric->needle.is_inside = false;
    tc_fabric_tell(sim, fabric, TC_FABRIC_CAME_OUT, 0, -1, 0);
}

// It has come out once it is a quarter of a voxel clear, so the two walls of a closed wound are one bite.
static tc_status pass_through(tc_sim *sim, tc_fabric *fabric, tc_xyz position, tc_error *error) {
    tc_needle_state *needle = &fabric->needle;
    const tc_eyelet *newest = newest_eyelet(fabric);
    const int64_t voxel = sim->bodies[needle->last_inside.body]->voxel;
    const bool is_within = tc_locate_material(sim, fabric, position, &needle->last_inside);
    tc_xyz back;
    find_shaft(fabric, &back);
    const tc_xyz last = tc_tie_end_position(sim, &needle->last_inside);
    const int64_t advance = tc_xyz_dot(tc_xyz_sub(tc_tie_end_position(sim, &newest->point), last), back, TC_UNIT_BITS);
    if (is_within) return advance >= voxel * 3 / 4 ? add_eyelet(sim, fabric, advance, error) : TC_OK;
    if (tc_xyz_dot(tc_xyz_sub(last, position), back, TC_UNIT_BITS) < voxel / 4) return TC_OK;
    come_out(sim, fabric);
    return advance > voxel / 8 ? add_eyelet(sim, fabric, advance, error) : TC_OK;
}

tc_status tc_drive_needle(tc_sim *sim, tc_fabric *fabric, tc_xyz start, tc_error *error) {
    tc_needle_state *needle = &fabric->needle;
    const int64_t pull = sim->scene.fabric_reports[fabric->index].tip_pull;
    needle->tip_force = tc_mul_div(pull, TC_ONE(TC_NEWTON_BITS - TC_PULL_BITS), sim->substeps);
    if (needle->is_inside || pull > 0) TC_TRY(tc_need_shells_near(sim, fabric, error));
    if (needle->is_inside && !newest_eyelet(fabric)) come_out(sim, fabric);
    if (!needle->is_inside)
        return needle->tip_force > fabric->settings.puncture_force ? puncture(sim, fabric, error) : TC_OK;
    const tc_xyz way = tc_xyz_sub(fabric->particles.items[0].position, start);
    const int64_t samples =
        tc_min(4 * tc_quick_length(way) / sim->bodies[needle->last_inside.body]->voxel + 1, MOST_SAMPLES);
    for (int64_t i = 1; i <= samples && needle->is_inside; i++)
        TC_TRY(pass_through(sim, fabric, tc_xyz_add(start, tc_xyz_ratio(way, i, samples)), error));
    return TC_OK;
}
