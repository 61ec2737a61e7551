// The progress bar, and stopping when asked to.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "kernels/cpu/pool.h"

enum { BAR_WIDTH = 30, SLIDER_WIDTH = 6, REDRAW_NANOSECONDS = 100000000 };

atomic_bool cli_interrupted;
static bool is_drawn;

static void note_interrupt(int signal) {
    (void)signal;
    cli_interrupted = true;
}

void cli_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

void cli_show_progress(int64_t steps, int64_t total, int rate) {
    static int64_t last_redraw, frame;
    const int64_t now = tc_nanoseconds();
    if (now - last_redraw < REDRAW_NANOSECONDS) return;
    last_redraw = now;
    if (!isatty(STDERR_FILENO)) return;
    // A scenario's length is not known until it ends, so its bar slides instead of filling.
    const int64_t first = total > 0 ? 0 : frame++ % (BAR_WIDTH - SLIDER_WIDTH + 1);
    const int64_t end = total > 0 ? steps * BAR_WIDTH / total : first + SLIDER_WIDTH;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i >= first && i < end ? '#' : '-';
    fprintf(stderr, "\r\033[K[%s] step %lld", bar, (long long)steps);
    if (total > 0) fprintf(stderr, " of %lld", (long long)total);
    if (rate > 0) fprintf(stderr, ", %.2f s simulated", (double)steps / rate);
    is_drawn = true;
}

void cli_clear_progress(void) {
    if (is_drawn) fputs("\r\033[K", stderr);
    is_drawn = false;
}

bool cli_track_progress(void *context, int64_t steps, int64_t total) {
    (void)context;
    cli_show_progress(steps, total, 0);
    return !cli_interrupted;
}
