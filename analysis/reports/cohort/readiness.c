// Who is ready, and which criteria hold the cohort back.
#include "analysis/reports/cohort/cohort_page.h"

#include <math.h>

static void put_run(const tc_cohort_page *self, const tc_learner *learner) {
    tc_put(self->page, "<td class='words run'>");
    for (int i = 0; i < learner->count; i++) {
        const tc_result *result = learner->entries[i].result;
        const bool has_passed = result->grade.has_passed;
        tc_put(self->page, "<a class='%s' title='Attempt %d: %s, %s'", has_passed ? "pass" : "fail", i + 1,
               tc_points_words(result->grade.score).text, has_passed ? "passed" : "not passed");
        tc_put_debrief_address(self, result);
        tc_put(self->page, ">%s</a>", has_passed ? "✓" : "×");
    }
}

static void put_standing(FILE *page, const tc_learner *learner) {
    const bool has_just_passed = learner->entries[learner->count - 1].result->grade.has_passed;
    tc_put(page, "<td class='words tight standing'>");
    if (!learner->name[0])
        tc_put(page, "–");
    else if (learner->ready_at)
        tc_put(page, "<strong class='pass'>Ready</strong> at attempt %d", learner->ready_at);
    else
        tc_put(page, "%s", has_just_passed ? "Needs one more pass" : "Not yet");
    if (learner->ready_at && !has_just_passed) tc_put(page, "<small class='fail'>The latest did not pass</small>");
    if (learner->repeats > 0)
        tc_put(page, "<small class='fail'>This counts %s</small>",
               tc_count_words(learner->repeats, "exact duplicate").text);
}

static void put_learner(const tc_cohort_page *self, const tc_learner *learner) {
    FILE *page = self->page;
    const tc_entry *latest = &learner->entries[learner->count - 1];
    tc_put(page, "<tr><th>%s", tc_learner_name(learner));
    put_standing(page, learner);
    put_run(self, learner);
    tc_put(page, "<td>%s<td>%s<td>", tc_points_words(latest->result->grade.score).text,
           tc_points_words(learner->best).text);
    if (learner->name[0])
        tc_put_data(page, "lc_cusum", latest->cusum, tc_words_of("%.2f", latest->cusum).text);
    else
        tc_put(page, "–");
    if (learner->signal_at) tc_put(page, "<small class='pass'>Signalled at %d</small>", learner->signal_at);
    tc_put(page, "\n");
}

void tc_put_readiness(const tc_cohort_page *self, const tc_group *group) {
    FILE *page = self->page;
    tc_put(page, "<h3>Who is ready</h3>\n<p class='note'>A trainee is ready after two passes in a row, as FLS asks. "
                 "LC-CUSUM asks for much more evidence.");
    if (group->trainees < group->learners.count)
        tc_put(page, " Attempts that name no trainee may be by different people, so they make nobody ready: name them "
                     "with <code>--trainee</code> or <code>--labels</code>.");
    tc_put(page, "</p>\n<table class='readiness'><thead><tr><th>Trainee<th class='words'>Two passes in a row"
                 "<th class='words'>Attempts, in order<th>Latest<th>Best<th>LC-CUSUM</thead><tbody>\n");
    TC_EACH(const tc_learner, learner, group->learners) put_learner(self, learner);
    tc_put(page, "</tbody></table>\n");
}

void tc_put_criteria(const tc_cohort_page *self, const tc_group *group) {
    FILE *page = self->page;
    const int attempts = group->entries.count;
    tc_put(page, "<h3>Where points are lost</h3>\n<table class='criteria'><thead><tr><th>Criterion"
                 "<th class='words'>Limit<th class='words' colspan='2'>Attempts that missed it<th>Mean points lost"
                 "</thead><tbody>\n");
    for (int i = 0; i < group->rubric->count; i++) {
        const tc_criterion *criterion = &group->rubric->criteria[i];
        int misses = 0;
        double lost = 0;
        TC_EACH(const tc_entry, entry, group->entries) {
            misses += !entry->result->grade.verdicts[i].is_met;
            lost += entry->result->grade.verdicts[i].lost;
        }
        tc_words limits;
        tc_describe_limits(criterion, limits.text);
        tc_put(page,
               "<tr><th>%s<td class='words'>%s<td class='gauge'><div class='bar'><i style='width:%g%%'></i></div>"
               "<td>%d of %d<td>",
               criterion->label, limits.text, round(100.0 * misses / attempts), misses, attempts);
        if (criterion->is_critical)
            tc_put(page, "Critical\n");
        else
            tc_put(page, "%s of %s\n", tc_points_words(lost / attempts).text,
                   tc_points_words(group->entries.items[0].result->grade.verdicts[i].worth).text);
    }
    tc_put(page, "</tbody></table>\n");
}
