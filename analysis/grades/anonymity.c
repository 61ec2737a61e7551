// Names become numbers. They go by the recordings' hashes, since the order of the alphabet would give the names away.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/grades/roster.h"

// No rating scale goes so high, but a student's number or a year of birth does.
static const double least_identifier = 1000;

static bool may_identify(const tc_rating *rating) {
    const size_t length = strlen(rating->name);
    return !(fabs(tc_rating_value(rating)) < least_identifier) ||
           (length >= 2 && strcasecmp(rating->name + length - 2, "id") == 0);
}

static void drop_remarks(tc_result *result) {
    int32_t kept = 0;
    TC_EACH(const tc_rating, rating, result->ratings) {
        if (!may_identify(rating)) result->ratings.items[kept++] = *rating;
    }
    result->ratings.count = kept;
}

// The attempts of one trainee are together.
static int32_t end_of_trainee(const tc_cohort *cohort, int32_t first) {
    const tc_result *results = cohort->results.items;
    int32_t end = first + 1;
    while (end < cohort->results.count && strcmp(results[end].trainee, results[first].trainee) == 0) end++;
    return end;
}

// First each name becomes a hash that sorts the cohort, and then that becomes a number.
void tc_anonymise_cohort(tc_cohort *cohort) {
    tc_result *results = cohort->results.items;
    for (int32_t first = 0, end; first < cohort->results.count; first = end) {
        end = end_of_trainee(cohort, first);
        for (int32_t i = first; i < end && results[i].trainee[0]; i++) {
            snprintf(results[i].trainee, TC_LABEL_SIZE, "%llu-%d", (unsigned long long)results[first].provenance.hash,
                     first);
            snprintf(results[i].attempt, TC_LABEL_SIZE, "%d", i - first + 1);
        }
    }
    tc_sort_cohort(cohort);
    for (int32_t first = 0, end, number = 0; first < cohort->results.count; first = end) {
        end = end_of_trainee(cohort, first);
        number += results[first].trainee[0] != '\0';
        for (int32_t i = first; i < end; i++) {
            if (number > 0) snprintf(results[i].trainee, TC_LABEL_SIZE, "Trainee %d", number);
            snprintf(results[i].attempt, TC_LABEL_SIZE, "%d", i - first + 1);
            snprintf(results[i].title, TC_LABEL_SIZE, "Recording %d", i + 1);
            results[i].provenance.trainee[0] = results[i].provenance.attempt[0] = '\0';
            drop_remarks(&results[i]);
        }
    }
    cohort->is_anonymous = true;
}
