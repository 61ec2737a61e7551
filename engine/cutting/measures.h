// A stroke's length, depth, area and place, from the blade's path through the tissue at rest.
#pragma once

#include "engine/cutting/engagement.h"

// In lattice coordinates. Areas have twice their bits.
typedef struct tc_stroke_tally {
    int64_t area, region_area[TC_MAX_REGIONS];
    tc_i128 moment[3]; // Of the area.
    tc_xyz start, end;

    // An incision, by a blade with one end buried, goes by the track of the place where the blade leaves the tissue.
    int64_t incised_area, track, depth;
    tc_xyz mouth;
    bool has_mouth;           // In the last moment.
    tc_xyz chord, last_chord; // The track is counted in straight lines, so that trembling does not add up,
    int64_t chord_area;       // and only where they gained area.

    // Any other wall goes by its extent along two directions.
    tc_xyz axes[2]; // Level and upward.
    int64_t least[2], most[2];
    tc_i128 steepness; // The area times the sine of its slope.
} tc_stroke_tally;

// Adds one moment, and marks it in the body's coverage.
tc_status tc_measure_stroke(tc_body *body, const tc_engagement *engagement, tc_stroke_tally *tally, tc_error *error);
// Fills in the measures, or returns false if it cut nothing.
bool tc_total_stroke(const tc_body *body, const tc_stroke_tally *tally, tc_stroke *stroke);
