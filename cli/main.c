#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/manual/manual.h"
#include "cli/shipped.h"
#include "formats/names.h"
#include "recorder/schema.h"

#define LIST_COMMAND(name) &cli_##name,
const cli_command *const cli_commands[] = {CLI_COMMANDS(LIST_COMMAND) NULL};

const cli_exit_meaning cli_exit_meanings[] = {{EXIT_SUCCESS, "Success"},
                                              {EXIT_CHECK_FAILED, "A check failed"},
                                              {EXIT_BAD_INPUT, "Bad usage, bad input or a damaged file"},
                                              {EXIT_UNTESTABLE, "The backend cannot run here"},
                                              {EXIT_INTERRUPTED, "Interrupted"},
                                              {0}};

const cli_command *cli_find_command(const char *name) {
    const cli_command *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

static int print_version(void) {
    printf("trocar %s (recording format %d, physics revision %d)\n", tc_version(), TC_FORMAT_VERSION,
           TC_PHYSICS_REVISION);
    return EXIT_SUCCESS;
}

static int refuse_command(const char *name) {
#define LIST_NAME(name) #name,
    static const char *const names[] = {CLI_COMMANDS(LIST_NAME)};
    if (name[0] == '-')
        cli_say("the command comes before its options, as in 'trocar run S.lua %s'", name);
    else
        cli_say("there is no command '%s': did you mean '%s'? 'trocar --help' lists them", name,
                tc_nearest_name(name, names, TC_COUNT_OF(names), NULL));
    return EXIT_BAD_INPUT;
}

static int run_command(const cli_command *command, int count, char **arguments) {
    cli_options options;
    cli_request request;
    cli_shipped_paths paths;
    tc_error error;
    if (cli_parse(command, count, arguments, &options, &request, &error) != TC_OK) return cli_fail(&options, &error);
    if (request == CLI_VERSION) return print_version();
    if (request == CLI_RUN)
        return cli_find_shipped(&options, &paths, &error) == TC_OK ? command->run(&options)
                                                                   : cli_fail(&options, &error);
    cli_print_help(command);
    return EXIT_SUCCESS;
}

static int dispatch(int count, char **arguments) {
    const bool wants_help = count > 1 && (strcmp(arguments[1], "help") == 0 || strcmp(arguments[1], "--help") == 0 ||
                                          strcmp(arguments[1], "-h") == 0);
    if (count < 2 + wants_help) {
        cli_print_overview(wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    const char *name = arguments[1 + wants_help];
    const cli_command *command = cli_find_command(name);
    if (command && !wants_help) return run_command(command, count - 1, arguments + 1);
    if (strcmp(name, "--version") == 0) return print_version();
    if (command)
        cli_print_help(command);
    else if (strcmp(name, "--man") == 0)
        cli_print_man_page();
    else if (strcmp(name, "--complete") == 0)
        cli_print_completions(count - 2, arguments + 2);
    else
        return refuse_command(name);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    // A limit on file size is then an error to report, as a full disk is.
    signal(SIGXFSZ, SIG_IGN);
    const int status = dispatch(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    perror("cannot write to standard output");
    return EXIT_BAD_INPUT;
}
