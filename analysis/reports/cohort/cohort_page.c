#include "analysis/reports/cohort/cohort_page.h"

static const char *task_of(const tc_group *group) { return group->task[0] ? group->task : "No task"; }

static void put_contents(const tc_cohort_page *self) {
    FILE *page = self->page;
    tc_put(page, "<table class='contents'><thead><tr><th>Task<th class='words'>Rubric<th>Attempts<th>Passed"
                 "<th>Trainees<th>Ready</thead><tbody>\n");
    TC_EACH(const tc_group, group, self->groups->list) {
        tc_put(page, "<tr><th><a href='#group-%d'>%s</a><td class='words'>%s<td>%d",
               (int)(group - self->groups->list.items), task_of(group), group->rubric ? group->rubric->name : "None",
               group->entries.count);
        if (group->rubric)
            tc_put(page, "<td>%d<td>%d<td>%d\n", group->passes, group->trainees, group->ready);
        else
            tc_put(page, "<td>–<td>%d<td>–\n", group->trainees);
    }
    tc_put(page, "</tbody></table>\n");
}

static void put_totals(FILE *page, const tc_group *group) {
    const int attempts = group->entries.count;
    tc_put(page, "<dl class='totals'><div><dt>Attempts<dd>%d</div>", attempts);
    if (group->trainees > 0) tc_put(page, "<div><dt>Trainees<dd>%d</div>", group->trainees);
    if (group->rubric)
        tc_put(page, "<div><dt>Attempts that passed<dd>%d <small>of %d</small></div>", group->passes, attempts);
    if (group->rubric && group->trainees > 0)
        tc_put(page, "<div><dt>Trainees ready<dd>%d <small>of %d</small></div>", group->ready, group->trainees);
    tc_put(page, "</dl>\n");
}

static tc_status put_group(const tc_cohort_page *self, const tc_group *group, tc_error *error) {
    FILE *page = self->page;
    tc_put(page, "<section class='group' id='group-%d'>\n<h2>%s</h2>\n<p class='note'>",
           (int)(group - self->groups->list.items), task_of(group));
    if (group->rubric) {
        tc_put(page, "Graded by the rubric “%s” (", group->rubric->name);
        tc_put_hash(page, "rubric_hash", group->rubric->hash);
        tc_put(page, "), with a pass mark of %s.", tc_points_words(group->rubric->pass).text);
    } else {
        tc_put(page, "These attempts have no rubric, so they are measured and not graded.");
    }
    if (group->synthetic > 0)
        tc_put(page,
               "</p>\n<p class='note'><span class='tag warning'>Synthetic</span> A script stood in for the trainee in "
               "%d of %s.",
               group->synthetic, tc_count_words(group->entries.count, "attempt").text);
    tc_put(page, "</p>\n");
    put_totals(page, group);
    tc_metric_keys metrics;
    tc_list_metrics(self, group, &metrics);
    if (group->rubric) tc_put_readiness(self, group);
    tc_put_curves(self, group, &metrics);
    if (group->rubric) tc_put_criteria(self, group);
    TC_TRY(tc_put_spread(self, group, &metrics, error));
    tc_put_attempts(self, group);
    tc_put(page, "</section>\n");
    return TC_OK;
}

static void put_failures(const tc_cohort_page *self) {
    tc_put(self->page, "<section id='failures'>\n<h2>Files that could not be graded</h2>\n"
                       "<p class='note'>They count as neither a pass nor a failure.</p>\n"
                       "<table><thead><tr><th>File<th class='words'>Reason</thead><tbody>\n");
    TC_EACH(const tc_result, result, self->groups->cohort->results) {
        if (result->failure.status != TC_OK)
            tc_put(self->page, "<tr><th>%s<td class='words'>%s\n", result->title, result->failure.message);
    }
    tc_put(self->page, "</tbody></table>\n</section>\n");
}

tc_status tc_put_cohort_page(const tc_cohort_page *self, tc_error *error) {
    FILE *page = self->page;
    const tc_groups *groups = self->groups;
    const int failures = groups->cohort->results.count - groups->attempts;
    tc_begin_page(page, self->assets, "Cohort report");
    tc_put(page, "<header><p class='eyebrow'>Trocar</p><h1>Cohort report</h1>\n<p class='byline'><span>%s</span>",
           tc_count_words(groups->attempts, "attempt").text);
    if (failures > 0)
        tc_put(page, " <span><a href='#failures'>%s could not be graded</a></span>",
               tc_count_words(failures, "file").text);
    if (groups->cohort->is_anonymous) tc_put(page, " <span>Names are left out</span>");
    tc_put(page, "</p></header>\n");
    tc_put_caution(page);
    if (groups->list.count > 1) put_contents(self);
    TC_EACH(const tc_group, group, groups->list) TC_TRY(put_group(self, group, error));
    if (failures > 0) put_failures(self);
    tc_end_page(page, self->assets);
    return TC_OK;
}
