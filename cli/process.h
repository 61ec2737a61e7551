// Other programs, started with no shell in between, so that every argument stays as it is.
#pragma once

#include <sys/types.h>

#include "kernels/error.h"

enum { CLI_TIMED_OUT = -1 };

typedef struct cli_process_def {
    const char *const *arguments; // Ends with NULL. The first is looked for on the PATH.
    const char *folder;           // To run in, or NULL for this one.
    const char *output, *errors;  // Files to replace with its two streams: one file if they are equal, NULL for none.
} cli_process_def;

// It leads a process group of its own, so Ctrl-C does not reach it.
tc_status cli_start_process(const cli_process_def *def, pid_t *process, tc_error *error);
// Starts it and waits. An interrupt stops it, and gives TC_STOPPED. One that a signal killed has 128 and its number.
tc_status cli_run_process(const cli_process_def *def, int *exit_status, tc_error *error);
// One that takes longer is stopped too, and has the status CLI_TIMED_OUT. 0 is no limit.
tc_status cli_run_process_within(const cli_process_def *def, double seconds, int *exit_status, tc_error *error);
