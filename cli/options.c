#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "kernels/cpu/pool.h"
#include "scripting/script.h"

// A name may have a different row for each command. All the settings of a view share one letter.
static const struct {
    char letter;
    cli_flag flag;
} shared_flags[] = {
    {'o', {"output", "FILE", "The recording (also -o). By default, a new file here named after the scenario"}},
    {'s', {"set", "NAME=VALUE", "Overrides a param() of the scenario; may be repeated"}},
    {'r', {"seed", "N", "Seeds math.random (default 0)"}},
    {'m', {"max-time", "SECONDS", "The limit on simulated time (default 3600)"}},
    {'f', {"force", NULL, "Replaces earlier output"}},
    {'n', {"step", "N", "The step, from 1"}},
    {'k', {"substep", "K", "The substep, from 0"}},
    {'p', {"pass", "NAME", "The pass"}},
    {'O', {"output", "FILE", "The picture (also -o). With --every, P.png stands for P-0000.png and so on"}},
    {'N', {"step", "N", "The step to draw, or to end a sequence at (default: the last; 0 is before the first)"}},
    {'E', {"every", "N", "Draws every Nth step, with a steady camera and range of colours"}},
    {'F', {"first", "N", "The step to start that sequence at (default 0)"}},
    {'C', {"capture", "NAME", "Draws a capture() of the run again; other options change its view"}},
    {'V', {"view", "NAME", "iso (default), iso_left, iso_back, front, back, left, right, top or bottom"}},
    {'V', {"azimuth", "DEGREES", "Round from the front (+z) toward the right (+x)"}},
    {'V', {"elevation", "DEGREES", "Up from level"}},
    {'V', {"eye", "X,Y,Z", "Where the camera is, in place of those three"}},
    {'V', {"target", "X,Y,Z", "What it looks at (default: the middle of the tissue)"}},
    {'V', {"up", "X,Y,Z", "Which way is up in the picture"}},
    {'V', {"fov", "DEGREES", "The field of view, from bottom to top (default 24)"}},
    {'V', {"zoom", "FACTOR", "Magnifies the middle of the picture"}},
    {'V', {"size", "WxH", "In pixels (default 1280x720)"}},
    {'V', {"colour", "NAME", "tissue (default), piece, strain, stress, speed or fill"}},
    {'V', {"range", "LOW,HIGH", "Fixes the colour bar, in SI units"}},
    {'V', {"layers", "A,B", "Any of lattice, nodes, broken_edges, forces, sweep and bounds"}},
    {'V', {"background", "NAME", "dark (default) or light"}},
    {'V', {"surface", "on|off", "Off leaves the layers in its place"}},
    {'V', {"instruments", "on|off", "Scalpels, scissors, forceps, probes and floors"}},
    {'V', {"legend", "on|off", "The colour bar, or the swatches"}},
    {'q', {"quick", NULL, "One short round: it checks the results, but its timings are rough"}},
    {'b', {"backend", "NAME", "One that 'trocar backends' lists (default: the fastest CPU one)"}},
    {'t', {"threads", "N", "CPU threads (default: one for each core, up to 16)"}},
    {'j', {"json", NULL, "Prints JSON, and nothing else, on standard output"}},
    {'h', {"help", NULL, "Shows this help"}},
    {'v', {"version", NULL, "Shows the version"}},
};

static_assert(TC_COUNT_OF(shared_flags) + CLI_MAX_OWN_FLAGS <= CLI_MAX_FLAGS, "a list has room for every flag");

// A code is a letter, or this and the flag's place among the command's own.
enum { FIRST_OWN_CODE = 256 };

bool cli_is_common_flag(int code) { return code == 'j' || code == 'h' || code == 'v'; }

cli_flag_list cli_list_flags(const cli_command *command) {
    cli_flag_list list = {0};
    for (const cli_flag *flag = command->own_flags; flag && flag->name; flag++) {
        TC_ASSERT(list.count < CLI_MAX_OWN_FLAGS);
        list.codes[list.count] = strcmp(flag->name, "output") == 0 ? 'o' : FIRST_OWN_CODE + list.count;
        list.flags[list.count++] = flag;
    }
    for (size_t i = 0; i < TC_COUNT_OF(shared_flags); i++) {
        const char letter = shared_flags[i].letter;
        if (!strchr(command->flags, letter) && !cli_is_common_flag(letter)) continue;
        list.codes[list.count] = (unsigned char)letter;
        list.flags[list.count++] = &shared_flags[i].flag;
    }
    return list;
}

