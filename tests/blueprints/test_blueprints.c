// A blueprint changes no result, and one that is damaged or forged is refused or does no harm.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include "formats/file.h"
#include "formats/triangles.h"
#include "tests/support/support.h"

// The words of the file, as the manual gives them.
enum { FORMAT = 1, CHECKSUM, LENGTH, PHYSICS, GRID = 14, POINTS = 17, HEAD_WORDS = 22, MOST_VALUES = 8192 };

typedef struct scene {
    tc_tissue_def tissue;
    tc_probe_def probe;
    const char *recording;
    uint64_t hash;
    char warnings[TC_MESSAGE_SIZE];
} scene;

typedef struct forgery {
    int64_t head[HEAD_WORDS];
    int32_t values[MOST_VALUES];
    size_t size; // Of the values, in bytes.
} forgery;

static const char body_path[] = "body.blueprint", field_path[] = "field.blueprint";
static tc_triangles liver;

static tc_surface liver_without(int32_t faces) {
    return (tc_surface){liver.vertices[0], liver.faces[0], liver.vertex_count, liver.face_count - faces};
}

// Its blueprints are still to be baked.
static scene new_scene(void) {
    scene self = {.tissue = tc_default_tissue_def(), .probe = tc_default_probe_def()};
    self.tissue.shape = TC_TISSUE_MESH;
    self.probe.shape.kind = TC_MESH;
    self.tissue.surface = self.probe.shape.surface = liver_without(0);
    self.tissue.units = self.probe.shape.units = "m";
    self.tissue.size = (tc_vec){0.1, 0.047, 0.08};
    self.tissue.resolution = self.probe.shape.resolution = 8;
    self.probe.shape.at.y = -0.045;
    self.tissue.blueprint = body_path;
    self.probe.shape.blueprint = field_path;
    unlink(body_path);
    unlink(field_path);
    return self;
}

static void keep_warning(void *context, const char *message) {
    char *warnings = ((scene *)context)->warnings;
    strncat(warnings, message, TC_MESSAGE_SIZE - 1 - strlen(warnings));
}

// The tissue falls on the probe, and is cut.
static tc_status operate(tc_world *world, const scene *self, tc_error *error) {
    TC_TRY(tc_tissue_create(world, &self->tissue, &(tc_tissue){0}, error));
    TC_TRY(tc_probe_create(world, &self->probe, &(tc_tool){0}, error));
    const tc_scalpel_def blade = {NULL, {{0, -0.2, 0}, {0, 0.2, 0}}, {0.003, 0, -0.06}, {.w = 1}, true};
    tc_tool knife;
    TC_TRY(tc_scalpel_create(world, &blade, &knife, error));
    tc_move_def stroke = tc_default_move_def();
    stroke.by.z = 0.12;
    stroke.time = 0.1;
    TC_TRY(tc_tool_move(world, knife, &stroke, error));
    return tc_world_finish(world, TC_COMPLETED, error);
}

static tc_status play(scene *self, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.threads = 1;
    def.recording = self->recording;
    def.overwrite = true;
    def.on_warning = keep_warning;
    def.context = self;
    self->warnings[0] = '\0';
    tc_world *world;
    TC_TRY(tc_world_create(&def, &world, error));
    const tc_status status = operate(world, self, error);
    self->hash = tc_world_get_stats(world).hash;
    tc_world_destroy(world);
    return status;
}

static scene baked_scene(void) {
    tc_error error;
    scene self = new_scene();
    assert_ok(play(&self, &error));
    return self;
}

static forgery open_forgery(const char *path) {
    tc_error error;
    tc_file file;
    forgery self;
    assert_ok(tc_read_file(path, sizeof self, &file, &error));
    memcpy(self.head, file.bytes, sizeof self.head);
    self.size =
        ZSTD_decompress(self.values, sizeof self.values, file.bytes + sizeof self.head, file.size - sizeof self.head);
    assert_false(ZSTD_isError(self.size));
    free(file.block);
    return self;
}

// With the right length and checksum.
static void write_forgery(const char *path, const forgery *self) {
    forgery file = *self;
    const size_t size = sizeof file.head + ZSTD_compress(file.values, sizeof file.values, self->values, self->size, 1);
    assert_in_range(size, sizeof file.head, sizeof file.head + sizeof file.values);
    file.head[LENGTH] = (int64_t)size;
    const size_t skipped = LENGTH * sizeof(int64_t);
    file.head[CHECKSUM] = (int64_t)XXH3_64bits((char *)&file + skipped, size - skipped);
    write_file(path, &file, size);
}

