#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "recorder/schema.h"
#include "scripting/script.h"

#define LIST_COMMAND(name) &cli_##name,
static const cli_command *const commands[] = {CLI_COMMANDS(LIST_COMMAND)};
enum { COMMANDS = TC_COUNT_OF(commands) };

static void print_overview(FILE *stream) {
    fputs("Trocar simulates soft tissue under surgical instruments, records each run, and replays it to the bit.\n\n"
          "Usage: trocar COMMAND [options]\n\n",
          stream);
    for (int i = 0; i < COMMANDS; i++) fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'trocar COMMAND --help' lists a command's options.\n\n"
          "Exit status: 0 success; 1 a check failed; 2 bad usage, bad input or a damaged file;\n"
          "125 the backend cannot run here; 130 interrupted.\n",
          stream);
}

static int print_version(void) {
    printf("trocar %s (recording format %d, physics revision %d)\n", tc_version(), TC_FORMAT_VERSION,
           TC_PHYSICS_REVISION);
    return EXIT_SUCCESS;
}

static int dispatch(int count, char **arguments) {
    const bool wants_help = count > 1 && (strcmp(arguments[1], "help") == 0 || strcmp(arguments[1], "--help") == 0 ||
                                          strcmp(arguments[1], "-h") == 0);
    if (count < 2 + wants_help) {
        print_overview(wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    const char *name = arguments[1 + wants_help], *names[COMMANDS];
    if (strcmp(name, "--version") == 0) return print_version();
    for (int i = 0; i < COMMANDS; i++) {
        names[i] = commands[i]->name;
        if (strcmp(names[i], name) != 0) continue;
        cli_options options;
        cli_request request = CLI_HELP;
        tc_error error;
        if (!wants_help && cli_parse(commands[i], count - 1, arguments + 1, &options, &request, &error) != TC_OK)
            return cli_fail(&options, &error);
        if (request == CLI_VERSION) return print_version();
        if (request == CLI_RUN) return commands[i]->run(&options);
        cli_print_help(commands[i]);
        return EXIT_SUCCESS;
    }
    if (name[0] == '-')
        cli_say("the command comes before its options, as in 'trocar run S.lua %s'", name);
    else
        cli_say("there is no command '%s': did you mean '%s'? 'trocar --help' lists them", name,
                tc_nearest_name(name, names, COMMANDS, NULL));
    return EXIT_BAD_INPUT;
}

int main(int count, char **arguments) {
    // A limit on file size is then an error to report, as a full disk is.
    signal(SIGXFSZ, SIG_IGN);
    const int status = dispatch(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    perror("cannot write to standard output");
    return EXIT_BAD_INPUT;
}
