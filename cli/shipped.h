// Lets the name of a shipped experiment, or of its rubric, stand for its file.
#pragma once

#include <limits.h>

#include "cli/cli.h"

typedef struct cli_shipped_paths {
    char scenario[PATH_MAX], rubric[PATH_MAX];
} cli_shipped_paths;

bool cli_takes_scenario(const cli_command *command);
// The options then point into `paths` wherever they named such a thing.
tc_status cli_find_shipped(cli_options *options, cli_shipped_paths *paths, tc_error *error);
