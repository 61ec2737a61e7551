// Each thread starts on its own share of the chunks, which keeps its data in its own cache, and then takes from the
// far end of the others' shares. Nobody waits for a thread that has not started a chunk. A thread can still lose its
// core in the middle of one, and when that costs more than the threads gain, the caller works alone for a while.
#include "kernels/cpu/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "kernels/cpu/cores.h"
#include "kernels/maths/fixed.h"

enum { CACHE_LINE = 64, DEFAULT_THREAD_LIMIT = 16 };

// Spins between yields. An idle worker gives up its core soon, while it holds no chunk. The caller outlasts a chunk
// first, because on a busy machine a yield costs it a whole time slice.
enum { WORKER_SPINS = 256, CALLER_SPINS = 4096 };

// All in nanoseconds.
static const int64_t idle_before_sleep = 500000, shortest_stall = 200000, review_period = 20000000;
static const int64_t shortest_solo = 40000000, longest_solo = 1280000000;

typedef struct worker {
    _Alignas(CACHE_LINE) _Atomic uint64_t share; // The next chunk, and above it the end.
    tc_pool *pool;
    pthread_t thread;
} worker;

struct tc_pool {
    _Alignas(CACHE_LINE) _Atomic uint64_t generation;
    tc_chunk_function *function; // Safe to read while holding a chunk.
    void *context;
    _Alignas(CACHE_LINE) _Atomic int32_t unfinished;
    _Alignas(CACHE_LINE) _Atomic int sleepers;
    _Atomic bool closing;
    int threads, started;
    pthread_mutex_t mutex;
    pthread_cond_t wakeup;
    _Alignas(CACHE_LINE) int64_t review_start, stalled, solo_until, solo_length;
    worker workers[];
};

int64_t tc_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// Spins briefly, then yields. Returns whether it yielded.
static bool wait_a_moment(int *spins, int between_yields) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb"); // Most cores pass over `yield` at once, which would end the spinning too soon.
#endif
    if (++*spins % between_yields != 0) return false;
    sched_yield();
    return true;
}

// Returns -1 if the share is empty.
static int32_t claim(worker *owner, bool from_end) {
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    for (;;) {
        const int32_t next = (int32_t)(uint32_t)share, end = (int32_t)(share >> 32);
        if (next == end) return -1;
        if (atomic_compare_exchange_weak(&owner->share, &share, from_end ? share - ((uint64_t)1 << 32) : share + 1))
            return from_end ? end - 1 : next;
    }
}

static void work(tc_pool *pool, int self) {
    int32_t finished = 0;
    for (int i = 0; i < pool->threads; i++) {
        worker *owner = &pool->workers[(self + i) % pool->threads];
        for (int32_t chunk; (chunk = claim(owner, i > 0)) >= 0; finished++) pool->function(pool->context, chunk);
    }
    if (finished > 0) atomic_fetch_sub(&pool->unfinished, finished);
}

static void await_generation(tc_pool *pool, uint64_t seen) {
    int64_t idle_since = 0;
    for (int spins = 0; atomic_load(&pool->generation) == seen;) {
        if (!wait_a_moment(&spins, WORKER_SPINS)) continue;
        if (idle_since == 0) idle_since = tc_nanoseconds();
        if (tc_nanoseconds() - idle_since < idle_before_sleep) continue;
        pthread_mutex_lock(&pool->mutex);
        atomic_fetch_add(&pool->sleepers, 1);
        while (atomic_load(&pool->generation) == seen) pthread_cond_wait(&pool->wakeup, &pool->mutex);
        atomic_fetch_sub(&pool->sleepers, 1);
        pthread_mutex_unlock(&pool->mutex);
    }
}

static void *serve(void *argument) {
    worker *self = argument;
    tc_pool *pool = self->pool;
    for (;;) {
        const uint64_t seen = atomic_load(&pool->generation);
        if (atomic_load(&pool->closing)) return NULL;
        work(pool, (int)(self - pool->workers));
        await_generation(pool, seen);
    }
}

static void announce(tc_pool *pool) {
    atomic_fetch_add(&pool->generation, 1);
    if (atomic_load(&pool->sleepers) == 0) return;
    pthread_mutex_lock(&pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(&pool->wakeup);
}

// `working` is how long the caller took over its own part, which a healthy wait does not outlast.
static void review_stalls(tc_pool *pool, int64_t now, int64_t working, int64_t waiting) {
    if (waiting > tc_max(working, shortest_stall)) pool->stalled += waiting;
    const int64_t period = now - pool->review_start;
    const bool is_stalling = pool->stalled * 3 > tc_max(period, review_period);
    if (!is_stalling && period < review_period) return;
    if (is_stalling) {
        pool->solo_length = tc_clamp(pool->solo_length * 4, shortest_solo, longest_solo);
        pool->solo_until = now + pool->solo_length;
    } else {
        pool->solo_length /= 2;
    }
    pool->stalled = 0;
    pool->review_start = tc_max(now, pool->solo_until);
}

void tc_pool_run(tc_pool *pool, int32_t chunks, tc_chunk_function *function, void *context) {
    const bool may_share = pool->threads > 1 && chunks > 1;
    const int64_t start = may_share ? tc_nanoseconds() : 0;
    if (!may_share || start < pool->solo_until) {
        for (int32_t chunk = 0; chunk < chunks; chunk++) function(context, chunk);
        return;
    }
    pool->function = function;
    pool->context = context;
    atomic_store_explicit(&pool->unfinished, chunks, memory_order_relaxed);
    for (int64_t i = 0; i < pool->threads; i++) {
        const uint64_t first = (uint64_t)(i * chunks / pool->threads),
                       end = (uint64_t)((i + 1) * chunks / pool->threads);
        atomic_store_explicit(&pool->workers[i].share, end << 32 | first, memory_order_release);
    }
    announce(pool);
    work(pool, 0);
    const int64_t worked = tc_nanoseconds();
    for (int spins = 0; atomic_load(&pool->unfinished) != 0;) wait_a_moment(&spins, CALLER_SPINS);
    const int64_t now = tc_nanoseconds();
    review_stalls(pool, now, worked - start, now - worked);
}

int tc_count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

tc_status tc_pool_create(int threads, tc_pool **result, tc_error *error) {
    if (threads == 0) threads = (int)tc_min(tc_count_cores(), DEFAULT_THREAD_LIMIT);
    const size_t bytes = sizeof(tc_pool) + (size_t)threads * sizeof(worker);
    tc_pool *pool = aligned_alloc(CACHE_LINE, bytes);
    if (!pool) return TC_NO_MEMORY(error);
    memset(pool, 0, bytes);
    pool->threads = threads;
    pool->review_start = tc_nanoseconds();
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wakeup, NULL);
    for (pool->started = 1; pool->started < threads; pool->started++) {
        worker *next = &pool->workers[pool->started];
        next->pool = pool;
        if (pthread_create(&next->thread, NULL, serve, next) != 0) {
            tc_pool_destroy(pool);
            return TC_FAIL(error, TC_OUT_OF_MEMORY, "cannot start %d threads", threads);
        }
    }
    *result = pool;
    return TC_OK;
}

void tc_pool_destroy(tc_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->closing, true);
    announce(pool);
    for (int i = 1; i < pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->wakeup);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

int tc_pool_threads(const tc_pool *pool) { return pool->threads; }
