// The section that has the plans: the attempt's, and the reference's beside it, with their key.
#include "analysis/reports/debrief/debrief.h"

#include <math.h>
#include <string.h>

#include "analysis/reports/debrief/plan.h"

enum { FULL_WIDTH = 800, HALF_WIDTH = 400, PIN_RADIUS = 9, PIN_REACH = 22, MOST_PINS = 30 };

typedef struct pins {
    tc_flat heads[MOST_PINS];
    int count;
} pins;

// How far a pin's head would be from the work, or 0 if it would cover another pin or leave the drawing.
static double room_at(const tc_attempt *attempt, const tc_sheet *sheet, const pins *drawn, tc_flat head) {
    if (fmin(fmin(head.x, sheet->size.x - head.x), fmin(head.y, sheet->size.y - head.y)) < PIN_RADIUS) return 0;
    for (int i = 0; i < drawn->count; i++)
        if (hypot(drawn->heads[i].x - head.x, drawn->heads[i].y - head.y) < 2 * PIN_RADIUS) return 0;
    double room = PIN_REACH;
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        const tc_flat place = tc_sheet_place(sheet, cut->upper);
        room = fmin(room, hypot(place.x - head.x, place.y - head.y));
    }
    TC_EACH(const tc_made_stitch, stitch, attempt->stitches) {
        for (int end = 0; end < 2; end++) {
            const tc_flat place = tc_sheet_place(sheet, stitch->ends[end]);
            room = fmin(room, hypot(place.x - head.x, place.y - head.y));
        }
    }
    return room;
}

static void draw_pins(const tc_debrief *self, const tc_plan_def *plan, const tc_sheet *sheet) {
    static const tc_flat directions[] = {{1, 0},      {-1, 0},      {0, -1},    {0, 1},
                                         {0.7, -0.7}, {-0.7, -0.7}, {0.7, 0.7}, {-0.7, 0.7}};
    pins drawn = {0};
    for (int i = 0; i < self->moments.count && drawn.count < MOST_PINS; i++) {
        tc_vec point;
        if (!tc_locate_step(plan, self->moments.items[i].at.step, &point)) continue;
        const tc_flat foot = tc_sheet_place(sheet, point);
        tc_flat head = foot;
        double most = 0;
        for (const tc_flat *way = directions; way < directions + TC_COUNT_OF(directions); way++) {
            const tc_flat trial = {foot.x + PIN_REACH * way->x, foot.y + PIN_REACH * way->y};
            const double room = room_at(plan->attempt, sheet, &drawn, trial);
            if (room > most) head = trial;
            most = fmax(most, room);
        }
        if (most == 0) continue;
        drawn.heads[drawn.count++] = head;
        tc_put(self->page,
               "<g class='pin'><path d='M%g %gL%g %g'/><circle cx='%g' cy='%g' r='%d'/><text x='%g' y='%g'>%d</text>"
               "</g>\n",
               foot.x, foot.y, head.x, head.y, head.x, head.y, PIN_RADIUS, head.x, head.y + 4, i + 1);
    }
}

// Imported motion is also seen from the side. A tracker's axes need not be level, so those views are named by them.
static void put_figures(const tc_debrief *self, const tc_plan_def *plans, int count) {
    static const char *const names[2][2] = {{"from above", "from the side"}, {"along y", "along z"}};
    const bool is_imported = self->attempt.provenance.is_imported;
    const int figures = is_imported ? 2 * count : count;
    tc_sheet sheets[4];
    for (int i = 0; i < figures; i++) {
        sheets[i] = tc_make_sheet(self->page, plans[i % count].attempt->task.up, i >= count);
        tc_frame_plan(&plans[i % count], &sheets[i]);
    }
    tc_fit_sheets(sheets, figures, figures > 1 ? HALF_WIDTH : FULL_WIDTH);
    for (int i = 0; i < figures; i++) {
        const bool is_reference = i % count > 0;
        const char *whose = count == 1 ? "Seen" : is_reference ? "Reference," : "This attempt,";
        const tc_words caption = tc_words_of("%s %s", whose, names[is_imported && !self->result->task[0]][i >= count]);
        tc_put(self->page, "<figure class='%s%s'><figcaption>%s</figcaption>", figures > 1 ? "half" : "whole",
               is_reference ? " reference" : "", caption.text);
        tc_begin_sheet(&sheets[i], caption.text);
        tc_draw_plan(&plans[i % count], &sheets[i]);
        if (i == 0) draw_pins(self, plans, sheets);
        tc_end_sheet(&sheets[i]);
        tc_put(self->page, "</figure>\n");
    }
}

