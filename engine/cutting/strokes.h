// A stroke in progress.
#pragma once

#include "engine/cutting/measures.h"

// A blade that slides along its own edge has stabbed if it has not yet advanced, and is withdrawing if it has.
typedef enum tc_stroke_phase {
    TC_STROKE_NEW,
    TC_STROKE_STABBED,
    TC_STROKE_ADVANCING,
    TC_STROKE_WITHDRAWING
} tc_stroke_phase;

typedef struct tc_open_stroke {
    int32_t body, tool;
    int64_t first_step, last_step;
    tc_stroke_phase phase;
    bool has_entered;  // Tissue, and not just the lattice around it.
    bool has_cut;      // Some edge.
    tc_indices fronts; // The crossings that it may be carried on from.
    tc_xyz direction;  // In which it last pushed, or zero.
    tc_stroke_tally tally;

    // Where the blade is at the end of the step.
    bool is_within;
    TC_LIST(tc_engaged_sample) samples; // In uncut tissue.
} tc_open_stroke;

// Tells the listener of the stroke, if it has cut anything.
void tc_report_stroke(const tc_sim *sim, const tc_open_stroke *stroke);
// Tells it where the blade is, if it has made new wall or is moving through uncut tissue, as a stab does.
void tc_report_cut(const tc_sim *sim, const tc_open_stroke *stroke, const tc_engagement *engagement,
                   bool has_made_wall);
void tc_open_stroke_free(tc_open_stroke *stroke);
