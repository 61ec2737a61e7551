#include "analysis/reports/cohort/groups.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static tc_status join_group(tc_groups *groups, const tc_result *result, tc_error *error) {
    int at = 0;
    for (; at < groups->list.count; at++) {
        const tc_group *group = &groups->list.items[at];
        if (group->rubric == result->rubric && strcmp(group->task, result->task) == 0) break;
    }
    if (at == groups->list.count)
        TC_APPEND(groups->list, error, (tc_group){.task = result->task, .rubric = result->rubric});
    TC_APPEND(groups->list.items[at].entries, error, (tc_entry){.result = result});
    groups->attempts++;
    return TC_OK;
}

static void follow_grade(const tc_cusum_def *cusum, tc_learner *learner, tc_entry *entry) {
    const tc_grade *grade = &entry->result->grade;
    const tc_entry *before = entry > learner->entries ? entry - 1 : NULL;
    learner->passes += grade->has_passed;
    learner->best = fmax(learner->best, grade->score);
    if (!learner->name[0]) return;
    const tc_entry *twin = learner->entries;
    while (twin->result->provenance.hash != entry->result->provenance.hash) twin++;
    learner->repeats += twin != entry;
    entry->cusum = tc_advance_cusum(cusum, before ? before->cusum : 0, grade->has_passed);
    if (!learner->signal_at && entry->cusum >= cusum->limit) learner->signal_at = learner->count;
    if (!learner->ready_at && grade->has_passed && before && before->result->grade.has_passed)
        learner->ready_at = learner->count;
}

// The cohort's order already keeps each trainee's attempts together.
static tc_status follow_learners(const tc_cusum_def *cusum, tc_group *group, tc_error *error) {
    tc_learner *learner = NULL;
    TC_EACH(tc_entry, entry, group->entries) {
        if (!learner || strcmp(learner->name, entry->result->trainee) != 0) {
            TC_APPEND(group->learners, error, (tc_learner){.name = entry->result->trainee, .entries = entry});
            learner = &group->learners.items[group->learners.count - 1];
        }
        learner->count++;
        group->synthetic += entry->result->provenance.is_synthetic;
        if (group->rubric) follow_grade(cusum, learner, entry);
    }
    TC_EACH(const tc_learner, each, group->learners) {
        group->trainees += each->name[0] != '\0';
        group->ready += each->ready_at > 0;
        group->passes += each->passes;
    }
    return TC_OK;
}

// What has no task comes last.
static int compare_groups(const void *first, const void *second) {
    const tc_group *a = first, *b = second;
    if (!a->task[0] != !b->task[0]) return a->task[0] ? -1 : 1;
    const int by_task = strcmp(a->task, b->task);
    return by_task ? by_task : a->entries.items[0].result < b->entries.items[0].result ? -1 : 1;
}

tc_status tc_group_cohort(const tc_cohort *cohort, const tc_cusum_def *cusum, tc_groups *groups, tc_error *error) {
    *groups = (tc_groups){.cohort = cohort, .cusum = *cusum};
    TC_EACH(const tc_result, result, cohort->results) {
        if (result->failure.status == TC_OK) TC_TRY(join_group(groups, result, error));
    }
    TC_EACH(tc_group, group, groups->list) TC_TRY(follow_learners(cusum, group, error));
    TC_SORT(groups->list, compare_groups);
    return TC_OK;
}

void tc_groups_free(tc_groups *groups) {
    TC_EACH(tc_group, group, groups->list) {
        free(group->entries.items);
        free(group->learners.items);
    }
    free(groups->list.items);
    *groups = (tc_groups){0};
}
