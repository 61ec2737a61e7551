#include "tests/support/support.h"

#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/hash.h"
#include "formats/file.h"
#include "golden/random_commands.h"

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

uint64_t next_random(uint64_t *state) { return golden_random(state); }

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

static uint64_t hash_contents(uint64_t hash, const char *path) {
    tc_file file;
    tc_error error;
    assert_ok(tc_read_file(path, 1 << 20, &file, &error));
    hash = tc_hash_bytes(hash, file.block, (size_t)(file.bytes - file.block) + file.size);
    free(file.block);
    return hash;
}

uint64_t empty_folder(const char *folder) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/{*/*,*}", folder);
    glob_t found = {0};
    assert_int_not_equal(glob(pattern, GLOB_BRACE | GLOB_MARK, NULL, &found), GLOB_NOSPACE);
    uint64_t hash = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        hash = tc_hash_text(hash, path);
        if (path[strlen(path) - 1] != '/') hash = hash_contents(hash, path);
        assert_int_equal(remove(path), 0);
    }
    globfree(&found);
    return hash;
}