static void put_key_item(FILE *page, bool is_shown, const char *style, const char *text) {
    if (is_shown) tc_put(page, "<li><i class='%s'></i>%s</li>", style, text);
}

static void put_key(FILE *page, const tc_plan_def *plan) {
    const tc_attempt *attempt = plan->attempt;
    const tc_targets *task = &attempt->task;
    bool has_lost_stitch = false, has_shape_to_avoid = false, has_cut_under = false;
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) has_cut_under |= cut->stroke >= 0 && !cut->is_at_surface;
    TC_EACH(const tc_made_stitch, stitch, attempt->stitches) has_lost_stitch |= !tc_still_holds(stitch);
    TC_EACH(const tc_structure, structure, task->avoid) has_shape_to_avoid |= structure->has_shape;
    const tc_words line_tolerance = tc_value_words(plan->parameters->line_tolerance, TC_UNIT_METRES);
    const tc_words mark_tolerance = tc_value_words(plan->parameters->mark_tolerance, TC_UNIT_METRES);
    tc_put(page, "<ul class='key'>");
    put_key_item(page, attempt->cuts.count > 0, "cut", "Cut");
    put_key_item(page, has_cut_under, "cut under", "Cut under the surface");
    put_key_item(page, attempt->stitches.count > 0, "stitch", "Stitch");
    put_key_item(page, has_lost_stitch, "lost", "Stitch that did not hold");
    put_key_item(page, tc_shows_press(attempt), "press", "Last press");
    int colour = 0;
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        if (!plan->has_paths || !tc_is_moving_tip(instrument)) continue;
        put_key_item(page, true, tc_words_of("colour-%d", colour++ % TC_CHART_COLOURS).text, instrument->name);
    }
    put_key_item(page, task->line.count > 0, "line", task->marks.count > 0 ? "Wound" : "Line");
    put_key_item(page, task->line.count > 0 && plan->line_limit > 0, "limit",
                 tc_words_of("Within %s of it", tc_value_words(plan->line_limit, TC_UNIT_METRES).text).text);
    put_key_item(page, task->line.count > 0 && task->marks.count == 0, "tolerance",
                 tc_words_of("Within %s of it", line_tolerance.text).text);
    put_key_item(page, task->marks.count > 0 && plan->mark_limit > 0, "reach limit",
                 tc_words_of("Within %s of a mark", tc_value_words(plan->mark_limit, TC_UNIT_METRES).text).text);
    put_key_item(page, task->marks.count > 0, "reach", tc_words_of("Within %s of a mark", mark_tolerance.text).text);
    put_key_item(page, task->lesion.has_shape, "lesion", "Lesion");
    put_key_item(page, has_shape_to_avoid, "avoid", "To avoid");
    tc_put(page, "</ul>\n");
}

static const char *heading_of(const tc_attempt *attempt) {
    if (attempt->stitches.count > 0) return "The stitches";
    return attempt->cuts.count > 0 ? "The cut" : "Where the tips went";
}

// The rubric's limit on that distance if it is within the tolerance, or else 0.
static double inner_limit(const tc_result *result, tc_metric metric, double tolerance) {
    for (int i = 0; result->rubric && i < result->rubric->count; i++) {
        const tc_criterion *criterion = &result->rubric->criteria[i];
        if (criterion->key.scope == TC_OF_ATTEMPT && criterion->key.metric == metric && criterion->max < tolerance)
            return criterion->max;
    }
    return 0;
}

void tc_put_plans(const tc_debrief *self) {
    const tc_attempt *attempt = &self->attempt;
    const bool has_work = attempt->cuts.count > 0 || attempt->stitches.count > 0;
    const tc_metric_parameters *parameters = &self->result->readings.parameters;
    const tc_plan_def own = {
        attempt, parameters,
        .line_limit = inner_limit(self->result, TC_METRIC_line_distance, parameters->line_tolerance),
        .mark_limit = inner_limit(self->result, TC_METRIC_mark_distance, parameters->mark_tolerance),
        .has_paths = !has_work};
    tc_plan_def plans[] = {own, own};
    if (self->reference) plans[1].attempt = &self->reference->attempt;
    tc_sheet trial = tc_make_sheet(self->page, attempt->task.up, false);
    tc_frame_plan(plans, &trial);
    if (tc_sheet_span(&trial) < 0) return;
    tc_put(self->page, "<section id='plans'>\n<h2>%s</h2>\n<div class='figures'>\n", heading_of(attempt));
    put_figures(self, plans, self->reference ? 2 : 1);
    tc_put(self->page, "</div>\n");
    put_key(self->page, plans);
    if (has_work)
        tc_put(self->page, "<p class='note'>The tissue is drawn as it was at rest, before anything moved it.</p>\n");
    tc_put(self->page, "</section>\n");
}
