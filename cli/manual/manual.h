// What the program says about itself, all of it from the commands' own tables.
#pragma once

#include <stdio.h>

#include "cli/cli.h"

#define CLI_PURPOSE "simulates soft tissue under surgical instruments, records each run, and replays it to the bit"

// help.c
void cli_print_overview(FILE *stream);
void cli_print_help(const cli_command *command);
// man_page.c
void cli_print_man_page(void);
// completion.c: `words` are those after "trocar", up to the one being typed, which may be empty. It prints a line for
// each way to finish that, after a first line of "files" if a file's name may do so too, or else of "words".
void cli_print_completions(int count, char **words);
