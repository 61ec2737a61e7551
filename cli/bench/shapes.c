#include "cli/bench/shapes.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/bench/cases.h"
#include "formats/triangles.h"
#include "kernels/cpu/pool.h"

enum { MILLION_TRIANGLE_DIVISIONS = 289, FIELD_DIVISIONS = 65, HOLE_SPACING = 1000, RESOLUTION = 64 };

static tc_status create(tc_world *world, bench_shape shape, tc_surface surface, const char *blueprint,
                        tc_error *error) {
    if (shape == BENCH_FIELD) {
        tc_probe_def def = tc_default_probe_def();
        def.shape.kind = TC_MESH;
        def.shape.surface = surface;
        def.shape.units = "m";
        def.shape.resolution = RESOLUTION;
        def.shape.blueprint = blueprint;
        return tc_probe_create(world, &def, &(tc_tool){0}, error);
    }
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = TC_TISSUE_MESH;
    def.surface = surface;
    def.units = "m";
    def.resolution = RESOLUTION;
    def.blueprint = blueprint;
    return tc_tissue_create(world, &def, &(tc_tissue){0}, error);
}

static tc_status time_creation(bench_shape shape, tc_surface surface, const char *blueprint, double *seconds,
                               tc_error *error) {
    const tc_world_def def = tc_default_world_def();
    tc_world *world;
    TC_TRY(tc_world_create(&def, &world, error));
    const int64_t start = tc_nanoseconds();
    const tc_status status = create(world, shape, surface, blueprint, error);
    *seconds = bench_seconds_since(start);
    tc_world_destroy(world);
    return status;
}

static tc_status time_blueprint(bench_shape shape, tc_surface surface, bench_shape_cost *cost, tc_error *error) {
    char reserved[PATH_MAX], path[PATH_MAX + sizeof ".blueprint"];
    TC_TRY(bench_temporary_file(reserved, error));
    snprintf(path, sizeof path, "%s.blueprint", reserved);
    tc_status status = TC_OK;
    // The first turn bakes it.
    for (int turn = 0; turn < 2 && status == TC_OK; turn++)
        status = time_creation(shape, surface, path, &cost->blueprint_seconds, error);
    struct stat facts;
    cost->blueprint_bytes = stat(path, &facts) == 0 ? (double)facts.st_size : 0;
    unlink(path);
    unlink(reserved);
    return status;
}

tc_status bench_time_shape(bench_shape shape, bench_shape_cost *cost, tc_error *error) {
    tc_triangles liver;
    TC_TRY(shape == BENCH_FIELD
               ? tc_generate_liver((double[]){0.1, 0.1, 0.1}, FIELD_DIVISIONS, &liver, error)
               : tc_generate_liver((double[]){0.22, 0.11, 0.16}, MILLION_TRIANGLE_DIVISIONS, &liver, error));
    for (int32_t face = 0; shape == BENCH_HOLED_BODY && face < liver.face_count; face += HOLE_SPACING)
        memmove(liver.faces[face], liver.faces[--liver.face_count], sizeof *liver.faces);
    const tc_surface surface = {liver.vertices[0], liver.faces[0], liver.vertex_count, liver.face_count};
    tc_status status = time_creation(shape, surface, NULL, &cost->seconds, error);
    if (status == TC_OK) status = time_blueprint(shape, surface, cost, error);
    tc_triangles_free(&liver);
    return status;
}
