// The list of every attempt in a group.
#include "analysis/reports/cohort/cohort_page.h"

#include "analysis/reports/losses.h"

// A longer list starts folded, and is printed only if it has been opened.
enum { MOST_UNFOLDED = 40 };

const char *tc_learner_name(const tc_learner *learner) { return learner->name[0] ? learner->name : "Not named"; }

void tc_put_debrief_address(const tc_cohort_page *self, const tc_result *result) {
    const tc_debrief_links *links = self->links;
    if (!links->names) return;
    const tc_page_name *name = &links->names[result - self->groups->cohort->results.items];
    tc_put(self->page, " href='%s%s'", links->folder, name->text);
}

static void put_grade(FILE *page, const tc_result *result) {
    int losses[TC_MAX_CRITERIA];
    const int count = tc_rank_losses(result->rubric, &result->grade, losses);
    tc_put(page, "<td>");
    tc_put_data(page, "score", result->grade.score, tc_points_words(result->grade.score).text);
    tc_put(page, "<td class='words tight %s'>%s<td class='words'>", result->grade.has_passed ? "pass" : "fail",
           result->grade.has_passed ? "Passed" : "Not passed");
    if (count == 0) return;
    const tc_criterion *worst = &result->rubric->criteria[losses[0]];
    tc_put(page, "%s%s", worst->label, worst->is_critical ? " (critical)" : "");
}

static void put_attempt(const tc_cohort_page *self, const tc_learner *learner, int index) {
    FILE *page = self->page;
    const tc_result *result = learner->entries[index].result;
    const tc_metric_key time = {.metric = TC_METRIC_time};
    tc_put(page, "<tr><th>%s<td>%s<td class='words'><a", tc_learner_name(learner),
           result->attempt[0] ? result->attempt : tc_words_of("%d", index + 1).text);
    tc_put_debrief_address(self, result);
    tc_put(page, ">%s</a><td>", result->title);
    tc_put_metric(page, &time, tc_find_reading(&result->readings, &time).value);
    if (result->rubric) put_grade(page, result);
    tc_put(page, "\n");
}

static void put_verification(FILE *page, const tc_group *group) {
    tc_put(page, "<p class='note'>");
    for (tc_verification kind = TC_UNVERIFIED; kind <= TC_REPLAYED; kind++) {
        const tc_result *example = NULL;
        int count = 0;
        TC_EACH(const tc_entry, entry, group->entries) {
            if (entry->result->verification != kind) continue;
            example = entry->result;
            count++;
        }
        if (example)
            tc_put(page, "%s: %s. ", tc_count_words(count, "recording").text, tc_describe_verification(example));
    }
    tc_put(page, "</p>\n");
}

void tc_put_attempts(const tc_cohort_page *self, const tc_group *group) {
    FILE *page = self->page;
    tc_put(page, "<h3>Every attempt</h3>\n");
    put_verification(page, group);
    tc_put(page,
           "<details%s><summary>%s</summary>\n<table class='attempts'><thead><tr><th>Trainee<th>Attempt"
           "<th class='words'>%s<th>Time",
           group->entries.count <= MOST_UNFOLDED ? " open" : "", tc_count_words(group->entries.count, "attempt").text,
           self->links->names ? "Debrief" : "File");
    if (group->rubric) tc_put(page, "<th>Grade<th class='words'>Result<th class='words'>Biggest loss");
    tc_put(page, "</thead><tbody>\n");
    TC_EACH(const tc_learner, learner, group->learners) {
        for (int i = 0; i < learner->count; i++) put_attempt(self, learner, i);
    }
    tc_put(page, "</tbody></table></details>\n");
}
