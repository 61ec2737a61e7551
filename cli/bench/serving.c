#include "cli/bench/serving.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/bench/socket.h"
#include "cli/cli.h"
#include "formats/draft.h"
#include "kernels/cpu/pool.h"
#include "studio/json.h"
#include "studio/studio.h"
#include "studio/web/page.h"

enum { MOST_INPUTS = 4096, ROUNDS = 3, PATIENCE_SECONDS = 60, FLAT_OUT = 1000 };

static const char block[] =
    "world{ drag = 60 }\n"
    "local block = tissue{ box = {0.1, 0.05, 0.1}, at = {0, -0.025, 0}, young = 1e4, sleep = false }\n"
    "block:pin{ min = {-1, -1, -1}, max = {1, -0.0499, 1} }\n";

typedef struct stand_in {
    studio_def def;
    atomic_bool stop, has_ended, answers;
    tc_error failure;
    char path[64];
    atomic_int port;
    bench_socket socket;
    atomic_int frames, step, input; // The last two are the latest frame's.
    _Atomic int64_t frame_time;
    int serial;
} stand_in;

static void on_ready(void *context, const char *url) {
    stand_in *self = context;
    snprintf(self->path, sizeof self->path, "/socket%s", strchr(url, '?'));
    self->port = (int)strtol(strrchr(url, ':') + 1, NULL, 10);
}

static void on_news(void *context, const char *message) { (void)context, (void)message; }

static void *serve(void *context) {
    stand_in *self = context;
    studio_serve(&self->def, &self->failure);
    self->has_ended = true;
    return NULL;
}

static void *take_frames(void *context) {
    stand_in *self = context;
    while (bench_hear_frame(&self->socket)) {
        const char *bytes = self->socket.message.items;
        uint32_t length;
        memcpy(&length, bytes, sizeof length);
        cJSON *header = cJSON_ParseWithLength(bytes + sizeof length, length);
        const cJSON *pane = cJSON_GetArrayItem(tc_json_field(header, "panes"), 0);
        self->frame_time = tc_nanoseconds();
        self->step = (int)cJSON_GetNumberValue(tc_json_field(pane, "step"));
        self->input = (int)cJSON_GetNumberValue(tc_json_field(header, "input"));
        self->frames++;
        cJSON_Delete(header);
        if (self->answers) bench_say(&self->socket, "{\"type\":\"drawn\"}");
    }
    return NULL;
}

static tc_status await(const stand_in *self, const atomic_int *value, int least, tc_error *error) {
    for (int waited = 0; *value < least; waited++) {
        if (self->has_ended) return TC_FAIL(error, self->failure.status, "%s", self->failure.message);
        if (cli_interrupted) return TC_STOP(error);
        if (waited > 1000 * PATIENCE_SECONDS) return TC_FAIL(error, TC_IO_FAILED, "the studio stopped sending frames");
        usleep(1000);
    }
    return TC_OK;
}

