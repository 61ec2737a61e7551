// Says whether a build is good or bad, by comparing it with the build of the good revision.
#pragma once

#include "cli/bisect/distance.h"
#include "cli/bisect/question.h"

typedef enum bisect_verdict { BISECT_GOOD, BISECT_BAD, BISECT_SKIPPED, BISECT_VERDICTS } bisect_verdict;
extern const char *const bisect_verdict_names[BISECT_VERDICTS];

typedef struct bisect_finding {
    bisect_verdict verdict;
    double value; // Metres, the measure, or the time over the good revision's. NaN if there is none.
    bisect_text reason;
} bisect_finding;

typedef struct bisect_judge {
    bisect_question question;
    bisect_probe *probe;
    cJSON *warnings;
    bisect_build good;
    bisect_divergence divergence; // These three are the good build's.
    bisect_points points;
    double measured;
    double slowest_good; // As a ratio of times.
    bool are_failures_bad;
} bisect_judge;

// Studies the good build. Free the judge even after a failure.
tc_status bisect_judge_good(bisect_judge *judge, const bisect_build *good, bisect_finding *finding, tc_error *error);
// Then the bad one, which shows what to look for. It may turn out to be good.
tc_status bisect_judge_bad(bisect_judge *judge, const bisect_build *bad, bisect_finding *finding, tc_error *error);
// Then any other.
tc_status bisect_judge_build(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                             tc_error *error);
// One build's time over another's.
tc_status bisect_race(const bisect_probe *probe, const bisect_build *build, const bisect_build *other, double *ratio,
                      tc_error *error);
void bisect_free_judge(bisect_judge *judge);