static tc_status parse_whole(const char *name, const char *text, int64_t least, int64_t most, int64_t *value,
                             tc_error *error) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end != text && *end == '\0' && errno == 0 && *value >= least && *value <= most) return TC_OK;
    return TC_REFUSE(error, "--%s takes a whole number from %lld to %lld, not '%s'", name, (long long)least,
                     (long long)most, text);
}

static tc_status read_whole(const char *name, int64_t least, int64_t most, int64_t *value, tc_error *error) {
    return parse_whole(name, optarg, least, most, value, error);
}

const char *cli_own(const cli_options *options, const char *name) {
    const cli_flag *flag = options->command->own_flags;
    while (flag->name && strcmp(flag->name, name) != 0) flag++;
    TC_ASSERT(flag->name);
    return options->own[flag - options->command->own_flags];
}

tc_status cli_own_whole(const cli_options *options, const char *name, int64_t least, int64_t most, int64_t *value,
                        tc_error *error) {
    const char *text = cli_own(options, name);
    return text ? parse_whole(name, text, least, most, value, error) : TC_OK;
}

tc_status cli_own_positive(const cli_options *options, const char *name, double *value, tc_error *error) {
    const char *text = cli_own(options, name);
    if (!text) return TC_OK;
    char *end;
    *value = strtod(text, &end);
    if (*end == '\0' && *value > 0 && isfinite(*value)) return TC_OK;
    return TC_REFUSE(error, "--%s takes a positive number, not '%s'", name, text);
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

static tc_status refuse_flag(const cli_command *command, const cli_flag_list *list, const char *given,
                             tc_error *error) {
    const char *names[CLI_MAX_FLAGS];
    for (int i = 0; i < list->count; i++) names[i] = list->flags[i]->name;
    return TC_REFUSE(error, "trocar %s has no option '%s': did you mean --%s?", command->name, given,
                     tc_nearest_name(given + strspn(given, "-"), names, list->count, NULL));
}

// Files are gathered at the front of the arguments, over those that have been read.
static tc_status read_file(char *argument, cli_options *options, tc_error *error) {
    const cli_command *command = options->command;
    if (options->file_count == command->files)
        return TC_REFUSE(error, "unexpected argument '%s'. Usage: trocar %s", argument, command->usage);
    if (options->file_count == 0) options->file = argument;
    if (options->file_count == 1) options->second_file = argument;
    options->files[options->file_count++] = argument;
    return TC_OK;
}

tc_status cli_parse(const cli_command *command, int count, char **arguments, cli_options *options, cli_request *request,
                    tc_error *error) {
    const cli_flag_list list = cli_list_flags(command);
    struct option known[CLI_MAX_FLAGS + 1] = {{0}};
    bool has_output = false;
    for (int i = 0; i < list.count; i++) {
        const cli_flag *flag = list.flags[i];
        known[i] = (struct option){flag->name, flag->value ? required_argument : no_argument, NULL, list.codes[i]};
        has_output |= strcmp(flag->name, "output") == 0;
    }
    *options = (cli_options){.command = command, .files = arguments + 1, .step = -1, .substep = -1};
    for (int i = 1; i < count; i++) options->json |= strcmp(arguments[i], "--json") == 0;
    *request = CLI_RUN;
    // The leading "-" returns other arguments in their place, so `arguments[at]` is always the one being read.
    for (int code, at = 1, index = 0; (code = getopt_long(count, arguments, "-:o:h", known, &index)) != -1;
         at = optind) {
        if (code == 1)
            TC_TRY(read_file(optarg, options, error));
        else if (code == ':')
            return TC_REFUSE(error, "%s needs a value", arguments[at]);
        else if (code == '?' || (code == 'o' && !has_output))
            return refuse_flag(command, &list, arguments[at], error);
        else if (code >= FIRST_OWN_CODE)
            options->own[code - FIRST_OWN_CODE] = known[index].has_arg ? optarg : "";
        else
            TC_TRY(read_flag(code, known[index].name, options, request, error));
    }
    while (optind < count) TC_TRY(read_file(arguments[optind++], options, error));
    if (*request == CLI_RUN && command->files > 0 && !options->file)
        return TC_REFUSE(error, "a file is needed. Usage: trocar %s", command->usage);
    return TC_OK;
}
