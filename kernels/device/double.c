// A stand-in for a GPU that tests the whole orchestration on any machine. It has memory of its own, which starts as
// rubbish, and it runs a graph's nodes, and each node's threads, one at a time in an order that changes every time.
#include <stdlib.h>
#include <string.h>

#include "kernels/device/device.h"

enum { POISON = 0xA5, LOOK_AHEAD = 64 };

typedef struct device_double {
    tc_device base;
    uint64_t random;
} device_double;

typedef struct double_node {
    tc_graph_node node;
    bool is_done;
} double_node;

typedef struct double_graph {
    tc_scene scene;
    size_t count;
    double_node nodes[];
} double_graph;

static tc_status allocate(tc_device *device, size_t bytes, void **memory, tc_error *error) {
    (void)device;
    *memory = malloc(bytes);
    if (!*memory) return TC_NO_MEMORY(error);
    memset(*memory, POISON, bytes);
    return TC_OK;
}

static void release(tc_device *device, void *memory) {
    (void)device;
    free(memory);
}

static tc_status copy(tc_device *device, void *target, const void *source, size_t bytes, tc_error *error) {
    (void)device, (void)error;
    memcpy(target, source, bytes);
    return TC_OK;
}

static tc_status build_graph(tc_device *device, const tc_scene *scene, const tc_graph_node *nodes, size_t count,
                             void **result, tc_error *error) {
    (void)device;
    double_graph *graph = malloc(sizeof *graph + count * sizeof *graph->nodes);
    if (!graph) return TC_NO_MEMORY(error);
    graph->scene = *scene;
    graph->count = count;
    for (size_t i = 0; i < count; i++) graph->nodes[i].node = nodes[i];
    *result = graph;
    return TC_OK;
}

static uint64_t next_random(device_double *self) {
    return self->random = self->random * 6364136223846793005u + 1442695040888963407u;
}

// A linear congruential sequence with these constants visits every number below a power of two exactly once.
static void run_shuffled(device_double *self, const tc_scene *scene, tc_launch launch) {
    const tc_domain domain = tc_passes[launch.pass].domain;
    const uint32_t threads = (uint32_t)(scene->count[domain] * TC_THREADS_PER_ITEM(domain));
    const uint32_t period = (uint32_t)1 << tc_bit_length(threads - 1);
    next_random(self);
    const uint32_t multiplier = (uint32_t)(self->random >> 40) * 4 + 1, increment = (uint32_t)(self->random >> 20) | 1;
    uint32_t thread = (uint32_t)(self->random >> 33);
    for (uint32_t i = 0; i < period; i++) {
        thread = (thread * multiplier + increment) & (period - 1);
        if (thread < threads) tc_passes_scalar[launch.pass](scene, launch, tc_thread_span(domain, (int32_t)thread));
    }
}

// No step may rely on what an earlier one left in scratch.
static void poison_scratch(const tc_scene *scene) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const size_t bytes = tc_scene_array_bytes(scene, array);
        if (tc_arrays[array].role != TC_SCRATCH || bytes == 0) continue;
        for (int component = 0; component < tc_arrays[array].components; component++)
            memset(tc_scene_array(scene, array, component), POISON, bytes);
    }
}

static bool is_ready(const double_graph *graph, size_t index) {
    const tc_graph_node *node = &graph->nodes[index].node;
    for (int32_t i = 0; i < node->wait_count; i++)
        if (!graph->nodes[node->waits[i]].is_done) return false;
    return !graph->nodes[index].is_done;
}

// Any node may go next once those that it waits for are done, so an edge that is missing changes a hash.
static void run_nodes(device_double *self, double_graph *graph) {
    for (size_t i = 0; i < graph->count; i++) graph->nodes[i].is_done = false;
    for (size_t first = 0; first < graph->count;) {
        size_t next = first + (next_random(self) >> 33) % (size_t)tc_min(LOOK_AHEAD, (int64_t)(graph->count - first));
        while (!is_ready(graph, next)) next--;
        run_shuffled(self, &graph->scene, graph->nodes[next].node.launch);
        graph->nodes[next].is_done = true;
        while (first < graph->count && graph->nodes[first].is_done) first++;
    }
}

static tc_status launch_graph(tc_device *device, void *handle, tc_error *error) {
    (void)error;
    double_graph *graph = handle;
    const bool is_whole_step = graph->count > 1;
    if (is_whole_step) poison_scratch(&graph->scene);
    run_nodes((device_double *)device, graph);
    return TC_OK;
}

static void close_device(tc_device *device) { free(device); }

tc_status tc_double_open(tc_device **device, tc_error *error) {
    device_double *self = calloc(1, sizeof *self);
    if (!self) return TC_NO_MEMORY(error);
    self->base = (tc_device){allocate, release, copy, copy, build_graph, launch_graph, release, close_device};
    *device = &self->base;
    return TC_OK;
}
