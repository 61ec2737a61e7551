// A backend runs a plan's passes over a scene. All of them leave the same bits in it.
#pragma once

#include "kernels/cpu/pool.h"
#include "kernels/schedule.h"

// Called after each pass, with every array of the host's scene up to date.
typedef void tc_pass_observer(void *context, tc_launch launch);

typedef struct tc_job {
    tc_plan plan;
    unsigned changed; // Which of TC_STRUCTURE and TC_STATE the host has written since the last job.
    tc_pass_observer *observer;
    void *observer_context;
} tc_job;

typedef struct tc_backend tc_backend;
struct tc_backend {
    const char *name;
    tc_pool *pool; // The engine borrows it between jobs.
    tc_status (*run)(tc_backend *backend, tc_scene *scene, const tc_job *job, tc_error *error);
    void (*release)(tc_backend *backend);
};

int tc_backend_kinds(void);
const char *tc_backend_kind_name(int kind);
// NULL if that kind can run here, or else why not.
const char *tc_backend_kind_obstacle(int kind);
// Names the GPU that the cuda backend runs on, or says why there is none.
tc_status tc_describe_gpu(char *text, size_t size, tc_error *error);

// A NULL name is the fastest CPU backend, and 0 threads is one for each core.
tc_status tc_backend_create(const char *name, int threads, tc_backend **backend, tc_error *error);
void tc_backend_destroy(tc_backend *backend);
