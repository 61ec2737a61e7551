// How deep the cut went at each place along the line, or along itself if there is no line.
#include "analysis/reports/debrief/series.h"

#include "analysis/metrics/geometry.h"
#include "api/vectors.h"

enum { PLACES = 240 };
static const double touching = 1e-7;
static const double stride = 0.003; // A cut is paced out in these, so that tremor does not lengthen it.

// How far a point is beyond the end of a line, in the direction that the line was going.
static double overrun(tc_vec before, tc_vec end, tc_vec point, tc_vec up) {
    const tc_vec run = tc_flatten(tc_vec_sub(end, before), up);
    return fmax(0, tc_vec_dot(tc_vec_sub(point, end), run) / tc_vec_length(run));
}

// It carries straight on past the ends of an open line.
static double along_line(const tc_targets *task, tc_vec point) {
    const tc_vec *first = task->line.items, *last = first + task->line.count - 1;
    const double along = tc_foot_on_line(task, point).along, length = tc_foot_on_line(task, *last).along;
    if (tc_distance_across(*first, *last, task->up) < touching) return along;
    if (along < touching) return -overrun(first[1], *first, point, task->up);
    return along > length - touching ? length + overrun(last[-1], *last, point, task->up) : along;
}

// Visits the cut's samples in order.
typedef struct walk {
    const tc_attempt *attempt;
    int next;
    const tc_cut_sample *cut;
    double along, depth;
    tc_vec footing; // Where the last whole stride ended,
    double paced;   // and how far along that is.
    tc_vec surface; // Where the blade last met it, since it may now be deep in a wound.
    bool is_joined; // To the sample before.
} walk;

static bool advance(walk *self) {
    const tc_attempt *attempt = self->attempt;
    while (self->next < attempt->cuts.count && attempt->cuts.items[self->next].stroke < 0) self->next++;
    if (self->next == attempt->cuts.count) return false;
    const tc_cut_sample *before = self->cut, *cut = self->cut = &attempt->cuts.items[self->next++];
    self->is_joined = before && before->stroke == cut->stroke;
    const double moved = self->is_joined ? tc_vec_length(tc_vec_sub(cut->upper, before->upper)) : 0;
    if (!self->is_joined) self->footing = cut->upper, self->paced = self->along;
    const double beyond = tc_distance_across(cut->upper, self->footing, attempt->task.up);
    const double along = attempt->task.line.count > 1 ? along_line(&attempt->task, cut->upper) : self->paced + beyond;
    if (beyond >= stride) self->footing = cut->upper, self->paced = along;
    // Passing the start of a closed line is a jump along it, and nothing between was cut.
    self->is_joined &= fabs(along - self->along) <= 4 * moved;
    self->along = along;
    if (cut->is_at_surface || !before) self->surface = cut->upper;
    self->depth = tc_vec_dot(tc_vec_sub(self->surface, cut->lower), attempt->task.up);
    return true;
}

static void put_profile(FILE *page, const tc_attempt *attempt, bool is_reference) {
    double least = INFINITY, most = -INFINITY;
    for (walk at = {.attempt = attempt}; advance(&at);) {
        least = fmin(least, at.along);
        most = fmax(most, at.along);
    }
    if (!(least <= most)) return;
    const double spacing = fmax(most - least, 1e-3) / (PLACES - 1);
    tc_curve_point points[PLACES];
    for (int i = 0; i < PLACES; i++) points[i] = (tc_curve_point){1000 * (least + i * spacing), NAN};
    for (walk at = {.attempt = attempt}, before = at; advance(&at); before = at) {
        const int to = (int)fmax(0, round((at.along - least) / spacing));
        const int from = at.is_joined ? (int)fmax(0, round((before.along - least) / spacing)) : to;
        for (int i = (int)tc_min(from, to); i <= tc_max(from, to); i++) {
            const double share = from == to ? 0 : (double)(to - i) / (to - from);
            points[i].y = fmax(points[i].y, 1000 * (at.depth + share * (before.depth - at.depth)));
        }
    }
    tc_put_series(page, (tc_series){is_reference ? "Reference" : "This attempt", 0, is_reference, points, PLACES});
}

void tc_put_depth(const tc_debrief *self) {
    if (!advance(&(walk){.attempt = &self->attempt})) return;
    tc_begin_chart(self->page, "depth",
                   self->attempt.task.line.count > 1 ? "Depth along the line" : "Depth along the cut");
    if (self->reference) put_profile(self->page, &self->reference->attempt, true);
    put_profile(self->page, &self->attempt, false);
    tc_put_rubric_limits(self, TC_METRIC_cut_depth, NAN);
    tc_end_chart(self->page);
}
