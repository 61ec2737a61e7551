#include "cli/cli.h"

static int refuse(const cli_options *options) {
    cli_say("trocar %s is not built yet", options->command->name);
    return EXIT_BAD_INPUT;
}

const cli_command cli_diff = {"diff", "diff", "Not built yet", "", "", 1, refuse, NULL};
