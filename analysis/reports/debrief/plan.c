#include "analysis/reports/debrief/plan.h"

#include <string.h>

#include "analysis/reports/html.h"
#include "api/vectors.h"

// A tip's path is drawn more coarsely, if need be, to keep to about this many points.
enum { MOST_PATH_POINTS = 12000 };

bool tc_is_moving_tip(const tc_instrument *instrument) { return instrument->is_held && instrument->samples.count > 1; }

bool tc_shows_press(const tc_attempt *attempt) {
    return attempt->task.lesion.has_shape && attempt->cuts.count == 0 && !isnan(attempt->last_pressed.time);
}

static void hold_around(tc_sheet *sheet, tc_vec point, double radius) {
    const tc_vec corner = tc_vec_scale(tc_vec_add(sheet->right, sheet->down), radius);
    tc_sheet_hold(sheet, tc_vec_add(point, corner));
    tc_sheet_hold(sheet, tc_vec_sub(point, corner));
}

static void hold_structure(tc_sheet *sheet, const tc_structure *structure) {
    if (!structure->has_shape) return;
    tc_vec outline[TC_OUTLINE_POINTS];
    tc_outline_structure(sheet, structure, outline);
    for (int i = 0; i < TC_OUTLINE_POINTS; i++) tc_sheet_hold(sheet, outline[i]);
}

void tc_frame_work(const tc_plan_def *plan, tc_sheet *sheet) {
    const tc_attempt *attempt = plan->attempt;
    TC_EACH(const tc_vec, point, attempt->task.line) hold_around(sheet, *point, plan->parameters->line_tolerance);
    TC_EACH(const tc_vec, mark, attempt->task.marks) hold_around(sheet, *mark, plan->parameters->mark_tolerance);
    hold_structure(sheet, &attempt->task.lesion);
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        if (cut->stroke >= 0) tc_sheet_hold(sheet, cut->upper);
    }
    TC_EACH(const tc_made_stitch, stitch, attempt->stitches) {
        for (int end = 0; end < 2; end++) tc_sheet_hold(sheet, stitch->ends[end]);
    }
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        if (!plan->has_paths || !tc_is_moving_tip(instrument)) continue;
        TC_EACH(const tc_tip_sample, sample, instrument->samples) tc_sheet_hold(sheet, sample->tip);
    }
}

// A structure that is much larger than the work is cropped, so that it does not shrink the rest.
void tc_frame_plan(const tc_plan_def *plan, tc_sheet *sheet) {
    tc_frame_work(plan, sheet);
    const double span = tc_sheet_span(sheet);
    TC_EACH(const tc_structure, structure, plan->attempt->task.avoid) {
        tc_sheet wider = *sheet;
        hold_structure(&wider, structure);
        if (span < 0 || tc_sheet_span(&wider) < (plan->attempt->task.line.count > 0 ? 1.2 : 1.75) * span)
            *sheet = wider;
    }
}

static void draw_structure(tc_sheet *sheet, const char *style, const tc_structure *structure) {
    if (!structure->has_shape) return;
    tc_vec outline[TC_OUTLINE_POINTS];
    tc_outline_structure(sheet, structure, outline);
    tc_draw_line(sheet, style, 0, outline, TC_OUTLINE_POINTS);
    // Toward its top, since the work is likely to cross its middle.
    tc_flat place = tc_sheet_place(sheet, structure->at);
    if (place.x < 0 || place.x > sheet->size.x || place.y < 0 || place.y > sheet->size.y) return;

    tc_flat top = place;
    for (int i = 0; i < TC_OUTLINE_POINTS; i++)
        if (tc_sheet_place(sheet, outline[i]).y < top.y) top = tc_sheet_place(sheet, outline[i]);
    const double seen = top.y < 0 ? place.y / (place.y - top.y) : 1;
    tc_draw_label(sheet, "name", (tc_flat){place.x + seen * (top.x - place.x), top.y - 5}, structure->name);
}