static int64_t count_cells(const forgery *self) {
    return self->head[GRID] * self->head[GRID + 1] * self->head[GRID + 2];
}

static void results_are_the_same(void **state) {
    (void)state;
    tc_error error;
    for (int variant = 0; variant <= TC_TISSUE_MESH + 1; variant++) {
        scene self = new_scene();
        if (variant <= TC_TISSUE_MESH) {
            self.tissue.shape = (tc_tissue_shape)variant;
        } else {
            self.tissue.surface = self.probe.shape.surface = liver_without(9);
            self.tissue.rotation = tc_rotation_of((tc_turn){{1, 2, 3}, 10});
            self.probe.shape.margin = 0.002;
            self.probe.shape.keep_origin = true;
            self.probe.shape.at = (tc_vec){-0.013, -0.06, 0.002};
        }
        scene plain = self;
        plain.tissue.blueprint = plain.probe.shape.blueprint = NULL;
        assert_ok(play(&plain, &error));
        assert_true((strstr(plain.warnings, "open edges") != NULL) == (variant > TC_TISSUE_MESH));
        for (int turn = 0; turn < 2; turn++) {
            assert_ok(play(&self, &error));
            assert_int_equal(self.hash, plain.hash);
            assert_string_equal(self.warnings, plain.warnings);
        }
    }
}

// It also shows that both kinds are really used.
static void replay_exposes_plausible_values(void **state) {
    (void)state;
    tc_error error;
    for (int is_field = 0; is_field < 2; is_field++) {
        scene self = baked_scene();
        forgery file = open_forgery(is_field ? field_path : body_path);
        for (int64_t i = 0; i < count_cells(&file); i++) file.values[i] -= file.values[i] > 5000 || is_field ? 5000 : 0;
        write_forgery(is_field ? field_path : body_path, &file);
        self.recording = "forged.trocar";
        assert_ok(play(&self, &error));
        const tc_replay_def def = tc_default_replay_def();
        tc_replay_result result;
        assert_ok(tc_replay(self.recording, &def, &result, &error));
        assert_false(result.identical);
    }
}

static void damage_is_refused(void **state) {
    (void)state;
    tc_error error;
    scene self = baked_scene();
    tc_file file;
    assert_ok(tc_read_file(body_path, sizeof(forgery), &file, &error));
    for (size_t i = 0; i < file.size; i++) {
        write_file(body_path, file.bytes, i);
        assert_refused(play(&self, &error), TC_BAD_INPUT, "body.blueprint: it is cut off");
        const char original = file.bytes[i];
        file.bytes[i] = (char)(original ^ 1 << i % 7);
        write_file(body_path, file.bytes, file.size);
        assert_refused(play(&self, &error), TC_BAD_INPUT, i / 8 == FORMAT ? "from a newer Trocar" : "damaged");
        file.bytes[i] = original;
    }
    write_file(body_path, file.bytes, file.size + 1);
    assert_refused(play(&self, &error), TC_BAD_INPUT, "checksum");
    free(file.block);
}

static void refuse_forgery(scene *self, const char *path, const forgery *file, const char *words) {
    tc_error error;
    write_forgery(path, file);
    assert_refused(play(self, &error), TC_BAD_INPUT, words);
}

