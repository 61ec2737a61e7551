// The verdicts of a search that has not ended, kept so that the same command can take it up again.
#pragma once

#include "cli/bisect/judge.h"

typedef struct bisect_journal {
    bisect_text path;
    cJSON *findings; // By commit.
} bisect_journal;

// `key` stands for all that the verdicts depend on. Close it even after a failure.
tc_status bisect_open_journal(bisect_journal *journal, const bisect_cache *cache, uint64_t key, tc_error *error);
bool bisect_recall(const bisect_journal *journal, const bisect_id *id, bisect_finding *finding);
tc_status bisect_remember(bisect_journal *journal, const bisect_id *id, const bisect_finding *finding, tc_error *error);
// The file is deleted if the search has ended, so that the next one measures afresh.
void bisect_close_journal(bisect_journal *journal, bool has_ended);
void bisect_add_finding(cJSON *object, const bisect_finding *finding);
