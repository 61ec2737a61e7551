#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "kernels/cpu/pool.h"
#include "scripting/script.h"

// A name may have a different row for each command. All the settings of a view share one letter.
static const struct {
    char letter;
    const char *name, *value, *help;
} flags[] = {
    {'o', "output", "FILE", "The recording (also -o). By default, a new file here named after the scenario"},
    {'s', "set", "NAME=VALUE", "Overrides a param() of the scenario; may be repeated"},
    {'r', "seed", "N", "Seeds math.random (default 0)"},
    {'m', "max-time", "SECONDS", "The limit on simulated time (default 3600)"},
    {'f', "force", NULL, "Replaces an existing recording"},
    {'n', "step", "N", "The step, from 1"},
    {'k', "substep", "K", "The substep, from 0"},
    {'p', "pass", "NAME", "The pass"},
    {'O', "output", "FILE", "The picture (also -o). With --every, P.png stands for P-0000.png and so on"},
    {'N', "step", "N", "The step to draw, or to end a sequence at (default: the last; 0 is before the first)"},
    {'E', "every", "N", "Draws every Nth step, with a steady camera and range of colours"},
    {'F', "first", "N", "The step to start that sequence at (default 0)"},
    {'C', "capture", "NAME", "Draws a capture() of the run again; other options change its view"},
    {'V', "view", "NAME", "iso (default), iso_left, iso_back, front, back, left, right, top or bottom"},
    {'V', "azimuth", "DEGREES", "Round from the front (+z) toward the right (+x)"},
    {'V', "elevation", "DEGREES", "Up from level"},
    {'V', "eye", "X,Y,Z", "Where the camera is, in place of those three"},
    {'V', "target", "X,Y,Z", "What it looks at (default: the middle of the tissue)"},
    {'V', "up", "X,Y,Z", "Which way is up in the picture"},
    {'V', "fov", "DEGREES", "The field of view, from bottom to top (default 24)"},
    {'V', "zoom", "FACTOR", "Magnifies the middle of the picture"},
    {'V', "size", "WxH", "In pixels (default 1280x720)"},
    {'V', "colour", "NAME", "tissue (default), piece, strain, stress, speed or fill"},
    {'V', "range", "LOW,HIGH", "Fixes the colour bar, in SI units"},
    {'V', "layers", "A,B", "Any of lattice, nodes, broken_edges, forces, sweep and bounds"},
    {'V', "background", "NAME", "dark (default) or light"},
    {'V', "surface", "on|off", "Off leaves the layers in its place"},
    {'V', "instruments", "on|off", "Scalpels, scissors, forceps, probes and floors"},
    {'V', "legend", "on|off", "The colour bar, or the swatches"},
    {'q', "quick", NULL, "One short round: it checks the results, but its timings are rough"},
    {'b', "backend", "NAME", "One that 'trocar backends' lists (default: the fastest CPU one)"},
    {'t', "threads", "N", "CPU threads (default: one for each core, up to 16)"},
    {'j', "json", NULL, "Prints JSON, and nothing else, on standard output"},
    {'h', "help", NULL, "Shows this help"},
    {'v', "version", NULL, "Shows the version"},
};

enum { FLAGS = TC_COUNT_OF(flags) };

static bool accepts(const cli_command *command, char letter) {
    return strchr(command->flags, letter) || strchr("jhv", letter);
}

void cli_print_help(const cli_command *command) {
    printf("Usage: trocar %s\n\n%s.\n%s\n\nOptions:\n", command->usage, command->summary, command->details);
    for (int i = 0; i < FLAGS; i++) {
        if (!accepts(command, flags[i].letter)) continue;
        printf("  --%s %-*s %s\n", flags[i].name, 18 - (int)strlen(flags[i].name), flags[i].value ? flags[i].value : "",
               flags[i].help);
    }
}

static tc_status read_whole(const char *name, int64_t least, int64_t most, int64_t *value, tc_error *error) {
    char *end;
    errno = 0;
    *value = strtoll(optarg, &end, 10);
    if (end != optarg && *end == '\0' && errno == 0 && *value >= least && *value <= most) return TC_OK;
    return TC_REFUSE(error, "--%s takes a whole number from %lld to %lld, not '%s'", name, (long long)least,
                     (long long)most, optarg);
}

