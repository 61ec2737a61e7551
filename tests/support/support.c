#include "tests/support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void expect_status(tc_status status, tc_status expected, const tc_error *error, const char *words, const char *file,
                   int line) {
    if (status == expected && (status == TC_OK || strstr(error->message, words))) return;
    print_error("status %d, \"%s\"; expected %d, \"%s\"\n", status, status == TC_OK ? "" : error->message, expected,
                words);
    _fail(file, line);
}

void expect_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance * fabs(expected)) return;
    print_error("%.10g is not within %g of %.10g\n", value, tolerance, expected);
    _fail(file, line);
}

uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    const uint64_t mixed = (*state ^ *state >> 32) * 0xD6E8FEB86659FD93u;
    return mixed ^ mixed >> 32;
}

double random_between(uint64_t *state, double least, double most) {
    return least + (most - least) * ldexp((double)(next_random(state) >> 11), -53);
}

tc_world *new_world(const char *backend, int threads) {
    tc_world_def def = tc_default_world_def();
    def.backend = backend;
    def.threads = threads;
    tc_world *world = NULL;
    tc_error error;
    assert_ok(tc_world_create(&def, &world, &error));
    return world;
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}
