#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "recorder/checkpoints/loading.h"
#include "recorder/checkpoints/spans.h"
#include "recorder/replayer.h"
#include "recorder/tables.h"
#include "trocar.h"

tc_replay_def tc_default_replay_def(void) { return (tc_replay_def){0}; }

static tc_status skip_proved_spans(tc_replayer *replayer, const char *path, const tc_replay_def *def, tc_error *error) {
    const tc_sim *sim = replayer->sim;
    const tc_spans_def spans = {path,       def->backend, tc_pool_threads(sim->backend->pool),
                                sim->steps, def->on_step, def->context};
    int64_t proved;
    TC_TRY(tc_check_spans(&spans, &proved, error));
    return tc_replayer_seek(replayer, proved, error);
}

static tc_status check_checkpoints(const tc_replayer *replayer, tc_error *error) {
    tc_error cause = replayer->passed_over;
    if (cause.status == TC_OK && tc_check_checkpoints(replayer->reader, &cause) == TC_OK) return TC_OK;
    if (cause.status != TC_DAMAGED) return TC_FAIL(error, cause.status, "%s", cause.message);
    return TC_FAIL(error, TC_DAMAGED,
                   "%s. Its steps are all sound: 'trocar export' to .json and 'trocar import' make a copy without "
                   "checkpoints",
                   cause.message);
}

static tc_status compare_steps(tc_replayer *replayer, const char *path, const tc_replay_def *def,
                               tc_replay_result *result, tc_error *error) {
    const tc_header *header = tc_reader_header(replayer->reader);
    const tc_sim *sim = replayer->sim;
    *result = (tc_replay_result){.backend = sim->backend->name,
                                 .finished = header->is_finished,
                                 .aborted = strcmp(header->outcome, "aborted") == 0,
                                 .recorded_physics = (int)header->physics,
                                 .physics = TC_PHYSICS_REVISION};
    TC_TRY(tc_check_step(header, def->from, error));
    TC_TRY(tc_replayer_seek(replayer, def->from, error));
    result->from = sim->steps;
    if (def->parallel) TC_TRY(skip_proved_spans(replayer, path, def, error));
    result->steps_in_parallel = sim->steps - result->from;
    result->steps = sim->steps;
    result->hash = sim->run_hash;
    while (sim->steps < header->steps) {
        TC_TRY(tc_replayer_step(replayer, error));
        result->steps = sim->steps;
        result->hash = sim->run_hash;
        if (replayer->difference) {
            result->first_divergence.step = sim->steps;
            result->first_divergence.what = replayer->difference;
            result->first_divergence.altered = !replayer->is_intact;
            snprintf(result->first_divergence.alteration, sizeof result->first_divergence.alteration, "%s",
                     tc_reader_damage(replayer->reader));
            memcpy(result->first_divergence.recorded, replayer->recorded, TC_HASH_TEXT_SIZE);
            memcpy(result->first_divergence.replayed, replayer->replayed, TC_HASH_TEXT_SIZE);
            return TC_OK;
        }
        if (!replayer->is_intact) return tc_report_broken_link(replayer->reader, error);
        if (def->on_step && !def->on_step(def->context, sim->steps, header->steps)) return TC_STOP(error);
    }
    TC_TRY(tc_replayer_finish(replayer, error));
    TC_TRY(check_checkpoints(replayer, error));
    result->identical = true;
    return TC_OK;
}

static tc_status check_imported(const char *path, const tc_replay_def *def, tc_replay_result *result, tc_error *error) {
    tc_checked_recording recording;
    const tc_status status =
        tc_check_recording(path, &(tc_watcher){def->on_step, def->context}, NULL, NULL, &recording, error);
    tc_reader_close(recording.reader);
    *result = (tc_replay_result){.steps = recording.header.steps,
                                 .hash = recording.hash,
                                 .backend = "none",
                                 .identical = status == TC_OK,
                                 .finished = recording.header.is_finished,
                                 .recorded_physics = TC_PHYSICS_REVISION,
                                 .physics = TC_PHYSICS_REVISION,
                                 .imported = true};
    return status;
}

tc_status tc_replay(const char *path, const tc_replay_def *def, tc_replay_result *result, tc_error *error) {
    tc_replayer replayer;
    tc_status status = tc_replayer_open(&replayer, path, def->backend, def->threads, error);
    const bool is_imported = replayer.reader && tc_reader_header(replayer.reader)->is_imported;
    if (status == TC_OK || is_imported) {
        status =
            is_imported ? check_imported(path, def, result, error) : compare_steps(&replayer, path, def, result, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    tc_replayer_close(&replayer);
    return status;
}
