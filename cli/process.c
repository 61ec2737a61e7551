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

void cli_stop_process(pid_t process) { kill(-process, SIGTERM); }

int cli_status_of(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

tc_status cli_run_process(const cli_process_def *def, int *exit_status, tc_error *error) {
    pid_t process, ended;
    TC_TRY(cli_start_process(def, &process, error));
    int wait_status;
    for (bool is_stopping = false; (ended = waitpid(process, &wait_status, is_stopping ? 0 : WNOHANG)) == 0;) {
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
        is_stopping = cli_interrupted;
        if (is_stopping) cli_stop_process(process);
    }
    if (ended < 0) return TC_FAIL(error, TC_IO_FAILED, "cannot wait for %s: %s", def->arguments[0], strerror(errno));
    *exit_status = cli_status_of(wait_status);
    return cli_interrupted ? TC_FAIL(error, TC_STOPPED, "interrupted") : TC_OK;
}
