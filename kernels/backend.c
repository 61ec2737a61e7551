#include "kernels/backend.h"

#include <string.h>

#include "kernels/cpu/cpu_backend.h"
#include "kernels/device/device_backend.h"

typedef struct backend_kind {
    const char *name;
    const char *(*obstacle)(void);
    tc_pass_function *const *passes;
    tc_device_opener *open_device;
} backend_kind;

static const char *no_obstacle(void) { return NULL; }

#ifdef __x86_64__
static const char *avx2_obstacle(void) { return __builtin_cpu_supports("avx2") ? NULL : "this processor has no AVX2"; }
static const char *avx512_obstacle(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") ? NULL
                                                                                   : "this processor has no AVX-512";
}
#define X86_KIND(name) \
    { #name, name##_obstacle, tc_passes_##name, NULL }
#else
static const char *x86_obstacle(void) { return "this is not an x86-64 processor"; }
#define X86_KIND(name) \
    { #name, x86_obstacle, NULL, NULL }
#endif

#ifdef __aarch64__
// Every arm64 processor has NEON.
#define NEON_KIND \
    { "neon", no_obstacle, tc_passes_neon, NULL }
#else
static const char *neon_obstacle(void) { return "this is not an arm64 processor"; }
#define NEON_KIND \
    { "neon", neon_obstacle, NULL, NULL }
#endif

#ifdef TC_WITH_CUDA
#define CUDA_KIND \
    { "cuda", tc_cuda_obstacle, NULL, tc_cuda_open }
tc_status tc_describe_gpu(char *text, size_t size, tc_error *error) {
    const char *obstacle = tc_cuda_obstacle();
    return obstacle ? TC_FAIL(error, TC_UNAVAILABLE, "%s", obstacle) : tc_cuda_describe(text, size, error);
}
#else
static const char *cuda_obstacle(void) { return "this build was made without nvcc"; }
#define CUDA_KIND \
    { "cuda", cuda_obstacle, NULL, NULL }
tc_status tc_describe_gpu(char *text, size_t size, tc_error *error) {
    (void)text, (void)size;
    return TC_FAIL(error, TC_UNAVAILABLE, "%s", cuda_obstacle());
}
#endif

// The CPU kinds run from slowest to fastest.
static const backend_kind kinds[] = {
    {"scalar", no_obstacle, tc_passes_scalar, NULL}, X86_KIND(avx2), X86_KIND(avx512), NEON_KIND, CUDA_KIND,
    {"double", no_obstacle, NULL, tc_double_open},
};

int tc_backend_kinds(void) { return (int)TC_COUNT_OF(kinds); }
const char *tc_backend_kind_name(int kind) { return kinds[kind].name; }
const char *tc_backend_kind_obstacle(int kind) { return kinds[kind].obstacle(); }

static const backend_kind *find_kind(const char *name) {
    for (int i = tc_backend_kinds() - 1; i >= 0; i--)
        if (name ? strcmp(name, kinds[i].name) == 0 : kinds[i].passes && !kinds[i].obstacle()) return &kinds[i];
    return NULL;
}

tc_status tc_backend_create(const char *name, int threads, tc_backend **backend, tc_error *error) {
    const backend_kind *kind = find_kind(name);
    if (!kind)
        return TC_REFUSE(error, "there is no backend '%s': choose scalar, avx2, avx512, neon, cuda or double", name);
    if (threads < 0 || threads > TC_MAX_THREADS)
        return TC_REFUSE(error, "threads must be from 1 to %d, not %d", TC_MAX_THREADS, threads);
    const char *obstacle = kind->obstacle();
    if (obstacle) return TC_FAIL(error, TC_UNAVAILABLE, "the %s backend cannot run here: %s", kind->name, obstacle);
    if (kind->passes) return tc_cpu_backend_create(kind->name, kind->passes, threads, backend, error);
    return tc_device_backend_create(kind->name, kind->open_device, threads, backend, error);
}

void tc_backend_destroy(tc_backend *backend) {
    if (!backend) return;
    tc_pool_destroy(backend->pool);
    backend->release(backend);
}
