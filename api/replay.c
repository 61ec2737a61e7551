#include <string.h>

#include "recorder/replayer.h"
#include "trocar.h"

tc_replay_def tc_default_replay_def(void) { return (tc_replay_def){0}; }

static tc_status compare_steps(tc_replayer *replayer, const tc_replay_def *def, tc_replay_result *result,
                               tc_error *error) {
    const tc_header *header = tc_reader_header(replayer->reader);
    const tc_sim *sim = replayer->sim;
    *result = (tc_replay_result){.backend = sim->backend->name,
                                 .finished = header->is_finished,
                                 .aborted = strcmp(header->outcome, "aborted") == 0,
                                 .recorded_physics = (int)header->physics,
                                 .physics = TC_PHYSICS_REVISION};
    while (sim->steps < header->steps) {
        TC_TRY(tc_replayer_step(replayer, error));
        result->steps = sim->steps;
        result->hash = sim->run_hash;
        if (replayer->difference) {
            result->first_divergence.step = sim->steps;
            result->first_divergence.what = replayer->difference;
            result->first_divergence.altered = !replayer->is_intact;
            memcpy(result->first_divergence.recorded, replayer->recorded, TC_HASH_TEXT_SIZE);
            memcpy(result->first_divergence.replayed, replayer->replayed, TC_HASH_TEXT_SIZE);
            return TC_OK;
        }
        if (!replayer->is_intact) return tc_report_broken_link(replayer->reader, error);
        if (def->on_step && !def->on_step(def->context, sim->steps, header->steps))
            return TC_FAIL(error, TC_STOPPED, "interrupted");
    }
    TC_TRY(tc_replayer_finish(replayer, error));
    result->identical = true;
    return TC_OK;
}

tc_status tc_replay(const char *path, const tc_replay_def *def, tc_replay_result *result, tc_error *error) {
    tc_replayer replayer;
    tc_status status = tc_replayer_open(&replayer, path, def->backend, def->threads, error);
    if (status == TC_OK) {
        status = compare_steps(&replayer, def, result, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    tc_replayer_close(&replayer);
    return status;
}
