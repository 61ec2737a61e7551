#include "engine/cutting/strokes.h"

#include "engine/materials/regions.h"

void tc_report_stroke(const tc_sim *sim, const tc_open_stroke *stroke) {
    const tc_body *body = sim->bodies[stroke->body];
    tc_stroke result = {stroke->body, stroke->tool, stroke->first_step, .last_step = stroke->last_step};
    if (!tc_total_stroke(body, &stroke->tally, &result)) return;
    // A pass that breaks no edge can still deepen a cut, but one along an old cut only grazes a little that is new.
    const int64_t length = stroke->has_cut ? body->voxel : tc_max(result.length, 2 * body->voxel);
    if (result.area >= tc_mul_shift(length, body->voxel / 4, 2 * TC_LENGTH_BITS - TC_AREA_BITS))
        tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_STROKE, .body = body->index, .stroke = result});
}

void tc_report_cut(const tc_sim *sim, const tc_open_stroke *stroke, const tc_engagement *engagement,
                   bool has_made_wall) {
    bool is_cutting = has_made_wall;
    TC_EACH(const tc_engaged_sample, sample, engagement->samples) {
        is_cutting |= !sample->is_old && tc_xyz_peak(sample->advance) > 0;
    }
    if (!is_cutting || !sim->listener) return;
    const tc_body *body = sim->bodies[stroke->body];
    uint64_t regions = 0;
    TC_EACH(const tc_engaged_sample, sample, engagement->samples) regions |= 1ULL << tc_region_at(body, sample->place);
    tc_xyz ends[2];
    bool is_at_surface[2];
    for (int i = 0; i < 2; i++) {
        const tc_engaged_sample *sample = &engagement->samples.items[i == 0 ? 0 : engagement->samples.count - 1];
        tc_xyz outward = tc_xyz_scale(sample->span, 2 * i - 1, 0);
        ends[i] = tc_rest_position(body, tc_xyz_add(sample->place, tc_xyz_ratio(outward, 1, 2)));
        tc_xyz_split(outward, &outward);
        const tc_xyz beyond = tc_xyz_add(sample->place, tc_xyz_scale(outward, TC_VOXEL_SIDE, TC_UNIT_BITS));
        is_at_surface[i] = !engagement->is_buried[i] && tc_shell_winding(&body->shell, beyond) == 0;
    }
    const int first = !is_at_surface[0] && is_at_surface[1];
    const tc_cutting_edge cut = {
        stroke->tool, is_at_surface[0] + is_at_surface[1], regions, {ends[first], ends[1 - first]}};
    tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_CUT, .body = body->index, .cut = cut});
}

void tc_open_stroke_free(tc_open_stroke *stroke) {
    free(stroke->fronts.items);
    free(stroke->samples.items);
}
