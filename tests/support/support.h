// What the C tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "kernels/error.h"
#include "trocar.h"

// Both need a tc_error named `error` in scope.
#define assert_ok(call) expect_status((call), TC_OK, &error, "", __FILE__, __LINE__)
#define assert_refused(call, status, words) expect_status((call), status, &error, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) expect_near(value, expected, tolerance, __FILE__, __LINE__)

void expect_status(tc_status status, tc_status expected, const tc_error *error, const char *words, const char *file,
                   int line);
// The tolerance is relative.
void expect_near(double value, double expected, double tolerance, const char *file, int line);

uint64_t next_random(uint64_t *state);
double random_between(uint64_t *state, double least, double most);

// Without a recording. NULL is the fastest backend.
tc_world *new_world(const char *backend, int threads);
void write_file(const char *path, const void *bytes, size_t size);
// Removes what it holds, two levels deep. Returns a hash of those names and contents, or 0 if it was empty.
uint64_t empty_folder(const char *folder);
