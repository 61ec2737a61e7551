// One attempt drawn over its task's targets.
#pragma once

#include "analysis/metrics/metrics.h"
#include "analysis/reports/debrief/sheet.h"

typedef struct tc_plan_def {
    const tc_attempt *attempt;
    const tc_metric_parameters *parameters;
    double line_limit, mark_limit; // The rubric's own, where they are within the tolerances, or else 0.
    bool has_paths;                // The tips' paths are drawn too.
} tc_plan_def;

bool tc_is_moving_tip(const tc_instrument *instrument);
// In a search for a lesion, the last press is the answer.
bool tc_shows_press(const tc_attempt *attempt);
// The first leaves out the structures to avoid.
void tc_frame_work(const tc_plan_def *plan, tc_sheet *sheet);
void tc_frame_plan(const tc_plan_def *plan, tc_sheet *sheet);
void tc_draw_plan(const tc_plan_def *plan, tc_sheet *sheet);
// Where the cut, a stitch, the gap or a press was at that step, if the plan shows one.
bool tc_locate_step(const tc_plan_def *plan, int64_t step, tc_vec *place);
