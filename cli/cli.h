// What the subcommands share: their options, and how they speak.
#pragma once

#include <cjson/cJSON.h>
#include <stdatomic.h>

#include "kernels/error.h"
#include "trocar.h"

enum { EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_UNTESTABLE = 125, EXIT_INTERRUPTED = 130 };
enum { CLI_MAX_SETTINGS = 256, CLI_MAX_VIEW_FLAGS = 64, CLI_MAX_OWN_FLAGS = 32, CLI_MAX_FLAGS = 96 };
// For a command that takes any number of files, and says itself if it has too few.
enum { CLI_ANY_FILES = -1 };

// `value` names its value in the help, and is NULL for a switch. One with no `help` is left out of the help.
typedef struct cli_flag {
    const char *name, *value, *help;
} cli_flag;

typedef struct cli_options {
    const struct cli_command *command;
    const char *own[CLI_MAX_OWN_FLAGS]; // The last value of each of the command's own flags.
    char **files;                       // All of them, in order.
    int file_count;
    const char *file, *second_file, *output, *backend, *pass, *capture;
    const char *settings[CLI_MAX_SETTINGS];
    struct {
        const char *key, *text;
    } view_flags[CLI_MAX_VIEW_FLAGS]; // For tc_view_set.
    int setting_count, view_flag_count, threads;
    int64_t seed, step, substep; // The last two are -1 when not given.
    int64_t every, first;        // 0 when not given.
    double max_time;             // 0 when not given.
    bool json, force, quick;
} cli_options;

typedef struct cli_command {
    const char *name, *usage, *summary;
    const char *details; // For its help.
    const char *flags;   // The letters that options.c knows the shared ones by.
    int files;           // How many it takes. Only the first is needed.
    int (*run)(const cli_options *options);
    // Ends with an empty one, and may be NULL. One named "output" is also -o, and is kept in the options' `output`.
    const cli_flag *own_flags;
} cli_command;

// clang-format off
#define CLI_COMMANDS(X) \
    X(run) X(replay) X(render) X(trace) X(diff) X(bisect) X(sweep) X(export) X(import) \
    X(score) X(report) X(studio) X(info) X(experiments) X(backends) X(selftest) X(bench)
// clang-format on
#define CLI_DECLARE_COMMAND(name) extern const cli_command cli_##name;
CLI_COMMANDS(CLI_DECLARE_COMMAND)

// main.c. Both lists end with an empty item.
typedef struct cli_exit_meaning {
    int status;
    const char *meaning;
} cli_exit_meaning;
extern const cli_exit_meaning cli_exit_meanings[];
extern const cli_command *const cli_commands[];
// NULL if there is none.
const cli_command *cli_find_command(const char *name);

// options.c
typedef enum cli_request { CLI_RUN, CLI_HELP, CLI_VERSION } cli_request;
tc_status cli_parse(const cli_command *command, int count, char **arguments, cli_options *options, cli_request *request,
                    tc_error *error);
// A command's flags, its own first, and the codes that options.c knows them by.
typedef struct cli_flag_list {
    const cli_flag *flags[CLI_MAX_FLAGS];
    int codes[CLI_MAX_FLAGS], count;
} cli_flag_list;
cli_flag_list cli_list_flags(const cli_command *command);
// Whether every command takes it.
bool cli_is_common_flag(int code);
// The value of one of the command's own flags: "" for a switch, and NULL if it was not given.
const char *cli_own(const cli_options *options, const char *name);
// These leave `value` as it is if the flag was not given.
tc_status cli_own_whole(const cli_options *options, const char *name, int64_t least, int64_t most, int64_t *value,
                        tc_error *error);
tc_status cli_own_positive(const cli_options *options, const char *name, double *value, tc_error *error);

// output.c
// Reports the error, as JSON too if that was asked for, and returns its exit status.
int cli_fail(const cli_options *options, const tc_error *error);
int cli_exit_status(tc_status status);
// A line on standard error.
void cli_say(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Says it, and adds it to a JSON list.
void cli_warn(cJSON *warnings, const char *message);
// Exact, and null if it is not finite.
cJSON *cli_number(double value);
void cli_add_number(cJSON *object, const char *key, double value);
void cli_add_hash(cJSON *object, const char *key, uint64_t hash);
// On one line of standard output. It frees the object.
void cli_print_json(cJSON *object);

// progress.c
// Set by Ctrl-C or SIGTERM.
extern atomic_bool cli_interrupted;
void cli_catch_interrupts(void);
// Drawn only on a terminal. `total` is 0 when it is not known, and `rate` when the time is not to be shown.
void cli_show_progress(int64_t steps, int64_t total, int rate);
void cli_clear_progress(void);
// A tc_progress_callback that shows the bar and stops on an interrupt.
bool cli_track_progress(void *context, int64_t steps, int64_t total);
