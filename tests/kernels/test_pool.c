#include <stdatomic.h>
#include <unistd.h>

#include "kernels/cpu/pool.h"
#include "tests/support/support.h"

enum { CHUNKS = 37, JOBS = 3000 };

typedef struct tally {
    atomic_int runs[CHUNKS];
    int job;
} tally;

// Now and then a chunk dawdles, as one does when its thread loses the core.
static void count_chunk(void *context, int32_t chunk) {
    tally *counts = context;
    if ((counts->job * 7 + chunk) % 997 == 0) usleep(1000);
    counts->runs[chunk]++;
}

static void each_chunk_runs_once_before_the_job_returns(void **state) {
    (void)state;
    for (int threads = 1; threads <= 9; threads += 2) {
        tc_pool *pool;
        tc_error error;
        assert_ok(tc_pool_create(threads, &pool, &error));
        for (int job = 0; job < JOBS; job++) {
            tally counts = {.job = job};
            const int32_t chunks = job % (CHUNKS + 1);
            if (job % 1000 == 999) usleep(5000); // The workers fall asleep.
            tc_pool_run(pool, chunks, count_chunk, &counts);
            for (int chunk = 0; chunk < CHUNKS; chunk++) assert_int_equal(counts.runs[chunk], chunk < chunks);
        }
        tc_pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_chunk_runs_once_before_the_job_returns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