static void point(stand_in *self, const char *phase, double x) {
    char text[256];
    snprintf(text, sizeof text,
             "{\"type\":\"pointer\",\"phase\":\"%s\",\"from\":[%g,0.3,%g],\"along\":[0,-1,0],\"right\":[1,0,0],"
             "\"shift\":false,\"serial\":%d}",
             phase, x, 0.3 * x, ++self->serial);
    bench_say(&self->socket, text);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The waits between inputs differ, so that they fall at every part of a step.
static tc_status time_inputs(stand_in *self, double seconds, bench_serving_cost *cost, tc_error *error) {
    double times[MOST_INPUTS];
    size_t count = 0;
    const int frames = self->frames;
    const int64_t start = tc_nanoseconds();
    for (; count < MOST_INPUTS && (count == 0 || bench_seconds_since(start) < seconds); count++) {
        usleep((useconds_t)(count * 7919 % 17000));
        const int64_t sent = tc_nanoseconds();
        point(self, "move", 0.03 * sin(bench_seconds_since(start)));
        TC_TRY(await(self, &self->input, self->serial, error));
        times[count] = (double)(self->frame_time - sent) / 1e9;
    }
    cost->frames = (self->frames - frames) / bench_seconds_since(start);
    qsort(times, count, sizeof *times, compare_times);
    cost->latency = times[count * 95 / 100];
    return TC_OK;
}

static tc_status time_cutting(stand_in *self, double seconds, bench_serving_cost *cost, tc_error *error) {
    const int frames = self->frames;
    const int64_t start = tc_nanoseconds();
    point(self, "down", -0.04);
    while (bench_seconds_since(start) < seconds) {
        point(self, "move", -0.03 + 0.07 * bench_seconds_since(start) / seconds);
        TC_TRY(await(self, &self->input, self->serial, error));
    }
    cost->cutting_frames = (self->frames - frames) / bench_seconds_since(start);
    return TC_OK;
}

// A page that does not answer is sent nothing, so the solver then has the machine to itself.
static tc_status count_steps(stand_in *self, bool answers, double seconds, double *rate, tc_error *error) {
    TC_TRY(await(self, &self->frames, self->frames + 1, error));
    const int step = self->step;
    const int64_t start = self->frame_time;
    self->answers = answers;
    usleep((useconds_t)(1e6 * seconds));
    const int frames = self->frames;
    self->answers = true;
    for (int i = 0; i < 2 && !answers; i++) bench_say(&self->socket, "{\"type\":\"drawn\"}");
    TC_TRY(await(self, &self->frames, frames + 1, error));
    *rate = fmax(*rate, (self->step - step) / ((double)(self->frame_time - start) / 1e9));
    return TC_OK;
}

static tc_status measure(stand_in *self, double seconds, bench_serving_cost *cost, tc_error *error) {
    TC_TRY(await(self, &self->step, 30, error));
    if (self->def.speed < FLAT_OUT) {
        TC_TRY(time_inputs(self, seconds, cost, error));
        return time_cutting(self, seconds, cost, error);
    }
    double rates[2] = {0};
    for (int turn = 0; turn < 2 * ROUNDS; turn++)
        TC_TRY(count_steps(self, turn % 2, seconds / ROUNDS, &rates[turn % 2], error));
    cost->slowdown = rates[0] / rates[1];
    return TC_OK;
}

static tc_status visit(stand_in *self, double seconds, bench_serving_cost *cost, tc_error *error) {
    TC_TRY(await(self, &self->port, 1, error));
    TC_TRY(bench_open_socket(&self->socket, self->port, self->path, error));
    pthread_t reader;
    if (pthread_create(&reader, NULL, take_frames, self) != 0) return TC_NO_MEMORY(error);
    const tc_status status = measure(self, seconds, cost, error);
    shutdown(fileno(self->socket.stream), SHUT_RDWR);
    pthread_join(reader, NULL);
    return status;
}

static tc_status run_studio(studio_def def, double seconds, bench_serving_cost *cost, tc_error *error) {
    stand_in self = {.def = def, .answers = true};
    self.def.interrupt = &self.stop;
    self.def.context = &self;
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve, &self) != 0) return TC_NO_MEMORY(error);
    const tc_status status = visit(&self, seconds, cost, error);
    bench_close_socket(&self.socket);
    self.stop = true;
    pthread_join(thread, NULL);
    return status;
}

tc_status bench_serving(const bench_case *which, double seconds, bench_serving_cost *cost, tc_error *error) {
    *cost = (bench_serving_cost){NAN, NAN, NAN, NAN};
    if (studio_get_page(&(studio_page){0}, NULL) != TC_OK) return TC_OK;
    char script[PATH_MAX], folder[PATH_MAX], recording[PATH_MAX + sizeof ".trocar"];
    TC_TRY(bench_temporary_file(script, error));
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(script, '/') - script), script);
    snprintf(recording, sizeof recording, "%s.trocar", script);
    tc_status status = tc_write_file(script, true, block, sizeof block - 1, error);
    studio_def def = {
        script, folder, .backend = which->backend, .threads = which->threads, .on_ready = on_ready, .on_news = on_news};
    for (int is_paced = 0; is_paced < 2 && status == TC_OK; is_paced++) {
        def.speed = is_paced ? 1 : FLAT_OUT;
        status = run_studio(def, seconds, cost, error);
    }
    unlink(script);
    unlink(recording);
    return status;
}
