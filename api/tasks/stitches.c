#include "api/details.h"
#include "api/tasks/evidence.h"
#include "engine/tissue/places.h"

enum { PARTS_THAT_MATTER = 100 };
static const int64_t least_change = TC_ONE(TC_NEWTON_BITS) / 10000;

tc_status tc_record_stitch(tc_world *world, tc_error *error) {
    const tc_sim *sim = world->sim;
    const int32_t stitch = sim->ties.count - 1;
    // After a restore, its number may have been another's.
    if (stitch < world->tensions.count) world->tensions.items[stitch] = 0;
    cJSON *object = cJSON_CreateObject();
    bool is_whole = cJSON_AddNumberToObject(object, "stitch", stitch);
    for (int i = 0; i < 2; i++) {
        const tc_tie_end *end = &sim->ties.items[stitch].ends[i];
        const tc_xyz rest = tc_rest_position(sim->bodies[end->body], end->place);
        is_whole &= tc_add_vec(object, i == 0 ? "from" : "to", tc_real_vec(rest, TC_LENGTH_BITS));
    }
    return tc_record_details(world, "stitched", (int32_t)sim->ties.items[stitch].ends[0].body, object, is_whole, error);
}

tc_status tc_record_tensions(tc_world *world, bool is_end, tc_error *error) {
    const tc_sim *sim = world->sim;
    while (world->tensions.count < sim->ties.count) TC_APPEND(world->tensions, error, 0);
    for (int32_t i = 0; i < sim->ties.count; i++) {
        const tc_tie *tie = &sim->ties.items[i];
        if (tie->tool >= 0) continue;
        const int64_t tension = tie->is_holding ? tc_xyz_length(tie->force) : 0;
        int64_t *last = &world->tensions.items[i];
        const int64_t ignored = is_end || tension == 0 ? 0 : tc_max(*last / PARTS_THAT_MATTER, least_change);
        if (tc_abs(tension - *last) <= ignored) continue;
        *last = tension;
        TC_TRY(tc_write_tension(world->writer, i, tension, error));
    }
    return TC_OK;
}
