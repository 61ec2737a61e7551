// The device seam on CUDA. Each pass is a kernel whose threads run the scalar lane layer, one item each.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/device/device.h"
#include "kernels/passes/all.h"

enum { BLOCK_THREADS = 128 };

#define DEFINE_KERNEL(name, domain, shows)                                              \
    static __global__ void __launch_bounds__(BLOCK_THREADS)                             \
        kernel_##name(const __grid_constant__ tc_scene scene, const tc_launch launch) { \
        const int32_t thread = (int32_t)(blockIdx.x * BLOCK_THREADS + threadIdx.x);     \
        if (thread < scene.count[domain] * TC_THREADS_PER_ITEM(domain))                 \
            pass_##name(&scene, launch, tc_thread_span(domain, thread));                \
    }
TC_PASSES(DEFINE_KERNEL)

#define LIST_KERNEL(name, domain, shows) {(void *)kernel_##name, domain},
static const struct {
    void *function;
    tc_domain domain;
} kernels[TC_PASS_COUNT] = {TC_PASSES(LIST_KERNEL)};

// Copies and graphs share one stream, which keeps them in order and keeps worlds apart.
typedef struct cuda_device {
    tc_device base;
    cudaStream_t stream;
} cuda_device;

static cudaStream_t stream_of(tc_device *device) { return ((cuda_device *)device)->stream; }

static tc_status check(cudaError_t result, tc_error *error) {
    if (result == cudaSuccess) return TC_OK;
    const tc_status status = result == cudaErrorMemoryAllocation ? TC_OUT_OF_MEMORY : TC_UNAVAILABLE;
    return TC_FAIL(error, status, "CUDA: %s", cudaGetErrorString(result));
}

static tc_status allocate(tc_device *, size_t bytes, void **memory, tc_error *error) {
    return check(cudaMalloc(memory, bytes), error);
}

static void release(tc_device *, void *memory) { cudaFree(memory); }

// The host's memory is pageable, so the source has been staged by the time that this returns.
static tc_status upload(tc_device *device, void *target, const void *source, size_t bytes, tc_error *error) {
    return check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, stream_of(device)), error);
}

static tc_status download(tc_device *device, void *target, const void *source, size_t bytes, tc_error *error) {
    TC_TRY(check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToHost, stream_of(device)), error));
    return check(cudaStreamSynchronize(stream_of(device)), error);
}

static tc_status build_graph(tc_device *, const tc_scene *scene, const tc_graph_node *nodes, size_t count,
                             void **result, tc_error *error) {
    cudaGraph_t graph;
    TC_TRY(check(cudaGraphCreate(&graph, 0), error));
    cudaGraphNode_t *added = (cudaGraphNode_t *)calloc(count + 1, sizeof *added);
    cudaError_t status = added ? cudaSuccess : cudaErrorMemoryAllocation;
    for (size_t i = 0; status == cudaSuccess && i < count; i++) {
        const tc_domain domain = kernels[nodes[i].launch.pass].domain;
        const unsigned threads = (unsigned)(scene->count[domain] * TC_THREADS_PER_ITEM(domain));
        void *arguments[] = {(void *)scene, (void *)&nodes[i].launch};
        cudaKernelNodeParams parameters = {};
        parameters.func = kernels[nodes[i].launch.pass].function;
        parameters.gridDim = dim3((threads + BLOCK_THREADS - 1) / BLOCK_THREADS);
        parameters.blockDim = dim3(BLOCK_THREADS);
        parameters.kernelParams = arguments;
        cudaGraphNode_t awaited[TC_PASS_COUNT];
        const size_t waits = (size_t)nodes[i].wait_count;
        for (size_t k = 0; k < waits; k++) awaited[k] = added[nodes[i].waits[k]];
        status = cudaGraphAddKernelNode(&added[i], graph, waits > 0 ? awaited : NULL, waits, &parameters);
    }
    free(added);
    cudaGraphExec_t executable = NULL;
    if (status == cudaSuccess) status = cudaGraphInstantiateWithFlags(&executable, graph, 0);
    cudaGraphDestroy(graph);
    *result = executable;
    return check(status, error);
}

static tc_status launch_graph(tc_device *device, void *graph, tc_error *error) {
    return check(cudaGraphLaunch((cudaGraphExec_t)graph, stream_of(device)), error);
}

static void release_graph(tc_device *, void *graph) { cudaGraphExecDestroy((cudaGraphExec_t)graph); }

static void close_device(tc_device *device) {
    cudaStreamDestroy(stream_of(device));
    free(device);
}

const char *tc_cuda_obstacle(void) {
    int devices = 0;
    const cudaError_t result = cudaGetDeviceCount(&devices);
    if (result == cudaErrorInsufficientDriver)
        return "there is no NVIDIA driver, or it is older than this build's CUDA";
    if (result != cudaSuccess) return cudaGetErrorString(result);
    return devices > 0 ? NULL : "there is no NVIDIA GPU";
}

tc_status tc_cuda_describe(char *text, size_t size, tc_error *error) {
    int device, driver;
    cudaDeviceProp gpu;
    TC_TRY(check(cudaGetDevice(&device), error));
    TC_TRY(check(cudaGetDeviceProperties(&gpu, device), error));
    TC_TRY(check(cudaDriverGetVersion(&driver), error));
    snprintf(text, size, "%s (sm_%d%d; built with CUDA %d.%d, driver for %d.%d)", gpu.name, gpu.major, gpu.minor,
             CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000, driver % 1000 / 10);
    return TC_OK;
}

tc_status tc_cuda_open(tc_device **device, tc_error *error) {
    cuda_device *self = (cuda_device *)calloc(1, sizeof *self);
    if (!self) return TC_NO_MEMORY(error);
    self->base = {allocate, release, upload, download, build_graph, launch_graph, release_graph, close_device};
    const tc_status status = check(cudaStreamCreateWithFlags(&self->stream, cudaStreamNonBlocking), error);
    if (status == TC_OK)
        *device = &self->base;
    else
        free(self);
    return status;
}
