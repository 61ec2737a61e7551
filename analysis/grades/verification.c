#include "analysis/grades/verification.h"

#include <inttypes.h>

#include "formats/paths.h"

static tc_status pass_over(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)context, (void)table, (void)row, (void)error;
    return TC_OK;
}

static tc_status check_chain(const char *path, bool *can_replay, tc_error *error) {
    tc_reader *reader;
    TC_TRY(tc_reader_open(path, &reader, error));
    const tc_header header = *tc_reader_header(reader);
    const tc_status status = tc_read_all(reader, pass_over, NULL, error);
    tc_reader_close(reader);
    TC_TRY(status);
    *can_replay = !header.is_imported && header.physics == TC_PHYSICS_REVISION;
    if (header.is_finished) return TC_OK;
    return TC_FAIL(error, TC_DAMAGED,
                   "the recording has no end marker, so it cannot be told from one whose end was removed: without "
                   "--verify it is graded as far as it goes");
}

tc_status tc_verify_result(const tc_cohort_def *def, int threads, tc_result *result, tc_error *error) {
    bool can_replay;
    TC_TRY(check_chain(result->path, &can_replay, error));
    result->verification = can_replay ? TC_REPLAYED : TC_CHAIN_CHECKED;
    if (!can_replay) return TC_OK;
    tc_replay_def replay = tc_default_replay_def();
    replay.backend = def->backend;
    replay.threads = threads;
    tc_replay_result outcome;
    tc_error cause;
    if (tc_replay(result->path, &replay, &outcome, &cause) != TC_OK)
        return TC_FAIL(error, cause.status, "%s", tc_after_path(cause.message, result->path));
    if (outcome.identical) return TC_OK;
    result->has_diverged = true;
    return TC_FAIL(error, TC_DAMAGED, "its replay differs at step %" PRId64 " (%s), so it earns no grade",
                   outcome.first_divergence.step, outcome.first_divergence.what);
}

const char *tc_describe_verification(const tc_result *result) {
    if (result->verification == TC_REPLAYED) return "replayed, and it matched to the bit";
    if (result->verification == TC_UNVERIFIED) return "not verified: --verify checks that it has not been edited";
    return result->provenance.is_imported ? "hash chain alone checked: imported motion cannot be replayed"
                                          : "hash chain alone checked: it was recorded with other physics";
}

const char *tc_verification_name(tc_verification verification) {
    static const char *const names[] = {
        [TC_UNVERIFIED] = "none", [TC_CHAIN_CHECKED] = "chain", [TC_REPLAYED] = "replay"};
    return names[verification];
}