static tc_status read_picture_flag(int letter, const char *name, cli_options *options, tc_error *error) {
    if (letter == 'N') return read_whole("step", 0, INT32_MAX, &options->step, error);
    if (letter == 'E') return read_whole("every", 1, INT32_MAX, &options->every, error);
    if (letter == 'F') return read_whole("first", 0, INT32_MAX, &options->first, error);
    if (letter == 'O') options->output = optarg;
    if (letter == 'C') options->capture = optarg;
    if (letter != 'V') return TC_OK;
    if (options->view_flag_count == CLI_MAX_VIEW_FLAGS)
        return TC_REFUSE(error, "a view may be given %d options at most", CLI_MAX_VIEW_FLAGS);
    options->view_flags[options->view_flag_count].key = name;
    options->view_flags[options->view_flag_count++].text = optarg;
    return TC_OK;
}

static tc_status read_flag(int letter, const char *name, cli_options *options, cli_request *request, tc_error *error) {
    int64_t threads;
    char *end;
    switch (letter) {
    case 'o':
        options->output = optarg;
        break;
    case 'b':
        options->backend = optarg;
        break;
    case 'p':
        options->pass = optarg;
        break;
    case 'f':
        options->force = true;
        break;
    case 'q':
        options->quick = true;
        break;
    case 'h':
        *request = CLI_HELP;
        break;
    case 'v':
        *request = CLI_VERSION;
        break;
    case 'r':
        return read_whole("seed", 0, INT64_MAX, &options->seed, error);
    case 'n':
        return read_whole("step", 1, INT32_MAX, &options->step, error);
    case 'k':
        return read_whole("substep", 0, INT32_MAX, &options->substep, error);
    case 't':
        TC_TRY(read_whole("threads", 1, TC_MAX_THREADS, &threads, error));
        options->threads = (int)threads;
        break;
    case 's':
        if (options->setting_count == CLI_MAX_SETTINGS)
            return TC_REFUSE(error, "--set may be given %d times at most", CLI_MAX_SETTINGS);
        options->settings[options->setting_count++] = optarg;
        break;
    case 'm':
        options->max_time = strtod(optarg, &end);
        if (*end != '\0' || !(options->max_time > 0))
            return TC_REFUSE(error, "--max-time takes a positive number of seconds, not '%s'", optarg);
        break;
    default:
        return read_picture_flag(letter, name, options, error);
    }
    return TC_OK;
}

static tc_status refuse_flag(const cli_command *command, const char *given, tc_error *error) {
    const char *names[FLAGS];
    int count = 0;
    for (int i = 0; i < FLAGS; i++)
        if (accepts(command, flags[i].letter)) names[count++] = flags[i].name;
    return TC_REFUSE(error, "trocar %s has no option '%s': did you mean --%s?", command->name, given,
                     tc_nearest_name(given + strspn(given, "-"), names, count, NULL));
}

tc_status cli_parse(const cli_command *command, int count, char **arguments, cli_options *options, cli_request *request,
                    tc_error *error) {
    struct option known[FLAGS + 1] = {{0}};
    for (int i = 0, used = 0; i < FLAGS; i++)
        if (accepts(command, flags[i].letter))
            known[used++] =
                (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL, flags[i].letter};
    *options = (cli_options){.step = -1, .substep = -1};
    for (int i = 1; i < count; i++) options->json |= strcmp(arguments[i], "--json") == 0;
    *request = CLI_RUN;
    // The leading "-" returns other arguments in their place, so `arguments[at]` is always the one being read.
    for (int letter, at = 1, index = 0; (letter = getopt_long(count, arguments, "-:o:h", known, &index)) != -1;
         at = optind) {
        if (letter == 'o' && accepts(command, 'O')) letter = 'O';
        if (letter == 1 && command->takes_file && !options->file)
            options->file = optarg;
        else if (letter == 1)
            return TC_REFUSE(error, "unexpected argument '%s'. Usage: trocar %s", optarg, command->usage);
        else if (letter == ':')
            return TC_REFUSE(error, "%s needs a value", arguments[at]);
        else if (letter == '?' || !accepts(command, (char)letter))
            return refuse_flag(command, arguments[at], error);
        else
            TC_TRY(read_flag(letter, known[index].name, options, request, error));
    }
    if (optind < count && command->takes_file && !options->file) options->file = arguments[optind++];
    if (optind < count)
        return TC_REFUSE(error, "unexpected argument '%s'. Usage: trocar %s", arguments[optind], command->usage);
    if (*request == CLI_RUN && command->takes_file && !options->file)
        return TC_REFUSE(error, "a file is needed. Usage: trocar %s", command->usage);
    return TC_OK;
}
