#include "cli/bisect/builder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "cli/cli.h"
#include "engine/hash.h"
#include "kernels/cpu/cores.h"

// What CMake reads from the environment that can change a program, or that a build folder cannot change.
static const char *const variables[] = {"CC",        "CFLAGS",          "LDFLAGS",         "CUDAFLAGS",
                                        "CUDA_PATH", "PKG_CONFIG_PATH", "CMAKE_GENERATOR", "CMAKE_TOOLCHAIN_FILE"};

// Most of a build is optimising the passes, once for each instruction set, and only one of those is going to run.
static const char *const shortcut =
    "function(bisect_spare_other_lanes)\n"
    "    foreach(lanes scalar avx2 avx512 neon)\n"
    "        if(TARGET trocar_passes_${BISECT_BACKEND} AND TARGET trocar_passes_${lanes}\n"
    "                AND NOT lanes STREQUAL BISECT_BACKEND)\n"
    "            target_compile_options(trocar_passes_${lanes} PRIVATE -Og)\n"
    "        endif()\n"
    "    endforeach()\n"
    "endfunction()\n"
    "cmake_language(DEFER CALL bisect_spare_other_lanes)\n";

bisect_builder bisect_make_builder(const bisect_history *history, const char *backend) {
    struct utsname system;
    uname(&system);
    uint64_t settings = tc_hash_text(tc_hash_text(0, backend), system.machine);
    for (size_t i = 0; i < TC_COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        settings = tc_hash_text(settings, value ? value : "");
    }
    const bisect_text folder = bisect_cached(history->cache, bisect_format("%016" PRIx64, settings).text);
    return (bisect_builder){.history = history, .folder = folder, .backend = backend};
}

static bisect_text inside(const bisect_builder *builder, const char *name) {
    return bisect_format("%s/%s", builder->folder.text, name);
}

static tc_status run_cmake(const bisect_builder *builder, const char *const *arguments, const char *log,
                           const char *marker, tc_error *error) {
    int status;
    const cli_process_def def = {.arguments = arguments, .output = log, .errors = log};
    TC_TRY(bisect_run(builder->history->cache, &def, 0, &status, error));
    if (status == 0) return TC_OK;
    const bisect_text line = bisect_find_line(log, marker);
    // The compiler names a file by its whole path, which is mostly the cache's.
    const bool is_ours = strncmp(line.text, builder->folder.text, strlen(builder->folder.text)) == 0;
    const char *said = line.text + (is_ours ? strlen(builder->folder.text) + 1 : 0);
    return TC_FAIL(error, TC_UNAVAILABLE, "it does not build: %.300s (see %s)", said, log);
}

// --fresh forgets the last revision's options and keeps its objects.
static tc_status compile(const bisect_builder *builder, const char *log, tc_error *error) {
    const bisect_text source = inside(builder, "source"), objects = inside(builder, "build");
    const bisect_text jobs = bisect_format("--parallel=%d", tc_count_cores());
    const bisect_text script = inside(builder, "shortcut.cmake");
    const bisect_text include = bisect_format("-DCMAKE_PROJECT_INCLUDE=%s", script.text);
    const bisect_text backend = bisect_format("-DBISECT_BACKEND=%s", builder->backend);
    const char *const configure[] = {"cmake",
                                     "--fresh",
                                     "-S",
                                     source.text,
                                     "-B",
                                     objects.text,
                                     "-DCMAKE_BUILD_TYPE=Release",
                                     "-DCMAKE_OPTIMIZE_DEPENDENCIES=ON",
                                     "-DTROCAR_TESTS=OFF",
                                     "-DTROCAR_PROOFS=OFF",
                                     include.text,
                                     backend.text,
                                     strcmp(builder->backend, "cuda") == 0 ? "-DTROCAR_CUDA=ON" : "-DTROCAR_CUDA=OFF",
                                     NULL};
    const char *const build[] = {"cmake", "--build", objects.text, "--target", "trocar", jobs.text, NULL};
    TC_TRY(bisect_write_file(script.text, shortcut, error));
    TC_TRY(run_cmake(builder, configure, log, "Error", error));
    return run_cmake(builder, build, log, "error:", error);
}

// A failure is not kept: it may be the machine's, such as a library that is yet to be installed.
tc_status bisect_get_build(bisect_builder *builder, const bisect_id *id, bisect_build *build, tc_error *error) {
    TC_TRY(bisect_describe(builder->history, id, &build->commit, error));
    const bisect_text programs = inside(builder, "programs"), made = inside(builder, "build/trocar");
    build->program = bisect_format("%s/%s", programs.text, build->commit.tree.hex);
    if (access(build->program.text, X_OK) == 0) return TC_OK;

    cli_say(BISECT_SHORT " building", id->hex);
    builder->builds++;
    const bisect_text log = bisect_format("%s/" BISECT_SHORT ".log", builder->folder.text, id->hex);
    TC_TRY(bisect_make_folder(programs.text, error));
    TC_TRY(bisect_check_out(builder->history, &build->commit.tree, inside(builder, "source").text, error));
    // One may be left, half linked, by a search that was killed.
    unlink(made.text);
    TC_TRY(compile(builder, log.text, error));
    if (rename(made.text, build->program.text) != 0)
        return TC_FAIL(error, TC_UNAVAILABLE, "its build left no program: %s (see %s)", strerror(errno), log.text);
    unlink(log.text);
    return TC_OK;
}