static void draw_targets(const tc_plan_def *plan, tc_sheet *sheet) {
    const tc_attempt *attempt = plan->attempt;
    const tc_targets *task = &attempt->task;
    TC_EACH(const tc_structure, structure, task->avoid) draw_structure(sheet, "avoid", structure);
    draw_structure(sheet, "lesion", &task->lesion);
    // With marks, the line is the wound that they close, and nothing has to keep near it.
    if (task->marks.count == 0)
        tc_draw_line(sheet, "tolerance", 2 * plan->parameters->line_tolerance, task->line.items, task->line.count);
    if (plan->line_limit > 0) tc_draw_line(sheet, "limit", 2 * plan->line_limit, task->line.items, task->line.count);
    tc_draw_line(sheet, "line", 0, task->line.items, task->line.count);
    TC_EACH(const tc_vec, mark, task->marks) {
        tc_draw_dot(sheet, "reach", *mark, plan->parameters->mark_tolerance * sheet->scale);
        if (plan->mark_limit > 0) tc_draw_dot(sheet, "limit", *mark, plan->mark_limit * sheet->scale);
        tc_draw_dot(sheet, "mark", *mark, 2.5);
    }
}

static void draw_path(tc_sheet *sheet, const tc_instrument *instrument, int colour) {
    const tc_tip_sample *samples = instrument->samples.items;
    double length = 0;
    for (int i = 1; i < instrument->samples.count; i++)
        length += tc_vec_length(tc_vec_sub(samples[i].tip, samples[i - 1].tip));
    tc_begin_path(sheet, tc_words_of("tip colour-%d", colour % TC_CHART_COLOURS).text, 0);
    TC_EACH(const tc_tip_sample, sample, instrument->samples) {
        if (sample->is_after_break) tc_break_path(sheet);
        tc_extend_path(sheet, sample->tip, fmax(0.7, length * sheet->scale / MOST_PATH_POINTS));
    }
    tc_end_path(sheet);
    // Where it began, which is all that shows of a tool that kept still.
    tc_draw_dot(sheet, tc_words_of("start colour-%d", colour % TC_CHART_COLOURS).text, samples[0].tip, 3.5);
}

static void draw_cuts(const tc_attempt *attempt, tc_sheet *sheet, bool is_at_surface) {
    for (int stroke = 0; stroke < attempt->strokes.count; stroke++) {
        tc_begin_path(sheet, is_at_surface ? "cut" : "cut under", 0);
        TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
            if (cut->stroke != stroke) continue;
            if (cut->is_at_surface == is_at_surface)
                tc_extend_path(sheet, cut->upper, 0.7);
            else
                tc_break_path(sheet);
        }
        tc_end_path(sheet);
    }
}

void tc_draw_plan(const tc_plan_def *plan, tc_sheet *sheet) {
    const tc_attempt *attempt = plan->attempt;
    draw_targets(plan, sheet);
    int colour = 0;
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        if (plan->has_paths && tc_is_moving_tip(instrument)) draw_path(sheet, instrument, colour++);
    }
    draw_cuts(attempt, sheet, false);
    draw_cuts(attempt, sheet, true);
    TC_EACH(const tc_made_stitch, stitch, attempt->stitches) {
        const bool is_holding = tc_still_holds(stitch);
        tc_draw_line(sheet, is_holding ? "stitch" : "stitch lost", 0, stitch->ends, 2);
        for (int end = 0; end < 2; end++) tc_draw_dot(sheet, is_holding ? "bite" : "bite lost", stitch->ends[end], 3.5);
    }
    if (tc_shows_press(attempt)) tc_draw_dot(sheet, "press", attempt->last_press, 5);
}

bool tc_locate_step(const tc_plan_def *plan, int64_t step, tc_vec *place) {
    const tc_attempt *attempt = plan->attempt;
    *place = attempt->gap_place;
    if (attempt->stitches.count > 0 && attempt->gap.value > 0 && attempt->gap.at.step == step) return true;
    TC_EACH(const tc_made_stitch, stitch, attempt->stitches) {
        *place = tc_vec_scale(tc_vec_add(stitch->ends[0], stitch->ends[1]), 0.5);
        if (stitch->placed.step == step || stitch->peaked.step == step) return true;
        if (stitch->ended.step == step && !tc_still_holds(stitch)) return true;
    }
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        *place = cut->upper;
        if (cut->stroke >= 0 && cut->at.step == step) return true;
    }
    *place = attempt->last_press;
    return tc_shows_press(attempt) && attempt->last_pressed.step == step;
}
