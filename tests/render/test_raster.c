// The rasteriser, alone.
#include "render/raster/scan.h"
#include "tests/support/support.h"

enum { SIDE = 48, SPOKES = 40 };

static const float middle[1][2] = {{0.5F, 0.5F}};

// Corners on the half-pixel grid put samples exactly on edges, and repeat so that some triangles have no area.
static void a_fan_covers_each_sample_once(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int round = 0; round < 50; round++) {
        const float grid = round % 2 ? 2 : 1000;
        const tc_float3 hub = {roundf(grid * (float)random_between(&random, 20, 28)) / grid, 24.5F, 1};
        tc_float3 rim[SPOKES];
        for (int i = 0; i < SPOKES; i++) {
            const float angle = 2 * TC_PI * (float)(i % 7 == 1 ? i - 1 : i) / SPOKES;
            rim[i] = (tc_float3){roundf(grid * (24 + 90 * cosf(angle))) / grid,
                                 roundf(grid * (24 + 90 * sinf(angle))) / grid, 1};
        }
        int covers[SIDE * SIDE] = {0};
        for (int i = 0; i < SPOKES; i++) {
            float nearness[SIDE * SIDE] = {0};
            tc_scan_triangle(&(tc_canvas){SIDE, 0, SIDE, 1, middle, nearness, NULL}, hub, rim[i], rim[(i + 1) % SPOKES],
                             0);
            for (int at = 0; at < SIDE * SIDE; at++) covers[at] += nearness[at] > 0;
        }
        for (int at = 0; at < SIDE * SIDE; at++) assert_int_equal(covers[at], 1);
    }
}

static void the_nearer_of_two_crossing_triangles_wins(void **state) {
    (void)state;
    float nearness[SIDE * SIDE] = {0};
    int32_t ids[SIDE * SIDE] = {0};
    const tc_canvas canvas = {SIDE, 0, SIDE, 1, middle, nearness, ids};
    tc_scan_triangle(&canvas, (tc_float3){0, 0, 1}, (tc_float3){200, 0, 201}, (tc_float3){0, 200, 1}, 1);
    tc_scan_triangle(&canvas, (tc_float3){0, 0, 31}, (tc_float3){0, 200, 31}, (tc_float3){200, 0, 31}, 2);
    for (int at = 0; at < SIDE * SIDE; at++) {
        assert_int_equal(ids[at], at % SIDE < 30 ? 2 : 1);
        assert_near(nearness[at], fmax(at % SIDE + 1.5, 31), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fan_covers_each_sample_once),
                                       cmocka_unit_test(the_nearer_of_two_crossing_triangles_wins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
