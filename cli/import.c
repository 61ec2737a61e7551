#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

// The last two are known only so that a motion file is refused for what it is.
static const cli_flag flags[] = {{"output", "FILE", "The recording to write (also -o)"},
                                 {"format", "NAME", "json (default: by the file's extension)"},
                                 {"units", "U", NULL},
                                 {"reference", "TOOL", NULL},
                                 {0}};

static tc_status check_flags(const cli_options *options, tc_error *error) {
    if (!options->output) return TC_REFUSE(error, "import needs -o RECORDING.trocar");
    if (!cli_own(options, "units") && !cli_own(options, "reference")) return TC_OK;
    return TC_REFUSE(error, "--units and --reference are for motion files, and this release reads no motion files: "
                            "only a recording that was exported as .json can be imported");
}

static void print_result(const cli_options *options, const tc_import_result *result) {
    if (!result->finished) cli_say("warning: the recording is unfinished, as it was when it was exported");
    if (!options->json) {
        printf("%s: %" PRId64 " steps, hash %016" PRIx64 "\n", options->output, result->steps, result->hash);
        return;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "recording", options->output);
    cli_add_number(report, "steps", (double)result->steps);
    cli_add_hash(report, "hash", result->hash);
    cJSON_AddBoolToObject(report, "finished", result->finished);
    cli_print_json(report);
}

static int import_file(const cli_options *options) {
    cli_catch_interrupts();
    tc_import_def def = tc_default_import_def();
    def.output = options->output;
    def.format = cli_own(options, "format");
    def.overwrite = options->force;
    def.on_step = cli_track_progress;
    tc_import_result result;
    tc_error error;
    if (check_flags(options, &error) != TC_OK || tc_import(options->file, &def, &result, &error) != TC_OK)
        return cli_fail(options, &error);
    cli_clear_progress();
    print_result(options, &result);
    return EXIT_SUCCESS;
}

const cli_command cli_import = {"import",
                                "import RECORDING.json -o RECORDING.trocar",
                                "Makes a recording from the JSON that export wrote",
                                "It checks the hash chain, so the recording has the hash that it had before.",
                                "f",
                                1,
                                import_file,
                                flags};
