#include "analysis/reports/losses.h"

#include <math.h>

static double cost_of(const tc_rubric *rubric, const tc_grade *grade, int index) {
    return rubric->criteria[index].is_critical ? INFINITY : grade->verdicts[index].lost;
}

int tc_rank_losses(const tc_rubric *rubric, const tc_grade *grade, int ranked[TC_MAX_CRITERIA]) {
    int count = 0;
    for (int i = 0; i < rubric->count; i++) {
        if (grade->verdicts[i].is_met) continue;
        int at = count++;
        for (; at > 0 && cost_of(rubric, grade, ranked[at - 1]) < cost_of(rubric, grade, i); at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = i;
    }
    return count;
}
