// haptic [RESOLUTION [YOUNG]]: a hand presses, slides and pulls. The world follows it at 60 Hz, while another thread
// feels it at 1 kHz. Prints how far each step's force model misses the next step's true force.
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "trocar.h"

#define TRY(call) \
    if ((call) != TC_OK) return error->status

enum { RATE = 60, STEPS = 2 * RATE, HAPTIC_RATE = 1000 };
typedef enum gesture { PRESS, SLIDE, PULL, GESTURES } gesture;

typedef struct session {
    gesture gesture;
    tc_haptics *haptics;
    struct timespec start;
    atomic_bool is_over;
    long ticks;  // The haptic thread's, until it is joined.
    double peak; // Likewise.
} session;

// Stands in for a device's encoders.
static tc_vec hand(gesture kind, double time) {
    const double wave = (1 - cos(2 * M_PI * time)) / 2, sweep = (1 - cos(M_PI * fmax(time - 0.5, 0))) / 2;
    if (kind == PRESS) return (tc_vec){0.001, 0.013 - 0.008 * wave, 0.001};
    if (kind == SLIDE) return (tc_vec){0.02 * sweep - 0.01, 0.013 - 0.007 * (time < 0.5 ? wave : 1), 0.001};
    return (tc_vec){0.006 * sweep, 0.01 * wave - 0.001, 0};
}

static double distance(tc_vec a, tc_vec b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

static void sleep_until(struct timespec start, long tick, long rate) {
    const long long nanoseconds = start.tv_nsec + tick * 1000000000LL / rate;
    const struct timespec then = {start.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &then, NULL);
}

static void *feel(void *argument) {
    session *self = argument;
    do {
        sleep_until(self->start, ++self->ticks, HAPTIC_RATE);
        const tc_force_model model = tc_haptics_read(self->haptics);
        const tc_vec position = hand(self->gesture, (double)self->ticks / HAPTIC_RATE);
        const tc_wrench wrench = tc_force_model_at(&model, position, model.rotation);
        self->peak = fmax(self->peak, distance(wrench.force, (tc_vec){0, 0, 0})); // A device's motors would get this.
    } while (!atomic_load(&self->is_over));
    return NULL;
}

static tc_status simulate(tc_world *world, tc_tool tool, const session *self, tc_error *error) {
    double squares[2] = {0, 0}, worst[2] = {0, 0};
    tc_move_def move = tc_default_move_def();
    move.has_to = true;
    for (int step = 1; step <= STEPS; step++) {
        tc_force_model model;
        tc_wrench last, truth;
        TRY(tc_tool_get_force_model(world, tool, &model, error));
        TRY(tc_tool_get_wrench(world, tool, &last, error));
        sleep_until(self->start, step, RATE);
        move.to = hand(self->gesture, (double)step / RATE);
        TRY(tc_tool_move(world, tool, &move, error));
        TRY(tc_tool_get_wrench(world, tool, &truth, error));
        // The true force is a mean over the step, so it belongs halfway along.
        const tc_vec from = model.position, to = move.to;
        const tc_vec middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2};
        const tc_vec guesses[2] = {tc_force_model_at(&model, middle, model.rotation).force, last.force};
        for (int i = 0; i < 2; i++) {
            const double miss = 1000 * distance(guesses[i], truth.force);
            squares[i] += miss * miss;
            worst[i] = fmax(worst[i], miss);
        }
    }
    for (int i = 0; i < 2; i++) printf(" %11.1f %11.1f", sqrt(squares[i] / STEPS), worst[i]);
    return TC_OK;
}

static tc_status build(tc_world *world, const tc_tissue_def *block, gesture kind, tc_tool *tool, tc_error *error) {
    tc_tissue tissue;
    tc_tool base;
    bool settled;
    TRY(tc_tissue_create(world, block, &tissue, error));
    TRY(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.03, 1}, "base", &base, error));
    TRY(tc_settle(world, 5e-4, 2, &settled, error));
    tc_probe_def probe = tc_default_probe_def();
    tc_forceps_def forceps = tc_default_forceps_def();
    probe.shape.radius = 0.012;
    probe.shape.at = forceps.at = hand(kind, 0);
    if (kind != PULL) return tc_probe_create(world, &probe, tool, error);
    TRY(tc_forceps_create(world, &forceps, tool, error));
    return tc_tool_close(world, *tool, error);
}

static tc_status run(tc_world *world, const tc_tissue_def *block, gesture kind, tc_error *error) {
    session self = {.gesture = kind};
    tc_tool tool = {0};
    pthread_t thread;
    TRY(build(world, block, kind, &tool, error));
    TRY(tc_haptics_open(world, tool, &self.haptics, error));
    clock_gettime(CLOCK_MONOTONIC, &self.start);
    if (pthread_create(&thread, NULL, feel, &self) != 0) {
        *error = (tc_error){.status = TC_OUT_OF_MEMORY, .message = "cannot start the haptic thread"};
        return error->status;
    }
    printf("%s", (const char *[]){"press", "slide", "pull "}[kind]);
    const tc_status status = simulate(world, tool, &self, error);
    atomic_store(&self.is_over, true);
    pthread_join(thread, NULL);
    printf(" %11.0f %11ld\n", 1000 * self.peak, self.ticks);
    return status;
}

int main(int count, char **arguments) {
    tc_tissue_def block = tc_default_tissue_def();
    block.size = (tc_vec){0.06, 0.03, 0.06};
    block.at.y = -0.015;
    block.resolution = count > 1 ? atoi(arguments[1]) : 20;
    if (count > 2) block.material.young = atof(arguments[2]);
    tc_world_def def = tc_default_world_def();
    def.threads = 1;
    printf("mN      model RMS model worst    hold RMS  hold worst   peak felt       ticks\n");
    for (gesture kind = PRESS; kind < GESTURES; kind++) {
        tc_world *world = NULL;
        tc_error error = {0};
        tc_status status = tc_world_create(&def, &world, &error);
        if (status == TC_OK) status = run(world, &block, kind, &error);
        tc_world_destroy(world);
        if (status == TC_OK) continue;
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    return 0;
}
