#include "kernels/device/device_backend.h"

#include <stdlib.h>
#include <string.h>

enum { CACHED_GRAPHS = 16 };

typedef struct cached_graph {
    tc_plan plan;
    void *graph;
} cached_graph;

typedef struct device_backend {
    tc_backend base;
    tc_device *device;
    tc_hazards hazards;
    tc_scene mirror; // Pointers into the device's memory.
    cached_graph cache[CACHED_GRAPHS];
    int next_victim;
} device_backend;

typedef struct launch_list {
    tc_graph_node *nodes; // NULL while counting.
    size_t count;
} launch_list;

static void release_mirror(device_backend *self) {
    for (int i = 0; i < CACHED_GRAPHS; i++) {
        if (self->cache[i].graph) self->device->release_graph(self->device, self->cache[i].graph);
        self->cache[i].graph = NULL;
    }
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int component = 0; component < tc_arrays[array].components; component++) {
            void *memory = tc_scene_array(&self->mirror, array, component);
            if (memory) self->device->release(self->device, memory);
        }
    self->mirror = (tc_scene){0};
}

// Graphs hold pointers and counts, so they last exactly as long as the mirror.
static tc_status fit_mirror(device_backend *self, const tc_scene *scene, tc_error *error) {
    release_mirror(self);
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const size_t bytes = tc_scene_array_bytes(scene, array);
        for (int component = 0; bytes > 0 && component < tc_arrays[array].components; component++) {
            void *memory;
            TC_TRY(self->device->allocate(self->device, bytes, &memory, error));
            tc_scene_set_array(&self->mirror, array, component, memory);
        }
    }
    memcpy(self->mirror.count, scene->count, sizeof scene->count);
    return TC_OK;
}

static tc_status copy_arrays(device_backend *self, const tc_scene *scene, unsigned roles, bool to_device,
                             tc_error *error) {
    tc_device *device = self->device;
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const size_t bytes = tc_scene_array_bytes(scene, array);
        if (!(tc_arrays[array].role & roles) || bytes == 0) continue;
        for (int component = 0; component < tc_arrays[array].components; component++) {
            void *here = tc_scene_array(scene, array, component),
                 *there = tc_scene_array(&self->mirror, array, component);
            TC_TRY(to_device ? device->upload(device, there, here, bytes, error)
                             : device->download(device, here, there, bytes, error));
        }
    }
    return TC_OK;
}

static void list_launch(void *context, tc_launch launch) {
    launch_list *list = context;
    if (list->nodes) list->nodes[list->count].launch = launch;
    list->count++;
}

static tc_status list_launches(const tc_plan *plan, launch_list *list, tc_error *error) {
    *list = (launch_list){0};
    tc_plan_visit(plan, list_launch, list);
    *list = (launch_list){calloc(list->count + 1, sizeof(tc_graph_node)), 0};
    if (!list->nodes) return TC_NO_MEMORY(error);
    tc_plan_visit(plan, list_launch, list);
    return TC_OK;
}

static bool has_work(const device_backend *self, tc_launch launch) {
    return self->mirror.count[tc_passes[launch.pass].domain] > 0;
}

static tc_status find_graph(device_backend *self, const tc_plan *plan, void **graph, tc_error *error) {
    for (int i = 0; i < CACHED_GRAPHS; i++) {
        *graph = self->cache[i].graph;
        if (*graph && memcmp(&self->cache[i].plan, plan, sizeof *plan) == 0) return TC_OK;
    }
    launch_list list;
    TC_TRY(list_launches(plan, &list, error));
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++)
        if (has_work(self, list.nodes[i].launch)) list.nodes[kept++] = list.nodes[i];
    tc_link_nodes(&self->hazards, list.nodes, kept);
    const tc_status status = self->device->build_graph(self->device, &self->mirror, list.nodes, kept, graph, error);
    free(list.nodes);
    TC_TRY(status);

    cached_graph *victim = &self->cache[self->next_victim];
    self->next_victim = (self->next_victim + 1) % CACHED_GRAPHS;
    if (victim->graph) self->device->release_graph(self->device, victim->graph);
    *victim = (cached_graph){*plan, *graph};
    return TC_OK;
}

static tc_status run_one_pass(device_backend *self, tc_scene *scene, tc_launch launch, tc_error *error) {
    if (!has_work(self, launch)) return TC_OK;
    void *graph;
    TC_TRY(
        self->device->build_graph(self->device, &self->mirror, &(tc_graph_node){.launch = launch}, 1, &graph, error));
    tc_status status = self->device->launch(self->device, graph, error);
    if (status == TC_OK) status = copy_arrays(self, scene, TC_STATE | TC_OUTPUT | TC_SCRATCH | TC_TALLY, false, error);
    self->device->release_graph(self->device, graph);
    return status;
}

static tc_status run_observed(device_backend *self, tc_scene *scene, const tc_job *job, tc_error *error) {
    TC_TRY(copy_arrays(self, scene, TC_SCRATCH, true, error));
    launch_list list;
    TC_TRY(list_launches(&job->plan, &list, error));
    tc_status status = TC_OK;
    for (size_t i = 0; status == TC_OK && i < list.count; i++) {
        status = run_one_pass(self, scene, list.nodes[i].launch, error);
        if (status == TC_OK) job->observer(job->observer_context, list.nodes[i].launch);
    }
    free(list.nodes);
    return status;
}

static tc_status run(tc_backend *backend, tc_scene *scene, const tc_job *job, tc_error *error) {
    device_backend *self = (device_backend *)backend;
    unsigned stale = job->changed | TC_INPUT | TC_OUTPUT;
    if (memcmp(self->mirror.count, scene->count, sizeof scene->count) != 0) {
        TC_TRY(fit_mirror(self, scene, error));
        stale |= TC_STRUCTURE | TC_STATE | TC_TALLY;
    }
    TC_TRY(copy_arrays(self, scene, stale, true, error));
    if (job->observer) return run_observed(self, scene, job, error);
    void *graph;
    TC_TRY(find_graph(self, &job->plan, &graph, error));
    TC_TRY(self->device->launch(self->device, graph, error));
    return copy_arrays(self, scene, TC_STATE | TC_OUTPUT, false, error);
}

static void release(tc_backend *backend) {
    device_backend *self = (device_backend *)backend;
    if (self->device) {
        release_mirror(self);
        self->device->close(self->device);
    }
    free(self);
}

tc_status tc_device_backend_create(const char *name, tc_device_opener *open, int threads, tc_backend **backend,
                                   tc_error *error) {
    device_backend *self = calloc(1, sizeof *self);
    if (!self) return TC_NO_MEMORY(error);
    self->base = (tc_backend){.name = name, .run = run, .release = release};
    self->hazards = tc_find_hazards();
    tc_status status = open(&self->device, error);
    if (status == TC_OK) status = tc_pool_create(threads, &self->base.pool, error);
    if (status == TC_OK)
        *backend = &self->base;
    else
        release(&self->base);
    return status;
}
