// Threads for work that is split into chunks, hundreds of times a step.
#pragma once

#include <stdint.h>

#include "kernels/error.h"

enum { TC_MAX_THREADS = 256 };

typedef struct tc_pool tc_pool;
typedef void tc_chunk_function(void *context, int32_t chunk);

// The caller counts as one thread. 0 is one for each core that the process may use, up to 16.
tc_status tc_pool_create(int threads, tc_pool **result, tc_error *error);
void tc_pool_destroy(tc_pool *pool);
int tc_pool_threads(const tc_pool *pool);

// Runs each chunk once, in any order and on any thread, and returns when all are done.
void tc_pool_run(tc_pool *pool, int32_t chunks, tc_chunk_function *function, void *context);

int64_t tc_nanoseconds(void);
