// Runs on this machine's cores. Each is a fork, so a crash costs one run, and rebuilding the program costs none.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/sweep/sweep.h"

enum { POLL_NANOSECONDS = 5000000 };

// In memory that is shared with the run's process, which may have no disk left to report on.
typedef struct slot {
    pid_t process; // 0 if it is free.
    int32_t index;
    tc_error obstacle;
} slot;

static tc_status start_run(const sweep *self, int32_t index, slot *place, tc_error *error) {
    *place = (slot){.index = index};
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t process = fork();
    if (process < 0) return TC_FAIL(error, TC_IO_FAILED, "cannot start a run: %s", strerror(errno));
    if (process == 0) {
        // A sweep that is killed takes its runs with it.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(EXIT_INTERRUPTED);
        const sweep_run run = sweep_run_at(&self->grid, index);
        sweep_work(self, &run, &place->obstacle);
    }
    place->process = process;
    return TC_OK;
}

static cJSON *describe_crash(const sweep *self, int wait_status) {
    char message[TC_MESSAGE_SIZE];
    if (WIFSIGNALED(wait_status))
        snprintf(message, sizeof message, "its process died of signal %d (%s)", WTERMSIG(wait_status),
                 strsignal(WTERMSIG(wait_status)));
    else
        snprintf(message, sizeof message, "its process ended with status %d", WEXITSTATUS(wait_status));
    return sweep_new_result(self, SWEEP_CRASHED, message);
}

static tc_status end_run(sweep *self, const slot *place, int wait_status, tc_error *error) {
    if (place->obstacle.status != TC_OK) return TC_FAIL(error, place->obstacle.status, "%s", place->obstacle.message);
    const sweep_run run = sweep_run_at(&self->grid, place->index);
    cJSON *result = wait_status == 0 ? sweep_read_result(self, &run) : describe_crash(self, wait_status);
    tc_status status = wait_status == 0 ? TC_OK : sweep_write_result(self, &run, result, error);
    if (status == TC_OK && result) status = sweep_announce(self, &run, result, error);
    cJSON_Delete(result);
    return status;
}

static tc_status keep_busy(sweep *self, slot *slots, int count, tc_error *error) {
    for (int32_t next = 0, running = 0; next < self->queue.count || running > 0;) {
        for (slot *place = slots; place < slots + count; place++) {
            int wait_status;
            if (place->process != 0 && waitpid(place->process, &wait_status, WNOHANG) > 0) {
                place->process = 0;
                running--;
                TC_TRY(end_run(self, place, wait_status, error));
            }
            if (cli_interrupted) return TC_STOP(error);
            if (place->process != 0 || next == self->queue.count) continue;
            TC_TRY(start_run(self, self->queue.items[next++], place, error));
            running++;
        }
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    return TC_OK;
}

tc_status sweep_run_queue(sweep *self, tc_error *error) {
    const size_t size = (size_t)self->jobs * sizeof(slot);
    slot *slots = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (slots == MAP_FAILED) return TC_NO_MEMORY(error);
    sweep_show_count(self);
    const tc_status status = keep_busy(self, slots, self->jobs, error);
    for (int i = 0; i < self->jobs; i++)
        if (slots[i].process != 0) kill(slots[i].process, SIGTERM);
    for (int i = 0; i < self->jobs; i++)
        if (slots[i].process != 0) waitpid(slots[i].process, NULL, 0);
    munmap(slots, size);
    sweep_clear_count();
    return status;
}
