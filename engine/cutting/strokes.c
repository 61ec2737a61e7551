#include "engine/cutting/strokes.h"

void tc_report_stroke(const tc_sim *sim, const tc_open_stroke *stroke) {
    const tc_body *body = sim->bodies[stroke->body];
    tc_stroke result = {stroke->body, stroke->tool, stroke->first_step, .last_step = stroke->last_step};
    if (!tc_total_stroke(body, &stroke->tally, &result)) return;
    // A pass that breaks no edge can still deepen a cut, but one along an old cut only grazes a little that is new.
    const int64_t length = stroke->has_cut ? body->voxel : tc_max(result.length, 2 * body->voxel);
    if (result.area >= tc_mul_shift(length, body->voxel / 4, 2 * TC_LENGTH_BITS - TC_AREA_BITS))
        tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_STROKE, .body = body->index, .stroke = result});
}

void tc_open_stroke_free(tc_open_stroke *stroke) {
    free(stroke->fronts.items);
    free(stroke->samples.items);
}
