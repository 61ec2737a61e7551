#include <string.h>

#include "cli/manual/manual.h"

void cli_print_overview(FILE *stream) {
    fputs("Trocar " CLI_PURPOSE ".\n\nUsage: trocar COMMAND [options]\n\n", stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-12s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'trocar COMMAND --help' lists a command's options.\n\nExit status:\n", stream);
    for (const cli_exit_meaning *exit = cli_exit_meanings; exit->meaning; exit++)
        fprintf(stream, "  %-4d %s\n", exit->status, exit->meaning);
}

void cli_print_help(const cli_command *command) {
    printf("Usage: trocar %s\n\n%s.\n%s\n\nOptions:\n", command->usage, command->summary, command->details);
    const cli_flag_list list = cli_list_flags(command);
    for (int i = 0; i < list.count; i++) {
        const cli_flag *flag = list.flags[i];
        if (!flag->help) continue;
        printf("  --%s %-*s %s\n", flag->name, 18 - (int)strlen(flag->name), flag->value ? flag->value : "",
               flag->help);
    }
}
