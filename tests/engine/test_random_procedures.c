// Seeded random procedures that mix every tool stay bounded, calm down once the tools are gone, and give one hash on
// every backend and in every layout. With a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/vectors.h"
#include "api/world.h"
#include "engine/tissue/layout.h"
#include "tests/support/support.h"
#include "tests/support/surfaces.h"

enum { ACTS = 14, STEPS_AN_ACT = 3, CALMING_STEPS = 300, TISSUES = 2 };

// Tools go at up to 0.2 m/s. Crushed tissue springs back at a few times the speed of its shear waves, which is 1.7 m/s.
static const double tool_reach = 0.006, fastest = 8, calm = 0.02;
static uint64_t first_seed = 0, seed_count = SEED_COUNT;

typedef struct procedure {
    uint64_t seed, random;
    tc_world *world;
    tc_tissue tissues[TISSUES];
    tc_tool tools[ACTS];
    int tool_count;
    bool lays_out_afresh;
} procedure;

static int pick(procedure *self, int count) { return (int)(next_random(&self->random) % (uint64_t)count); }
static double between(procedure *self, double least, double most) { return random_between(&self->random, least, most); }

static tc_vec random_vec(procedure *self, double reach) {
    const double x = between(self, -reach, reach), y = between(self, -reach, reach);
    return (tc_vec){x, y, between(self, -reach, reach)};
}

static tc_rotation random_rotation(procedure *self) {
    const tc_vec axis = random_vec(self, 1);
    return tc_rotation_of((tc_turn){axis, between(self, 0, 180)});
}

// In or near the tissue, and often inside it.
static tc_vec random_place(procedure *self) { return tc_vec_add(random_vec(self, 0.012), (tc_vec){0, 0.016, 0}); }

static tc_point random_point(procedure *self) {
    tc_error error;
    const tc_tissue tissue = self->tissues[pick(self, TISSUES)];
    const tc_body *body = self->world->sim->bodies[tissue.id - 1];
    const tc_surface_point *source;
    do source = &self->world->sim->scene.points[body->layout.points.first + pick(self, body->topology.points.count)];
    while (source->mass == 0);
    tc_point point = {0};
    assert_ok(tc_point_create(self->world, tissue,
                              tc_real_vec(tc_point_position(&self->world->sim->scene, source), TC_LENGTH_BITS), &point,
                              &error));
    return point;
}

static void set_scene(procedure *self) {
    tc_error error;
    tc_probe_def floor = tc_default_probe_def();
    floor.shape.kind = TC_PLANE;
    tc_tool unused;
    assert_ok(tc_probe_create(self->world, &floor, &unused, &error));
    for (int i = 0; i < TISSUES; i++) {
        tc_tissue_def def = tc_default_tissue_def();
        def.shape = i == 1 && pick(self, 2) ? TC_TISSUE_ELLIPSOID : TC_TISSUE_BOX;
        def.size = i == 0 ? (tc_vec){0.04, 0.012, 0.036} : (tc_vec){0.024, 0.014, 0.02};
        def.at.y = i == 0 ? 0.006 : between(self, 0.016, 0.024);
        def.voxel = between(self, 0.004, 0.005);
        def.material.young = between(self, 3e3, 8e3);
        def.material.poisson = 0.35;
        def.material.damping = 15;
        def.contact.friction = between(self, 0.1, 1);
        assert_ok(tc_tissue_create(self->world, &def, &self->tissues[i], &error));
    }
}

static tc_status add_probe(procedure *self, tc_tool *tool, tc_error *error) {
    tc_probe_def def = tc_default_probe_def();
    ring_mesh ring;
    make_ring(0.007, 0.004, pick(self, 2), &ring);
    def.shape.kind = (tc_shape_kind[]){TC_SPHERE, TC_CAPSULE, TC_BOX, TC_MESH}[pick(self, 4)];
    def.shape.radius = between(self, 0.0004, 0.006);
    def.shape.top_radius = between(self, 0.0004, 0.004);
    def.shape.length = 0.02;
    def.shape.size = tc_vec_add(random_vec(self, 0.007), (tc_vec){0.008, 0.008, 0.008});
    def.shape.surface = (tc_surface){ring.vertices[0], ring.triangles[0], RING_VERTICES, ring.triangle_count};
    def.shape.units = "m";
    def.shape.resolution = 16;
    def.shape.at = tc_vec_add(random_place(self), (tc_vec){0, 0.008, 0});
    def.shape.rotation = random_rotation(self);
    def.collider.mass = pick(self, 2) ? between(self, 0.0002, 0.005) : 0;
    def.collider.stickiness = pick(self, 3) ? 0 : between(self, 0, 500);
    return tc_probe_create(self->world, &def, tool, error);
}

