#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"
#include "kernels/cpu/pool.h"
#include "kernels/maths/fixed.h"

enum { GRACE_NANOSECONDS = 2000000000, LONGEST_NAP_NANOSECONDS = 10000000 };

static int direct_streams(const cli_process_def *def, posix_spawn_file_actions_t *actions) {
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    const char *output = def->output ? def->output : "/dev/null", *errors = def->errors ? def->errors : "/dev/null";
    int result = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (result == 0) result = posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, output, flags, 0666);
    if (result == 0)
        result = strcmp(output, errors) == 0
                     ? posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, STDERR_FILENO)
                     : posix_spawn_file_actions_addopen(actions, STDERR_FILENO, errors, flags, 0666);
    return result == 0 && def->folder ? posix_spawn_file_actions_addchdir_np(actions, def->folder) : result;
}

tc_status cli_start_process(const cli_process_def *def, pid_t *process, tc_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int result = direct_streams(def, &actions);
    if (result == 0)
        result =
            posix_spawnp(process, def->arguments[0], &actions, &attributes, (char *const *)def->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return result == 0 ? TC_OK : TC_FAIL(error, TC_IO_FAILED, "cannot run %s: %s", def->arguments[0], strerror(result));
}

// As a shell gives it: 128 and the signal's number for a process that was killed.
static int status_of(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

tc_status cli_run_process(const cli_process_def *def, int *exit_status, tc_error *error) {
    return cli_run_process_within(def, 0, exit_status, error);
}

tc_status cli_run_process_within(const cli_process_def *def, double seconds, int *exit_status, tc_error *error) {
    pid_t process, ended;
    TC_TRY(cli_start_process(def, &process, error));
    const int64_t start = tc_nanoseconds();
    int64_t stopped = 0;
    int wait_status;
    while ((ended = waitpid(process, &wait_status, WNOHANG)) == 0) {
        const int64_t now = tc_nanoseconds();
        const bool is_late = seconds > 0 && (double)(now - start) > 1e9 * seconds;
        if (!stopped && (cli_interrupted || is_late)) {
            kill(-process, SIGTERM);
            stopped = now;
        }
        // A program that catches the request and is stuck in a loop never gets to act on it.
        if (stopped && now - stopped > GRACE_NANOSECONDS) kill(-process, SIGKILL);
        // Its end is seen within a small share of its time, so that a caller can time it.
        nanosleep(&(struct timespec){.tv_nsec = tc_min((now - start) / 200, LONGEST_NAP_NANOSECONDS)}, NULL);
    }
    if (ended < 0) return TC_FAIL(error, TC_IO_FAILED, "cannot wait for %s: %s", def->arguments[0], strerror(errno));
    *exit_status = stopped ? CLI_TIMED_OUT : status_of(wait_status);
    return cli_interrupted ? TC_STOP(error) : TC_OK;
}
