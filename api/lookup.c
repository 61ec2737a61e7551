// A world's things by name.
#include <string.h>

#include "api/world.h"
#include "engine/fabrics/fabric.h"

tc_tissue tc_tissue_named(const tc_world *world, const char *name) {
    int32_t id = world->sim->body_count;
    while (id > 0 && strcmp(world->sim->bodies[id - 1]->name, name) != 0) id--;
    return (tc_tissue){id};
}

tc_tool tc_tool_named(const tc_world *world, const char *name) {
    const tc_tool_state *tools = world->sim->tools;
    int32_t id = world->sim->tool_count;
    while (id > 0 && (tools[id - 1].is_removed || strcmp(tools[id - 1].name, name) != 0)) id--;
    return (tc_tool){id};
}

tc_fabric_id tc_fabric_named(const tc_world *world, const char *name) {
    tc_fabric_id found = {0};
    TC_EACH_FABRIC(fabric, world->sim)
        if (strcmp(fabric->name, name) == 0) found.id = fabric->index + 1;
    return found;
}
