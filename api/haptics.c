// Hands force models to other threads through triple buffers. Of the three slots, the writer owns one and the reader
// one, and each swaps its own for the spare in one atomic exchange. So neither waits, and they never share a slot.
#include <stdatomic.h>
#include <stdlib.h>

#include "api/force_models.h"
#include "api/world.h"

_Static_assert(ATOMIC_INT_LOCK_FREE == 2, "a haptic thread must not wait on a lock");

enum { FRESH = 4 }; // Added to the spare's index while the reader has not seen it.

struct tc_haptics {
    tc_force_model slots[3];
    atomic_int spare;
    int written, read;
    int32_t tool;
    tc_haptics *next;
};

tc_force_model tc_haptics_read(tc_haptics *haptics) {
    if (atomic_load_explicit(&haptics->spare, memory_order_relaxed) & FRESH)
        haptics->read = atomic_exchange_explicit(&haptics->spare, haptics->read, memory_order_acq_rel) & ~FRESH;
    return haptics->slots[haptics->read];
}

static void publish(const tc_world *world) {
    for (tc_haptics *haptics = world->haptics; haptics; haptics = haptics->next) {
        haptics->slots[haptics->written] = world->estimators[haptics->tool]->model;
        haptics->written =
            atomic_exchange_explicit(&haptics->spare, haptics->written | FRESH, memory_order_acq_rel) & ~FRESH;
    }
}

void tc_world_publish_models(tc_world *world) {
    for (int32_t tool = 0; tool < world->sim->tool_count; tool++)
        if (world->estimators[tool]) tc_estimator_follow(world->estimators[tool], world->sim, tool);
    publish(world);
}

void tc_world_restart_models(tc_world *world) {
    for (int32_t tool = 0; tool < TC_MAX_TOOLS; tool++) {
        tc_estimator *estimator = world->estimators[tool];
        if (estimator && tool < world->sim->tool_count)
            tc_estimator_start(estimator, world->sim, tool);
        else if (estimator)
            *estimator = (tc_estimator){.model = {.step = world->sim->steps, .rotation.w = 1}, .middle.rotation.w = 1};
    }
    publish(world);
}

tc_status tc_tool_get_force_model(tc_world *world, tc_tool tool, tc_force_model *model, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    tc_estimator **estimator = &world->estimators[tool.id - 1];
    if (!*estimator) {
        *estimator = malloc(sizeof **estimator);
        if (!*estimator) return TC_NO_MEMORY(error);
        tc_estimator_start(*estimator, world->sim, tool.id - 1);
    }
    *model = (*estimator)->model;
    return TC_OK;
}

tc_status tc_haptics_open(tc_world *world, tc_tool tool, tc_haptics **result, tc_error *error) {
    tc_force_model model;
    TC_TRY(tc_tool_get_force_model(world, tool, &model, error));
    tc_haptics *haptics = malloc(sizeof *haptics);
    if (!haptics) return TC_NO_MEMORY(error);
    *haptics = (tc_haptics){.slots = {model}, .written = 1, .tool = tool.id - 1, .next = world->haptics};
    atomic_init(&haptics->spare, 2);
    *result = world->haptics = haptics;
    return TC_OK;
}

void tc_haptics_close(tc_world *world, tc_haptics *haptics) {
    tc_haptics **link = &world->haptics;
    while (*link && *link != haptics) link = &(*link)->next;
    if (!*link) return;
    *link = haptics->next;
    free(haptics);
}

void tc_world_free_models(tc_world *world) {
    while (world->haptics) tc_haptics_close(world, world->haptics);
    for (int32_t tool = 0; tool < TC_MAX_TOOLS; tool++) free(world->estimators[tool]);
}
