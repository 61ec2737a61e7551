// The C API from end to end: presses a ball into a block, records the run to the path given, and replays it.
#include <stdio.h>

#include "trocar.h"

#define TRY(call) \
    if ((call) != TC_OK) return error->status

static tc_status press(tc_world *world, tc_error *error) {
    tc_tissue_def block = tc_default_tissue_def();
    block.size = (tc_vec){0.06, 0.03, 0.06};
    block.at.y = -0.015;
    block.resolution = 12;
    tc_tissue tissue;
    tc_tool base, ball;
    TRY(tc_tissue_create(world, &block, &tissue, error));
    TRY(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.03, 1}, "base", &base, error));

    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = probe.shape.at.y = 0.012;
    TRY(tc_probe_create(world, &probe, &ball, error));
    tc_move_def move = tc_default_move_def();
    move.by.y = -0.005;
    move.time = 0.3;
    TRY(tc_tool_move(world, ball, &move, error));

    bool settled;
    tc_wrench wrench;
    TRY(tc_settle(world, 5e-4, 5, &settled, error));
    TRY(tc_tool_get_wrench(world, ball, &wrench, error));
    TRY(tc_measure(world, "force", wrench.force.y, error));
    printf("The ball feels %.2f N.\n", wrench.force.y);
    return tc_world_finish(world, TC_COMPLETED, error);
}

static tc_status record_and_replay(const char *path, tc_replay_result *result, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.recording = path;
    tc_world *world;
    TRY(tc_world_create(&def, &world, error));
    const tc_status status = press(world, error);
    tc_world_destroy(world);
    TRY(status);
    tc_replay_def replay = tc_default_replay_def();
    replay.backend = "scalar";
    return tc_replay(path, &replay, result, error);
}

int main(int count, char **arguments) {
    tc_replay_result result = {0};
    tc_error error = {0};
    if (record_and_replay(count > 1 ? arguments[1] : "press.trocar", &result, &error) != TC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("The replay %s.\n", result.identical ? "is identical" : "differs");
    return result.identical ? 0 : 1;
}
