#include "cli/bench/liver.h"

#include <math.h>
#include <unistd.h>

#include "engine/sim.h"

enum { RESOLUTION = 40, CUTS = 10, MOST_STROKES = 40 };

static const double cut_length = 0.06, forceps_radius = 0.01, forceps_speed = 0.025;

typedef struct operation {
    const bench_subject *liver;
    tc_world *world;
    tc_tissue tissue;
    tc_point summit;
    double move_time;
    double level; // Of its centre of mass. It is held below that, so that no shape topples, and cut above.
} operation;

static tc_status lay_down(operation *self, tc_error *error) {
    const tc_triangles *surface = &self->liver->surface;
    const tc_vec size = self->liver->size;
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = TC_TISSUE_MESH;
    def.surface = (tc_surface){surface->vertices[0], surface->faces[0], surface->vertex_count, surface->face_count};
    def.units = "m";
    def.at = (tc_vec){size.x / 2, size.y / 2, size.z / 2};
    def.resolution = RESOLUTION;
    def.material.sleep = false;
    TC_TRY(tc_tissue_create(self->world, &def, &self->tissue, error));
    tc_tissue_piece heaviest;
    TC_TRY(tc_tissue_get_pieces(self->world, self->tissue, &heaviest, 1, &(int){0}, error));
    self->level = heaviest.centre.y;
    TC_TRY(tc_pin_box(self->world, self->tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, self->level, 1}, NULL, &(tc_tool){0},
                      error));
    TC_TRY(tc_point_create(self->world, self->tissue, self->liver->summit, &self->summit, error));
    return tc_wait(self->world, self->move_time, error);
}

// At any heading, about a point in the middle of the liver's plan.
static tc_status incise(const operation *self, int number, tc_error *error) {
    const tc_vec size = self->liver->size;
    const double heading = 2 * M_PI * bench_scatter(number, 0.618034);
    tc_move_def move = tc_default_move_def();
    move.by = (tc_vec){cut_length * cos(heading), 0, cut_length * sin(heading)};
    move.time = self->move_time;
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.edge[0] = (tc_vec){0, self->level, 0};
    blade.edge[1] = (tc_vec){0, 2 * size.y, 0};
    blade.at = (tc_vec){size.x * (0.2 + 0.6 * bench_scatter(number, 0.754878)) - move.by.x / 2, 0,
                        size.z * (0.2 + 0.6 * bench_scatter(number, 0.569840)) - move.by.z / 2};
    tc_tool knife;
    TC_TRY(tc_scalpel_create(self->world, &blade, &knife, error));
    TC_TRY(tc_tool_move(self->world, knife, &move, error));
    return tc_tool_remove(self->world, knife, error);
}

// A stroke that misses does not count.
static tc_status cut(const operation *self, tc_error *error) {
    tc_tissue_stats stats = {0};
    for (int stroke = 1, cuts = 0; cuts < CUTS; stroke++) {
        if (stroke > MOST_STROKES) return TC_REFUSE(error, "only %d of %d strokes met the liver", cuts, MOST_STROKES);
        const int32_t before = stats.broken_edges;
        TC_TRY(incise(self, stroke, error));
        TC_TRY(tc_tissue_get_stats(self->world, self->tissue, &stats, error));
        cuts += stats.broken_edges > before;
    }
    return TC_OK;
}

static tc_status grasp(const operation *self, tc_error *error) {
    tc_forceps_def def = tc_default_forceps_def();
    def.radius = forceps_radius;
    tc_tool forceps;
    TC_TRY(tc_point_get_position(self->world, self->summit, &def.at, error));
    TC_TRY(tc_forceps_create(self->world, &def, &forceps, error));
    TC_TRY(tc_tool_close(self->world, forceps, error));
    const double time = 2 * self->move_time, lift = forceps_speed * time;
    const tc_vec moves[] = {{0, lift, 0}, {lift, 0, 0}, {-lift, 0, lift}, {-lift, 0, -lift}, {lift, 0, 0}};
    for (size_t i = 0; i < TC_COUNT_OF(moves); i++)
        TC_TRY(tc_tool_move(self->world, forceps,
                            &(tc_move_def){.by = moves[i], .time = time, .ease = true, .wait = true}, error));
    tc_vec summit;
    TC_TRY(tc_point_get_position(self->world, self->summit, &summit, error));
    return summit.y - def.at.y > lift / 2 ? TC_OK : TC_REFUSE(error, "the timed forceps did not lift the liver");
}

static tc_status time_phase(const operation *self, tc_status (*phase)(const operation *, tc_error *), double *factor,
                            tc_error *error) {
    const tc_world_stats before = tc_world_get_stats(self->world);
    const int64_t start = tc_nanoseconds();
    TC_TRY(phase(self, error));
    const double steps = (double)(tc_world_get_stats(self->world).steps - before.steps);
    *factor = steps / TC_DEFAULT_RATE / bench_seconds_since(start);
    return TC_OK;
}

static tc_status operate(operation *self, bench_liver_cost *cost, tc_error *error) {
    tc_tissue_stats stats;
    TC_TRY(lay_down(self, error));
    TC_TRY(time_phase(self, cut, &cost->cutting, error));
    TC_TRY(time_phase(self, grasp, &cost->grasping, error));
    TC_TRY(tc_tissue_get_stats(self->world, self->tissue, &stats, error));
    cost->voxels = stats.voxels;
    cost->substeps = tc_world_get_stats(self->world).substeps;
    return tc_world_finish(self->world, TC_COMPLETED, error);
}

tc_status bench_liver(const bench_case *which, const bench_subject *liver, int steps, bench_liver_cost *cost,
                      tc_error *error) {
    char path[PATH_MAX];
    operation self = {.liver = liver, .move_time = (double)steps / TC_DEFAULT_RATE};
    tc_status status = bench_open_recorded(which, path, &self.world, error);
    if (status == TC_OK) status = operate(&self, cost, error);
    tc_world_destroy(self.world);
    unlink(path);
    return status;
}
