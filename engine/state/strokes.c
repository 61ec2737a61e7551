// The strokes that blades are in the middle of.
#include "engine/cutting/strokes.h"

#include "engine/state/transfer.h"

#define RECORD tc_open_stroke
// clang-format off
TC_RECORD_KIND(stroke_kind, "strokes", "stroke",
    TC_INDEX(body, int32_t, 0, TC_OF_BODIES), TC_INDEX(tool, int32_t, 0, TC_OF_TOOLS),
    TC_COUNTER(first_step), TC_COUNTER(last_step), TC_RANGED(phase, int32_t, TC_STROKE_NEW, TC_STROKE_WITHDRAWING),
    TC_FLAG(has_entered), TC_FLAG(has_cut), TC_ROTATION(direction), TC_FLAG(is_within),
    TC_COUNTER(tally.area), TC_COUNTER(tally.region_area), TC_WORDS(tally.moment), TC_WORDS(tally.start),
    TC_WORDS(tally.end), TC_COUNTER(tally.incised_area), TC_COUNTER(tally.track), TC_COUNTER(tally.depth),
    TC_WORDS(tally.mouth), TC_FLAG(tally.has_mouth), TC_WORDS(tally.chord), TC_WORDS(tally.last_chord),
    TC_COUNTER(tally.chord_area), TC_WORDS(tally.axes), TC_WORDS(tally.least), TC_WORDS(tally.most),
    TC_WORDS(tally.steepness));
// clang-format on
#undef RECORD
#define RECORD tc_engaged_sample
TC_RECORD_KIND(sample_kind, "stroke.samples", "sample", TC_WORDS(place), TC_WORDS(span), TC_WORDS(advance),
               TC_WORDS(normal), TC_WORDS(direction), TC_WORDS(length), TC_FLAG(is_old));
#undef RECORD

TC_VALUE_KIND(front_kind, "stroke.fronts", "front", int32_t, 1, 0, 0, TC_OF_CROSSINGS);

tc_status tc_transfer_strokes(tc_transfer *self) {
    tc_sim *sim = self->sim;
    self->owner = TC_NO_OWNER;
    TC_TRY(TC_TRANSFER_LIST(self, stroke_kind, sim->strokes, sim->body_count * sim->tool_count));
    for (self->owner = 0; self->owner < sim->strokes.count; self->owner++) {
        tc_open_stroke *stroke = &sim->strokes.items[self->owner];
        self->bounds[TC_OF_CROSSINGS] = sim->bodies[stroke->body]->topology.crossings.count;
        TC_TRY(TC_TRANSFER_LIST(self, front_kind, stroke->fronts, INT32_MAX));
        TC_TRY(TC_TRANSFER_LIST(self, sample_kind, stroke->samples, INT32_MAX));
    }
    return TC_OK;
}
