// A stroke in progress, and its measures.
#pragma once

#include "engine/cutting/engagement.h"

// A blade that slides along its own edge has stabbed if it has not yet advanced, and is withdrawing if it has.
typedef enum tc_stroke_phase {
    TC_STROKE_NEW,
    TC_STROKE_STABBED,
    TC_STROKE_ADVANCING,
    TC_STROKE_WITHDRAWING
} tc_stroke_phase;

typedef struct tc_open_stroke {
    tc_stroke measures; // Those that are not worked out at its end.
    tc_stroke_phase phase;
    bool has_cut;
    tc_indices fronts; // The crossings that it may be carried on from.
    tc_xyz direction;  // In which it last pushed, or zero.

    // Where the blade is at the end of the step.
    bool is_engaged;
    TC_LIST(tc_engaged_sample) samples;

    // In lattice coordinates. Areas have twice their bits.
    int64_t area, region_area[TC_MAX_REGIONS];
    int64_t travel, width;
    tc_xyz chord, last_chord; // Travel is counted in straight lines, so that trembling does not add up.
    tc_xyz mouth;             // Where a blade with one end buried last went through the surface,
    bool has_mouth;           // if it did so in the last moment.
    tc_xyz start, end;
    tc_i128 moment[3];    // Of the area.
    int64_t dragged_area; // Cut with one end of the edge buried, or with the edge more upright than its path.
} tc_open_stroke;

// Adds one moment. `frame` is the blade's.
void tc_measure_stroke(const tc_body *body, tc_frame frame, const tc_engagement *engagement, tc_open_stroke *stroke);
// Tells the listener of the stroke, if it has cut anything.
void tc_report_stroke(const tc_sim *sim, const tc_open_stroke *stroke);
void tc_open_stroke_free(tc_open_stroke *stroke);
