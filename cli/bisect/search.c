#include "cli/bisect/search.h"

#include <math.h>

const bisect_trial *bisect_find_trial(const bisect_search *search, const bisect_id *id) {
    TC_EACH(const bisect_trial, trial, search->trials)
        if (bisect_same_id(&trial->commit.id, id)) return trial;
    return NULL;
}

static bool has_verdict(const bisect_search *search, const bisect_id *id, bisect_verdict verdict) {
    const bisect_trial *trial = bisect_find_trial(search, id);
    return trial && trial->finding.verdict == verdict;
}

static tc_status note(bisect_search *search, const bisect_commit *commit, const bisect_finding *finding,
                      const char *remark, tc_error *error) {
    cli_say(BISECT_SHORT " %s%s: %s", commit->id.hex, bisect_verdict_names[finding->verdict], remark,
            finding->reason.text);
    TC_APPEND(search->trials, error, (bisect_trial){*commit, *finding});
    if (finding->verdict == BISECT_GOOD) TC_APPEND(search->good, error, commit->id);
    return TC_OK;
}

static tc_status try_commit(bisect_search *search, const bisect_id *id, tc_error *error) {
    bisect_build build;
    bisect_finding finding;
    if (bisect_recall(&search->journal, id, &finding)) {
        TC_TRY(bisect_describe(search->builder.history, id, &build.commit, error));
        return note(search, &build.commit, &finding, " (from before)", error);
    }
    tc_status status = bisect_get_build(&search->builder, id, &build, error);
    if (status == TC_OK) status = bisect_judge_build(&search->judge, &build, &finding, error);
    if (status == TC_UNAVAILABLE)
        finding = (bisect_finding){BISECT_SKIPPED, NAN, bisect_format("%s", error->message)};
    else
        TC_TRY(status);
    TC_TRY(bisect_remember(&search->journal, id, &finding, error));
    return note(search, &build.commit, &finding, "", error);
}

static tc_status try_end(bisect_search *search, const bisect_id *id, bisect_verdict end, tc_error *error) {
    bisect_build build;
    bisect_finding finding;
    tc_status status = bisect_get_build(&search->builder, id, &build, error);
    if (status == TC_OK)
        status = (end == BISECT_GOOD ? bisect_judge_good : bisect_judge_bad)(&search->judge, &build, &finding, error);
    if (status == TC_OK) return note(search, &build.commit, &finding, "", error);
    if (status == TC_UNAVAILABLE || status == TC_BAD_INPUT)
        tc_locate(error,
                  bisect_format("--%s " BISECT_SHORT " cannot be tested", bisect_verdict_names[end], id->hex).text);
    return status;
}

// Commits that do not build come in runs, so each skip in a row doubles the distance from the best choice.
static const bisect_id *choose(const bisect_search *search, int skips) {
    const bisect_id *chosen = NULL;
    int64_t to_pass = (TC_ONE(tc_min(skips, 30)) - 1) % tc_max(search->suspects.count / 2, 1);
    TC_EACH(const bisect_id, id, search->suspects) {
        if (bisect_find_trial(search, id)) continue;
        chosen = id;
        if (to_pass-- == 0) break;
    }
    return chosen;
}

static tc_status narrow(bisect_search *search, tc_error *error) {
    for (int skips = 0;;) {
        TC_TRY(bisect_list_suspects(search->builder.history, &search->bad, &search->good, &search->suspects, error));
        const bisect_id *next = choose(search, skips);
        if (!next) return TC_OK;
        cli_say("%d commits are left", search->suspects.count);
        TC_TRY(try_commit(search, next, error));
        skips = has_verdict(search, next, BISECT_SKIPPED) ? skips + 1 : 0;
        if (has_verdict(search, next, BISECT_BAD)) search->bad = *next;
    }
}

// A branch that left before the good revision may differ from it only by lacking something, so its commits are suspects
// only once the place where it left is known to be good.
static tc_status try_forks(bisect_search *search, tc_error *error) {
    const bisect_history *history = search->builder.history;
    TC_TRY(bisect_list_parents(history, &search->bad, &search->parents, error));
    TC_EACH(const bisect_id, parent, search->parents) {
        bisect_id fork;
        TC_TRY(bisect_find_fork(history, parent, &search->good, &fork, error));
        if (fork.hex[0] && !bisect_find_trial(search, &fork)) TC_TRY(try_commit(search, &fork, error));
    }
    return TC_OK;
}

static tc_status check_ends(const bisect_history *history, bisect_id good, const bisect_id *bad, bisect_id *fork,
                            tc_error *error) {
    if (bisect_same_id(&good, bad))
        return TC_REFUSE(error, "--good and --bad are the same commit, " BISECT_SHORT, good.hex);
    TC_TRY(bisect_find_fork(history, bad, &(bisect_ids){&good, 1, 1}, fork, error));
    if (!fork->hex[0])
        return TC_REFUSE(error,
                         "--good and --bad share no history. If the clone is shallow, run 'git fetch --unshallow'");
    if (bisect_same_id(fork, bad)) return TC_REFUSE(error, "--bad comes before --good: swap them");
    return TC_OK;
}

tc_status bisect_run_search(bisect_search *search, const bisect_id *good, const bisect_id *bad, tc_error *error) {
    bisect_id fork;
    TC_TRY(check_ends(search->builder.history, *good, bad, &fork, error));
    TC_TRY(try_end(search, good, BISECT_GOOD, error));
    TC_TRY(try_end(search, bad, BISECT_BAD, error));
    if (has_verdict(search, bad, BISECT_GOOD)) return TC_OK;
    if (!bisect_same_id(&fork, good)) TC_TRY(try_commit(search, &fork, error));
    if (has_verdict(search, &fork, BISECT_SKIPPED))
        return TC_FAIL(error, TC_UNAVAILABLE,
                       "--good and --bad branch from " BISECT_SHORT
                       ", which cannot be tested: choose a --good before it",
                       fork.hex);
    if (has_verdict(search, &fork, BISECT_BAD))
        return TC_REFUSE(error,
                         "--good and --bad branch from " BISECT_SHORT
                         ", and --good has changed since: give that commit as --good, and either branch as --bad",
                         fork.hex);
    search->bad = *bad;
    for (int32_t known = 0; known < search->good.count;) {
        TC_TRY(narrow(search, error));
        known = search->good.count;
        TC_TRY(try_forks(search, error));
    }
    return TC_OK;
}

const bisect_id *bisect_last_good(const bisect_search *search) {
    TC_EACH(const bisect_id, parent, search->parents)
        if (has_verdict(search, parent, BISECT_GOOD)) return parent;
    return &search->good.items[search->good.count - 1];
}

void bisect_free_search(bisect_search *search, bool has_ended) {
    bisect_free_judge(&search->judge);
    bisect_close_journal(&search->journal, has_ended);
    free(search->trials.items);
    free(search->good.items);
    free(search->suspects.items);
    free(search->parents.items);
}