static void forged_words_are_refused(void **state) {
    (void)state;
    static const int64_t extremes[] = {INT64_MIN, -1, INT32_MAX, (int64_t)1 << 32, INT64_MAX};
    for (int is_field = 0; is_field < 2; is_field++) {
        scene self = baked_scene();
        const char *path = is_field ? field_path : body_path;
        const forgery sound = open_forgery(path);
        for (int word = PHYSICS; word < HEAD_WORDS; word++)
            for (size_t i = 0; i < TC_COUNT_OF(extremes); i++) {
                forgery file = sound;
                file.head[word] = extremes[i];
                refuse_forgery(&self, path, &file, path);
            }
        forgery file = sound;
        file.head[FORMAT]++;
        refuse_forgery(&self, path, &file, "format 2, from a newer Trocar");
        file = sound;
        file.head[PHYSICS]++;
        refuse_forgery(&self, path, &file, "it was baked with physics revision");
        file = sound;
        file.head[GRID]++;
        refuse_forgery(&self, path, &file, "its values do not match its counts");
        file.head[GRID + 1] = count_cells(&sound) / sound.head[GRID + 2];
        file.head[GRID] = 1;
        file.head[POINTS] = 0;
        file.size = (size_t)count_cells(&file) * sizeof *file.values;
        refuse_forgery(&self, path, &file, "the grid is 1 x");
        file = sound;
        file.values[3] = INT32_MIN;
        refuse_forgery(&self, path, &file, "cell 3 is out of range");
        memset(file.values, 0, sizeof file.values);
        refuse_forgery(&self, path, &file, "its grid is empty");
    }
}

static void forged_points_are_refused(void **state) {
    (void)state;
    scene self = baked_scene();
    const forgery sound = open_forgery(body_path);
    const int32_t cells = (int32_t)count_cells(&sound), last = (int32_t)(sound.size / sizeof *sound.values) - 4;
    // A voxel outside the grid, an empty voxel, a place outside the voxel, and a point out of order.
    const int32_t changes[][2] = {
        {cells, -1}, {cells, cells}, {sound.values[cells], 0}, {cells + 1, 1025}, {last, sound.values[cells]}};
    for (size_t i = 0; i < TC_COUNT_OF(changes); i++) {
        forgery file = sound;
        file.values[changes[i][0]] = changes[i][1];
        refuse_forgery(&self, body_path, &file, "a surface point is out of place");
    }
}

static void random_values_do_no_harm(void **state) {
    (void)state;
    tc_error error;
    scene self = baked_scene();
    const forgery sound[2] = {open_forgery(body_path), open_forgery(field_path)};
    for (uint64_t turn = 0, seed = 1; turn < 20; turn++) {
        forgery body = sound[0], field = sound[1];
        if (turn % 2) {
            body.head[POINTS] = 0;
            body.size = (size_t)count_cells(&body) * sizeof *body.values;
        }
        for (int64_t i = 0; i < count_cells(&body); i++)
            body.values[i] = turn % 2 && next_random(&seed) % 20 < turn ? 0 : 1 << next_random(&seed) % 17;
        for (int64_t i = 0; i < count_cells(&field); i += 1 + (int64_t)turn)
            field.values[i] = (int32_t)random_between(&seed, -20, 20) * 65536;
        write_forgery(body_path, &body);
        write_forgery(field_path, &field);
        assert_ok(play(&self, &error));
    }
}

static void a_failure_leaves_no_file_and_no_body(void **state) {
    (void)state;
    tc_error error;
    scene self = new_scene();
    tc_world *world = new_world(NULL, 1);
    tc_tissue tissue;
    self.tissue.at.x = 1.99;
    assert_refused(tc_tissue_create(world, &self.tissue, &tissue, &error), TC_BAD_INPUT, "outside the world");
    self.tissue.at.x = 0;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max});
    const tc_status status = tc_tissue_create(world, &self.tissue, &tissue, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_refused(status, TC_IO_FAILED, "body.blueprint: cannot write it: File too large");
    assert_int_not_equal(access(body_path, F_OK), 0);
    assert_ok(tc_tissue_create(world, &self.tissue, &tissue, &error));
    assert_int_equal(tissue.id, 1);
    self.probe.shape = (tc_shape){.kind = TC_SPHERE, .radius = 0.01, .rotation.w = 1, .blueprint = field_path};
    assert_refused(tc_probe_create(world, &self.probe, &(tc_tool){0}, &error), TC_BAD_INPUT, "only for a mesh");
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_are_the_same),
                                       cmocka_unit_test(replay_exposes_plausible_values),
                                       cmocka_unit_test(damage_is_refused),
                                       cmocka_unit_test(forged_words_are_refused),
                                       cmocka_unit_test(forged_points_are_refused),
                                       cmocka_unit_test(random_values_do_no_harm),
                                       cmocka_unit_test(a_failure_leaves_no_file_and_no_body)};
    if (tc_generate_liver((double[]){0.1, 0.05, 0.08}, 6, &liver, NULL) != TC_OK) return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tc_triangles_free(&liver);
    return failures;
}
