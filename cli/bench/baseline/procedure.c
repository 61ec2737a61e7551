// Every length is a share of the subject's bounding box, whose lowest corner is at the origin.
#include "cli/bench/baseline/procedure.h"

#include <math.h>

#include "api/world.h"
#include "formats/json_values.h"

static const double young = 1e4, drag = 150, move_time = 0.1;
static const double pinned_share = 0.25, tool_share = 0.1, travel_share = 0.1;
static const double first_cut_share = 0.45, second_cut_share = 0.55; // Between planes of nodes at every resolution.

typedef struct operation {
    const bench_subject *subject;
    int resolution;
    tc_world *world;
    tc_tissue tissue;
    tc_point summit;
    tc_tool base, ball;
    tc_tool gauge; // The phase's force is the one on this.
} operation;

static double length_of(const operation *self) {
    const tc_vec size = self->subject->size;
    return fmax(size.x, fmax(size.y, size.z));
}

static tc_status move_by(const operation *self, tc_tool tool, tc_vec by, tc_error *error) {
    tc_move_def move = tc_default_move_def();
    move.by = by;
    move.time = move_time;
    return tc_tool_move(self->world, tool, &move, error);
}

// It takes a step, because hashes are those of steps.
static tc_status build(operation *self, tc_error *error) {
    const bench_subject *subject = self->subject;
    const tc_triangles *surface = &subject->surface;
    tc_settings settings = tc_world_settings(self->world);
    settings.drag = drag;
    TC_TRY(tc_world_configure(self->world, &settings, error));
    tc_tissue_def def = tc_default_tissue_def();
    def.size = subject->size;
    if (surface->face_count > 0) {
        def.shape = TC_TISSUE_MESH;
        def.surface = (tc_surface){surface->vertices[0], surface->faces[0], surface->vertex_count, surface->face_count};
        def.units = "m";
    }
    def.at = (tc_vec){def.size.x / 2, def.size.y / 2, def.size.z / 2};
    def.resolution = self->resolution;
    def.material.young = young;
    def.material.sleep = false;
    TC_TRY(tc_tissue_create(self->world, &def, &self->tissue, error));
    TC_TRY(tc_pin_box(self->world, self->tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, pinned_share * def.size.y, 1}, NULL,
                      &self->base, error));
    TC_TRY(tc_point_create(self->world, self->tissue, subject->summit, &self->summit, error));
    self->gauge = self->base;
    return tc_step(self->world, error);
}

static tc_status settle(operation *self, tc_error *error) {
    bool is_settled;
    return tc_settle(self->world, 0.002, 1, &is_settled, error);
}

static tc_status press(operation *self, tc_error *error) {
    tc_probe_def def = tc_default_probe_def();
    def.shape.radius = tool_share * length_of(self);
    TC_TRY(tc_point_get_position(self->world, self->summit, &def.shape.at, error));
    def.shape.at.y += def.shape.radius;
    TC_TRY(tc_probe_create(self->world, &def, &self->ball, error));
    self->gauge = self->ball;
    return move_by(self, self->ball, (tc_vec){0, -travel_share * self->subject->size.y, 0}, error);
}

// An upright blade goes right through.
static tc_status slice(operation *self, tc_vec from, tc_vec by, tc_error *error) {
    tc_scalpel_def def = tc_default_scalpel_def();
    def.edge[0] = (tc_vec){0, -length_of(self), 0};
    def.edge[1] = (tc_vec){0, 2 * length_of(self), 0};
    def.at = from;
    tc_tool knife;
    TC_TRY(tc_scalpel_create(self->world, &def, &knife, error));
    TC_TRY(move_by(self, knife, by, error));
    self->gauge = self->base;
    return tc_tool_remove(self->world, knife, error);
}

static tc_status cut(operation *self, tc_error *error) {
    const tc_vec size = self->subject->size;
    const double clearance = tool_share * length_of(self);
    TC_TRY(tc_tool_remove(self->world, self->ball, error));
    return slice(self, (tc_vec){first_cut_share * size.x, 0, -clearance}, (tc_vec){0, 0, size.z + 2 * clearance},
                 error);
}

static tc_status cut_again(operation *self, tc_error *error) {
    const tc_vec size = self->subject->size;
    const double clearance = tool_share * length_of(self);
    return slice(self, (tc_vec){-clearance, 0, second_cut_share * size.z}, (tc_vec){size.x + 2 * clearance, 0, 0},
                 error);
}

static tc_status grasp(operation *self, tc_error *error) {
    tc_forceps_def def = tc_default_forceps_def();
    def.radius = tool_share * length_of(self);
    TC_TRY(tc_point_get_position(self->world, self->summit, &def.at, error));
    TC_TRY(tc_forceps_create(self->world, &def, &self->gauge, error));
    TC_TRY(tc_tool_close(self->world, self->gauge, error));
    return move_by(self, self->gauge, (tc_vec){0, travel_share * self->subject->size.y, 0}, error);
}

static const struct {
    const char *name;
    tc_status (*run)(operation *self, tc_error *error);
} phases[] = {{"built", build}, {"settled", settle},      {"pressed", press},
              {"cut", cut},     {"cut again", cut_again}, {"grasped", grasp}};

static tc_status add_row(const operation *self, const char *phase, cJSON *rows, tc_error *error) {
    tc_tissue_stats tissue;
    tc_wrench wrench;
    TC_TRY(tc_tissue_get_stats(self->world, self->tissue, &tissue, error));
    TC_TRY(tc_tool_get_wrench(self->world, self->gauge, &wrench, error));
    const tc_world_stats world = tc_world_get_stats(self->world);
    cJSON *row = tc_append_object(rows);
    if (!cJSON_AddStringToObject(row, "benchmark", self->subject->name) ||
        !cJSON_AddNumberToObject(row, "resolution", self->resolution) || !cJSON_AddStringToObject(row, "phase", phase))
        return TC_NO_MEMORY(error);
    cJSON_AddNumberToObject(row, "step", (double)world.steps);
    cli_add_hash(row, "hash", world.hash);
    cli_add_hash(row, "position_hash", self->world->sim->position_hash);
    cJSON_AddNumberToObject(row, "voxels", tissue.voxels);
    cJSON_AddNumberToObject(row, "pieces", tissue.pieces);
    cJSON_AddNumberToObject(row, "broken_edges", tissue.broken_edges);
    // Few enough digits to come back from the file unchanged.
    cJSON_AddNumberToObject(row, "force", (double)llround(wrench.force.y * 1e6) / 1e6);
    return TC_OK;
}

tc_status bench_operate(const cli_options *options, const bench_subject *subject, int resolution, cJSON *rows,
                        tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.backend = options->backend;
    def.threads = options->threads;
    def.on_step = cli_track_progress;
    operation self = {.subject = subject, .resolution = resolution};
    tc_status status = tc_world_create(&def, &self.world, error);
    for (size_t i = 0; status == TC_OK && i < TC_COUNT_OF(phases); i++) {
        status = phases[i].run(&self, error);
        if (status == TC_OK) status = add_row(&self, phases[i].name, rows, error);
    }
    tc_world_destroy(self.world);
    return status;
}
