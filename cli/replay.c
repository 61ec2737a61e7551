#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

static void add_warnings(const tc_replay_result *replay, cJSON *warnings) {
    char message[TC_MESSAGE_SIZE];
    if (!replay->finished)
        cli_warn(warnings, "the recording is unfinished: its run was killed, ran out of disk or is still going, so it "
                           "ends at its last commit");
    if (replay->aborted) cli_warn(warnings, "its run was ended early by an error");
    if (replay->recorded_physics != replay->physics) {
        snprintf(message, sizeof message, "it was recorded with physics revision %d, and this is revision %d",
                 replay->recorded_physics, replay->physics);
        cli_warn(warnings, message);
    }
    if (replay->first_divergence.altered) {
        snprintf(message, sizeof message, "the file was altered or damaged after it was written: %s",
                 replay->first_divergence.alteration);
        cli_warn(warnings, message);
    }
}

static void print_json(const tc_replay_result *replay, cJSON *warnings) {
    cJSON *result = cJSON_CreateObject();
    cli_add_number(result, "steps", (double)replay->steps);
    cli_add_number(result, "from", (double)replay->from);
    cli_add_number(result, "steps_in_parallel", (double)replay->steps_in_parallel);
    cJSON_AddStringToObject(result, "backend", replay->backend);
    cli_add_hash(result, "hash", replay->hash);
    cJSON_AddBoolToObject(result, "identical", replay->identical);
    cJSON_AddBoolToObject(result, "simulated", !replay->imported);
    cJSON_AddBoolToObject(result, "finished", replay->finished);
    cli_add_number(result, "recorded_physics", replay->recorded_physics);
    cli_add_number(result, "physics", replay->physics);
    if (!replay->identical) {
        cJSON *divergence = cJSON_AddObjectToObject(result, "first_divergence");
        cli_add_number(divergence, "step", (double)replay->first_divergence.step);
        cJSON_AddStringToObject(divergence, "what", replay->first_divergence.what);
        cJSON_AddStringToObject(divergence, "recorded", replay->first_divergence.recorded);
        cJSON_AddStringToObject(divergence, "replayed", replay->first_divergence.replayed);
        cJSON_AddBoolToObject(divergence, "altered", replay->first_divergence.altered);
        if (replay->first_divergence.altered)
            cJSON_AddStringToObject(divergence, "alteration", replay->first_divergence.alteration);
    }
    cJSON_AddItemReferenceToObject(result, "warnings", warnings);
    cli_print_json(result);
}

static int replay_recording(const cli_options *options) {
    cli_catch_interrupts();
    tc_replay_def def = tc_default_replay_def();
    def.backend = options->backend;
    def.threads = options->threads;
    def.on_step = cli_track_progress;
    tc_replay_result replay;
    tc_error error;
    def.parallel = cli_own(options, "parallel") != NULL;
    if (cli_own_whole(options, "from", 0, INT32_MAX, &def.from, &error) != TC_OK ||
        tc_replay(options->file, &def, &replay, &error) != TC_OK)
        return cli_fail(options, &error);
    cli_clear_progress();
    if (!replay.identical)
        fprintf(options->json ? stderr : stdout,
                "%s: diverges at step %" PRId64 " on %s, in %s: recorded %s, replayed %s\n", options->file,
                replay.first_divergence.step, replay.backend, replay.first_divergence.what,
                replay.first_divergence.recorded, replay.first_divergence.replayed);
    else if (replay.imported)
        fprintf(options->json ? stderr : stdout,
                "%s: imported motion, so nothing was simulated: its hash chain holds over %" PRId64
                " steps, hash %016" PRIx64 "\n",
                options->file, replay.steps, replay.hash);
    else if (!options->json && replay.from > 0)
        printf("%s: identical from its checkpoint of step %" PRId64 " to step %" PRId64 " on %s, hash %016" PRIx64 "\n",
               options->file, replay.from, replay.steps, replay.backend, replay.hash);
    else if (!options->json)
        printf("%s: identical over %" PRId64 " steps on %s, hash %016" PRIx64 "\n", options->file, replay.steps,
               replay.backend, replay.hash);
    fflush(stdout);
    cJSON *warnings = cJSON_CreateArray();
    add_warnings(&replay, warnings);
    if (options->json) print_json(&replay, warnings);
    cJSON_Delete(warnings);
    return replay.identical ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static const cli_flag flags[] = {
    {"from", "STEP", "Starts at the last checkpoint that is no later than that step"},
    {"parallel", NULL, "Checks the spans between checkpoints side by side, one to a thread"},
    {NULL, NULL, NULL}};

const cli_command cli_replay = {
    "replay",
    "replay RECORDING.trocar [--from STEP] [--parallel]",
    "Simulates a recording again and checks every step's hashes",
    "The status is 1 if a step differs, and the first such step is named. It suits 'git bisect run'.",
    "bt",
    1,
    replay_recording,
    flags};
