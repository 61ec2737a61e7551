// Which of a new fabric's particles its root and its pins hold.
#include "api/fabrics/patterns.h"

// Gives it a hold for each point, if it has none.
static tc_status start_holds(tc_pattern *pattern, tc_error *error) {
    while (pattern->holds.count < pattern->points.count)
        TC_APPEND(pattern->holds, error, (tc_planned_hold){.holder = TC_HELD_BY_NOTHING, .tool = -1});
    return TC_OK;
}

static void pin(tc_pattern *pattern, int32_t particle) {
    pattern->holds.items[particle] = (tc_planned_hold){.holder = TC_HELD_BY_ROOT, .tool = -1};
}

static void pin_ends(tc_pattern *pattern, tc_pin_choice choice) {
    for (int32_t i = 0; i < pattern->chains.count; i++) {
        const tc_range chain = pattern->chains.items[i];
        if (choice == TC_PIN_CORNERS && i != 0 && i != pattern->chains.count - 1) continue;
        for (int32_t j = 0; choice != TC_PIN_TIP && j < tc_max(pattern->rigid, 1); j++) pin(pattern, chain.first + j);
        if (choice != TC_PIN_ROOT) pin(pattern, chain.end - 1);
    }
}

static uint64_t side_key(const tc_corners *triangle, int side) {
    return tc_side_key(triangle->e[side], triangle->e[(side + 1) % 3]);
}

// A side is on the border if only one triangle has it.
static tc_status pin_border(tc_pattern *pattern, tc_error *error) {
    tc_map shared = {0};
    tc_status status = TC_OK;
    TC_EACH(const tc_corners, triangle, pattern->triangles)
        for (int side = 0; side < 3 && status == TC_OK; side++) {
            const uint64_t key = side_key(triangle, side);
            status = tc_map_set(&shared, key, tc_map_find(&shared, key) >= 0, error);
        }
    bool has_border = false;
    TC_EACH(const tc_corners, triangle, pattern->triangles)
        for (int side = 0; side < 3; side++) {
            if (tc_map_find(&shared, side_key(triangle, side)) != 0) continue;
            pin(pattern, triangle->e[side]);
            pin(pattern, triangle->e[(side + 1) % 3]);
            has_border = true;
        }
    tc_map_free(&shared);
    return status != TC_OK || has_border ? status : TC_REFUSE(error, "only an open sheet has edges");
}

static tc_status pin_region(tc_pattern *pattern, tc_vec min, tc_vec max, tc_error *error) {
    // So that a row which lies on the region's face is in it, however that was rounded.
    static const double slack = 1e-9;
    bool has_any = false;
    for (int32_t i = 0; i < pattern->points.count; i++) {
        const tc_vec at = pattern->points.items[i];
        if (!(at.x >= min.x - slack && at.y >= min.y - slack && at.z >= min.z - slack && at.x <= max.x + slack &&
              at.y <= max.y + slack && at.z <= max.z + slack))
            continue;
        pin(pattern, i);
        has_any = true;
    }
    return has_any ? TC_OK : TC_REFUSE(error, "no particle is in that region");
}

static tc_status apply_pins(tc_pattern *pattern, const tc_pins *pins, tc_error *error) {
    const int32_t count = pattern->points.count;
    switch (pins->choice) {
    case TC_PIN_NOTHING:
        return TC_OK;
    case TC_PIN_ROOT:
    case TC_PIN_TIP:
    case TC_PIN_ENDS:
    case TC_PIN_CORNERS:
        pin_ends(pattern, pins->choice);
        if (pattern->chains.count > 0) return TC_OK;
        return TC_REFUSE(error, "a mesh has no chains, and so no ends: give \"edges\", a region or a list of ids");
    case TC_PIN_ALL:
        for (int32_t i = 0; i < count; i++) pin(pattern, i);
        return TC_OK;
    case TC_PIN_EDGES:
        return pin_border(pattern, error);
    case TC_PIN_REGION:
        return pin_region(pattern, pins->min, pins->max, error);
    case TC_PIN_LIST:
        for (int i = 0; i < pins->count; i++) {
            int32_t index;
            TC_TRY(tc_find_index("particle", pins->particles ? pins->particles[i] : 0, count, count, &index, error));
            pin(pattern, index);
        }
        return TC_OK;
    }
    return TC_REFUSE(error, "there is no such choice");
}

// A strand's root is tied to the point itself, and each of a sheet's to the tissue where it is.
static tc_status tie_roots(tc_world *world, tc_pattern *pattern, tc_error *error) {
    if (pattern->kind == TC_FABRIC_NEEDLE) return TC_REFUSE(error, "a needle can be rooted only on a tool");
    TC_EACH(const tc_range, chain, pattern->chains) {
        tc_fixed_target own = pattern->root;
        if (pattern->chains.count > 1) {
            const tc_tissue tissue = {(int32_t)own.point.body + 1};
            tc_target target = {0};
            TC_TRY(tc_point_create(world, tissue, pattern->points.items[chain->first], &target.point, error));
            const tc_status status = tc_quantise_target(world, target, &own, error);
            world->points.count--;
            TC_TRY(status);
        }
        pattern->holds.items[chain->first] = (tc_planned_hold){TC_HELD_BY_NOTHING, -1, true, own.point};
    }
    return TC_OK;
}

static tc_status apply_root(tc_world *world, tc_pattern *pattern, tc_target root, tc_error *error) {
    if (root.tool.id == 0 && root.point.id == 0) return TC_OK;
    TC_TRY(tc_quantise_target(world, root, &pattern->root, error));
    if (pattern->root.is_in_tissue) return tie_roots(world, pattern, error);
    pin_ends(pattern, TC_PIN_ROOT);
    return TC_OK;
}

tc_status tc_pattern_hold(tc_world *world, tc_pattern *pattern, const tc_fabric_def *def, tc_error *error) {
    TC_TRY(start_holds(pattern, error));
    const tc_status rooted = apply_root(world, pattern, def->root, error);
    const tc_status status = rooted == TC_OK ? apply_pins(pattern, &def->pins, error) : rooted;
    if (status == TC_BAD_INPUT) tc_locate(error, rooted == TC_OK ? "pin" : "root");
    return status;
}
