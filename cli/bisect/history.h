// The user's git repository, which is only ever read.
#pragma once

#include "cli/bisect/cache.h"
#include "engine/list.h"

// How a commit's id is shown to people.
#define BISECT_SHORT "%.10s"

// A commit or a tree, in hex. It is empty for none.
typedef struct bisect_id {
    char hex[65];
} bisect_id;

typedef TC_LIST(bisect_id) bisect_ids;

typedef struct bisect_commit {
    bisect_id id, tree;
    char author[128], date[32], subject[256];
} bisect_commit;

typedef struct bisect_history {
    const bisect_cache *cache;
    bisect_text repository; // The flag that names it to git.
} bisect_history;

bool bisect_same_id(const bisect_id *a, const bisect_id *b);

tc_status bisect_open_history(bisect_history *history, const bisect_cache *cache, const char *folder, tc_error *error);
tc_status bisect_resolve(const bisect_history *history, const char *revision, bisect_id *id, tc_error *error);
tc_status bisect_describe(const bisect_history *history, const bisect_id *id, bisect_commit *commit, tc_error *error);
// These two replace what the list holds.
tc_status bisect_list_parents(const bisect_history *history, const bisect_id *id, bisect_ids *parents, tc_error *error);
// What leads from any good commit to the bad one, which is included. Those that halve the rest best come first.
tc_status bisect_list_suspects(const bisect_history *history, const bisect_id *bad, const bisect_ids *good,
                               bisect_ids *suspects, tc_error *error);
// The latest ancestor that a commit shares with any of the others.
tc_status bisect_find_fork(const bisect_history *history, const bisect_id *id, const bisect_ids *others,
                           bisect_id *fork, tc_error *error);
// Their names, each followed by a zero. Free the block even after a failure.
tc_status bisect_list_changed_files(const bisect_history *history, const bisect_id *from, const bisect_id *to,
                                    tc_file *names, tc_error *error);
// Makes `folder` hold that tree and nothing else. Files that are already right keep their times.
tc_status bisect_check_out(const bisect_history *history, const bisect_id *tree, const char *folder, tc_error *error);
