// The seam between Trocar and a device with memory of its own. It is implemented twice: by CUDA, and by a test double.
#pragma once

#include "kernels/hazards.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tc_device tc_device;
struct tc_device {
    // The contents of new memory are undefined.
    tc_status (*allocate)(tc_device *device, size_t bytes, void **memory, tc_error *error);
    void (*release)(tc_device *device, void *memory);
    tc_status (*upload)(tc_device *device, void *target, const void *source, size_t bytes, tc_error *error);
    // Waits for earlier launches.
    tc_status (*download)(tc_device *device, void *target, const void *source, size_t bytes, tc_error *error);
    // The scene holds device pointers, and is copied. No launch is over an empty domain.
    tc_status (*build_graph)(tc_device *device, const tc_scene *scene, const tc_graph_node *nodes, size_t count,
                             void **graph, tc_error *error);
    tc_status (*launch)(tc_device *device, void *graph, tc_error *error);
    void (*release_graph)(tc_device *device, void *graph);
    void (*close)(tc_device *device);
};

typedef tc_status tc_device_opener(tc_device **device, tc_error *error);
tc_status tc_double_open(tc_device **device, tc_error *error);
tc_status tc_cuda_open(tc_device **device, tc_error *error);
const char *tc_cuda_obstacle(void);
// The GPU that tc_cuda_open takes, and the versions of CUDA.
tc_status tc_cuda_describe(char *text, size_t size, tc_error *error);

#ifdef __cplusplus
}
#endif

// A device runs one thread for each item, or for each lane of a tile.
#define TC_THREADS_PER_ITEM(domain) \
    ((domain) == TC_VOXEL_TILES || (domain) == TC_COLOURED || (domain) == TC_NODE_TILES ? TC_TILE : 1)

TC_INLINE tc_span tc_thread_span(tc_domain domain, int32_t thread) {
    const int32_t item = thread / TC_THREADS_PER_ITEM(domain), lane = thread % TC_THREADS_PER_ITEM(domain);
    const tc_span span = {item, item + 1, lane, lane + 1};
    return span;
}
