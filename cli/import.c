#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/motion.h"

static const cli_flag flags[] = {
    {"output", "FILE", "The recording to write (also -o)"},
    {"format", "NAME", "plus, jigsaws, ndi, ros, tum, csv or json (default: by the extension and the header)"},
    CLI_MOTION_FLAGS,
    {0}};

static void print_result(const cli_options *options, const tc_import_result *result, const tc_trial *trial) {
    if (!result->finished) cli_say("warning: the recording is unfinished, as it was when it was exported");
    if (!options->json)
        printf("%s: %" PRId64 " steps, hash %016" PRIx64 "\n", options->output, result->steps, result->hash);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "recording", options->output);
    cli_add_number(report, "steps", (double)result->steps);
    cli_add_hash(report, "hash", result->hash);
    cJSON_AddBoolToObject(report, "finished", result->finished);
    if (trial) cli_report_trial(options, trial, report);
    if (options->json)
        cli_print_json(report);
    else
        cJSON_Delete(report);
}

static int import_file(const cli_options *options) {
    cli_catch_interrupts();
    tc_trial *trial = NULL;
    tc_import_def def = tc_default_import_def();
    def.output = options->output;
    def.overwrite = options->force;
    def.on_step = cli_track_progress;
    def.trial = &trial;
    tc_import_result result;
    tc_error error;
    tc_status status = options->output ? cli_read_motion_flags(options, &def.motion, &error)
                                       : TC_REFUSE(&error, "import needs -o RECORDING.trocar");
    if (status == TC_OK) status = tc_import(options->file, &def, &result, &error);
    if (status != TC_OK) return cli_fail(options, &error);
    cli_clear_progress();
    print_result(options, &result, trial);
    tc_trial_close(trial);
    return EXIT_SUCCESS;
}

const cli_command cli_import = {
    "import",
    "import FILE -o RECORDING.trocar",
    "Makes a recording from instrument motion, or from the JSON that export wrote",
    "Lost and frozen samples are dropped and reported. A unit or an order that the file does not give is asked for.\n"
    "JSON's hash chain is checked, so that recording has the hash that it had before.",
    "f",
    1,
    import_file,
    flags};
