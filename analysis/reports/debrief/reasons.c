// The grade, and every point that was lost or kept.
#include "analysis/reports/debrief/debrief.h"

#include <math.h>
#include <string.h>

#include "analysis/reports/losses.h"

static void put_outcome(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_rubric *rubric = self->result->rubric;
    const tc_grade *grade = &self->result->grade;
    tc_put(page, "<p class='outcome'>%s</p>\n<p>", grade->has_passed ? "Passed" : "Not passed");
    if (grade->critical_errors > 0)
        tc_put(page, "With %s, no score can pass. ", tc_count_words(grade->critical_errors, "critical error").text);
    tc_put(page, "The pass mark is %s.", tc_points_words(rubric->pass).text);
    if (self->reference) tc_put(page, " The reference scores %s.", tc_points_words(self->reference->grade.score).text);
    tc_put(page, "</p>\n<div class='bar'><i style='width:%g%%'></i><b style='left:%g%%'></b></div>\n", grade->score,
           rubric->pass);
}

void tc_put_grade(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_grade *grade = &self->result->grade;
    if (!self->result->rubric) {
        tc_put(page, "<section class='grade'><div><p class='outcome'>Measured, and not graded</p><p>This recording has "
                     "no rubric. To grade it, give one with <code>--rubric</code>.</p></div></section>\n");
        return;
    }
    tc_put(page, "<section class='grade %s'><p class='score'>", grade->has_passed ? "passed" : "failed");
    tc_put_data(page, "score", grade->score, tc_points_words(grade->score).text);
    tc_put(page, "<small>out of 100</small></p>\n<div>");
    put_outcome(self);
    tc_put(page, "</div></section>\n");
}

static void put_loss(const tc_debrief *self, int index) {
    FILE *page = self->page;
    const tc_criterion *criterion = &self->result->rubric->criteria[index];
    const tc_verdict *verdict = &self->result->grade.verdicts[index];
    const tc_words title = tc_title_words(&criterion->key);
    tc_put(page, "<li><p class='cost'>");
    if (criterion->is_critical) {
        tc_put(page, "<strong class='critical'>Critical</strong>");
    } else {
        tc_put(page, "<strong>−");
        tc_put_data(page, "lost", verdict->lost, tc_points_words(verdict->lost).text);
        tc_put(page, "</strong><small>of %s</small>", tc_points_words(verdict->worth).text);
    }
    tc_put(page, "</p><div><h4>%s</h4>\n<dl><div><dt>%s<dd>", criterion->label,
           strcmp(title.text, criterion->label) == 0 ? "Measured" : title.text);
    if (isnan(verdict->reading.value))
        tc_put(page, "could not be measured");
    else
        tc_put_metric(page, &criterion->key, verdict->reading.value);
    tc_words limits;
    tc_describe_limits(criterion, limits.text);
    tc_put(page, "</div><div><dt>Limit<dd>%s</div><div><dt>When<dd>", limits.text);
    if (isnan(verdict->reading.at.time))
        tc_put(page, "the whole attempt");
    else
        tc_put_instant(self, verdict->reading.at);
    if (self->reference)
        tc_put(page, "</div><div><dt>Reference<dd>%s",
               tc_value_words(self->reference->grade.verdicts[index].reading.value, tc_unit_of(&criterion->key)).text);
    tc_put(page, "</div></dl>\n");
    if (criterion->advice[0]) tc_put(page, "<p class='advice'>%s</p>", criterion->advice);
    tc_put(page, "</div></li>\n");
}

static void put_successes(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_rubric *rubric = self->result->rubric;
    tc_put(page, "<section id='successes'>\n<h2>What went well</h2>\n<table><thead><tr><th>Criterion<th>Measured");
    if (self->reference) tc_put(page, "<th>Reference");
    tc_put(page, "<th>Limit<th>Points</thead><tbody>\n");
    for (int i = 0; i < rubric->count; i++) {
        const tc_criterion *criterion = &rubric->criteria[i];
        const tc_verdict *verdict = &self->result->grade.verdicts[i];
        if (!verdict->is_met) continue;
        // A critical error's own label says what would have gone wrong.
        const bool names_error =
            criterion->is_critical && strcmp(criterion->label, tc_title_words(&criterion->key).text) != 0;
        tc_put(page, "<tr><th><span class='pass'>✓</span> %s%s<td>", names_error ? "Avoided: " : "", criterion->label);
        tc_put_metric(page, &criterion->key, verdict->reading.value);
        if (self->reference)
            tc_put(page, "<td class='reference'>%s",
                   tc_value_words(self->reference->grade.verdicts[i].reading.value, tc_unit_of(&criterion->key)).text);
        tc_words limits;
        tc_describe_limits(criterion, limits.text);
        tc_put(page, "<td>%s<td>%s\n", limits.text,
               criterion->is_critical ? "Required" : tc_points_words(verdict->worth).text);
    }
    tc_put(page, "</tbody></table>\n</section>\n");
}

void tc_put_reasons(const tc_debrief *self) {
    int losses[TC_MAX_CRITERIA];
    const int count = tc_rank_losses(self->result->rubric, &self->result->grade, losses);
    if (count > 0) {
        tc_put(self->page, "<section>\n<h2>What to work on</h2>\n<ol class='losses'>\n");
        for (int i = 0; i < count; i++) put_loss(self, losses[i]);
        tc_put(self->page, "</ol>\n</section>\n");
    }
    if (count < self->result->rubric->count) put_successes(self);
}