static void add_tool(procedure *self) {
    tc_error error;
    tc_tool *tool = &self->tools[self->tool_count++];
    const int kind = pick(self, 7);
    const tc_vec at = random_place(self);
    const tc_rotation rotation = random_rotation(self);
    if (kind == 0) {
        tc_grasper_def def = tc_default_grasper_def();
        def.at = at;
        def.rotation = rotation;
        def.collider.force = between(self, 0.02, 0.3);
        assert_ok(tc_grasper_create(self->world, &def, tool, &error));
        assert_ok(tc_grasper_move(self->world, *tool, 1, 0.05, false, &error));
    } else if (kind == 1) {
        assert_ok(tc_forceps_create(self->world, &(tc_forceps_def){NULL, at, rotation, 0.004}, tool, &error));
        assert_ok(tc_tool_close(self->world, *tool, &error));
    } else if (kind == 2) {
        assert_ok(tc_scissors_create(self->world, &(tc_scissors_def){NULL, at, rotation, 0.025, 50}, tool, &error));
        assert_ok(tc_scissors_move(self->world, *tool, 1, 0.05, false, &error));
    } else if (kind == 3) {
        const tc_scalpel_def def = {NULL, {{0, -0.03, 0}, {0, 0.03, 0}}, {-0.03, 0.01, at.z}, {.w = 1}, true};
        assert_ok(tc_scalpel_create(self->world, &def, tool, &error));
        assert_ok(tc_tool_move(self->world, *tool,
                               &(tc_move_def){.by = {between(self, 0.03, 0.07), 0, at.x}, .time = 0.05}, &error));
    } else {
        assert_ok(add_probe(self, tool, &error));
    }
}

static void act(procedure *self) {
    tc_error error;
    const int choice = self->tool_count == 0 ? 0 : pick(self, 10);
    if (choice < 4) {
        add_tool(self);
        return;
    }
    const tc_tool tool = self->tools[pick(self, self->tool_count)];
    const tc_point point = random_point(self);
    tc_status status;
    if (choice == 4) {
        const tc_thread thread = {.length = pick(self, 2) ? -1 : 0.01, .speed = 0.05, .max_tension = 0.3};
        status = tc_stitch_create(self->world, point, random_point(self), &thread, &(tc_stitch){0}, &error);
    } else if (choice == 5) {
        const tc_attachment_def def = {point, tool, pick(self, 2) * 0.02, 0.2};
        status = tc_attachment_create(self->world, &def, &(tc_attachment){0}, &error);
    } else if (choice == 6) {
        status = pick(self, 2) ? tc_tool_remove(self->world, tool, &error)
                               : tc_probe_scale(self->world, tool, between(self, 0.7, 1.3), &error);
    } else {
        tc_move_def move = {.by = random_vec(self, tool_reach), .time = STEPS_AN_ACT / 60.0};
        move.turn.axis = random_vec(self, 1);
        move.turn.degrees = between(self, 0, 15);
        status = tc_tool_move(self->world, tool, &move, &error);
    }
    if (status != TC_OK && !strstr(error.message, "has been removed") && !strstr(error.message, "no collider"))
        assert_refused(status, TC_BAD_INPUT, "cannot change its shape");
}

static double take_steps(const procedure *self, int steps) {
    tc_error error;
    double speed = 0;
    for (int step = 0; step < steps; step++) {
        if (self->lays_out_afresh) assert_ok(tc_lay_out(self->world->sim, 0, &error));
        assert_ok(tc_step(self->world, &error));
        speed = 0;
        for (int i = 0; i < TISSUES; i++) {
            tc_tissue_stats stats;
            assert_ok(tc_tissue_get_stats(self->world, self->tissues[i], &stats, &error));
            speed = fmax(speed, stats.max_speed);
            if (stats.clamps > 0 || speed > fastest)
                fail_msg("seed %" PRIu64 " reached %g m/s with %d clamps in step %d", self->seed, speed,
                         (int)stats.clamps, (int)self->world->sim->steps);
        }
    }
    return speed;
}

static uint64_t run_procedure(uint64_t seed, const char *backend, int threads, bool lays_out_afresh, bool calms) {
    tc_error error;
    procedure self = {
        .seed = seed, .random = seed, .world = new_world(backend, threads), .lays_out_afresh = lays_out_afresh};
    set_scene(&self);
    for (int i = 0; i < ACTS; i++) {
        act(&self);
        take_steps(&self, STEPS_AN_ACT);
    }
    const uint64_t hash = tc_world_get_stats(self.world).hash;
    for (int i = 0; calms && i < self.tool_count; i++)
        if (!self.world->sim->tools[self.tools[i].id - 1].is_removed)
            assert_ok(tc_tool_remove(self.world, self.tools[i], &error));
    double speed = calms ? fastest : 0;
    for (int step = 0; speed > calm && step < CALMING_STEPS; step += STEPS_AN_ACT)
        speed = take_steps(&self, STEPS_AN_ACT);
    if (speed > calm) fail_msg("seed %" PRIu64 " was still going at %g m/s", seed, speed);
    tc_world_destroy(self.world);
    return hash;
}

static void random_procedures_stay_bounded_and_agree(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const uint64_t expected = run_procedure(seed, NULL, 1, false, true);
        for (int kind = 0; kind < tc_backend_count(); kind++) {
            if (tc_backend_obstacle(kind)) continue;
            if (run_procedure(seed, tc_backend_name(kind), 2, kind % 2, false) != expected)
                fail_msg("%s differs: repeat it with the arguments %" PRIu64 " 1", tc_backend_name(kind), seed);
        }
    }
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_procedures_stay_bounded_and_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
