// Needles: an arc of steel and its thread as one chain, and where the arc and its track are now.
#include <string.h>

#include "api/fabrics/patterns.h"
#include "api/rotations.h"

enum { LEAST_STEEL = 5, STEEL_DENSITY = 7900 };

static const double steel_spacing = 0.0015;

tc_needle_def tc_default_needle_def(void) {
    return (tc_needle_def){.fabric = {.style = {.preset = "suture"}},
                           .radius = 0.008,
                           .arc = 180,
                           .wire = 0.0003,
                           .rotation = {.w = 1},
                           .thread_length = 0.1,
                           .thread_spacing = 0.0015};
}

// In its own frame. A straight thread is drafted there too.
static tc_status draft_steel(tc_pattern *pattern, const tc_needle_def *def, tc_error *error) {
    const tc_trait_info *radius = &tc_trait_kinds[TC_TRAIT_radius];
    int64_t wire;
    TC_TRY(tc_check_number("radius, of the arc,", def->radius, 5e-4, 0.1, error));
    TC_TRY(tc_check_number("arc, in degrees,", def->arc, 10, 300, error));
    TC_TRY(tc_quantise("wire", def->wire, 5e-6, def->radius / 2, radius->bits, &wire, error));
    const double arc = def->arc * (M_PI / 180);
    pattern->rigid =
        (int32_t)tc_clamp(llround(arc * def->radius / steel_spacing) + 1, LEAST_STEEL, TC_MAX_RIGID_PARTICLES);
    for (int32_t i = 0; i < pattern->rigid; i++) {
        const double back = arc * i / (pattern->rigid - 1);
        TC_APPEND(pattern->points, error, (tc_vec){-def->radius * cos(back), def->radius * sin(back), 0});
        TC_APPEND(pattern->own_traits, error, (tc_own_trait){i, TC_TRAIT_radius, wire});
        TC_APPEND(pattern->own_traits, error, (tc_own_trait){i, TC_TRAIT_density, TC_Q16(STEEL_DENSITY)});
    }
    if (def->thread_line.count != 0 || def->thread_length == 0) return TC_OK;
    TC_TRY(tc_check_number("the thread's length", def->thread_length, 1e-4, 1.9, error));
    const tc_vec swage = pattern->points.items[pattern->rigid - 1], away = {sin(arc), cos(arc), 0};
    const tc_vec ends[] = {swage, tc_vec_add(swage, tc_vec_scale(away, def->thread_length))};
    return tc_pattern_add_points(pattern, (tc_polyline){ends, 2}, (tc_sampling){0, def->thread_spacing}, true, error);
}

// The line may begin at the swage, or after it.
static tc_status draft_thread(tc_pattern *pattern, tc_polyline line, double spacing, tc_error *error) {
    if (line.count < 1 || !line.points) return TC_REFUSE(error, "the thread's points are missing");
    for (int i = 0; i < line.count; i++) TC_TRY(tc_quantise_vertex(line.points[i], i, (int32_t[3]){0}, error));
    const tc_vec swage = pattern->points.items[pattern->rigid - 1];
    const int added = tc_vec_length(tc_vec_sub(line.points[0], swage)) > 1e-6;
    tc_vec *points = malloc(((size_t)line.count + 1) * sizeof *points);
    if (!points) return TC_NO_MEMORY(error);
    memcpy(points + added, line.points, (size_t)line.count * sizeof *points);
    points[0] = swage;
    const tc_status status = tc_pattern_add_points(pattern, (tc_polyline){points, line.count + added},
                                                   (tc_sampling){0, spacing}, true, error);
    free(points);
    return status;
}

static tc_status draft(tc_pattern *pattern, const tc_needle_def *def, tc_error *error) {
    TC_TRY(tc_check_number("the thread's spacing", def->thread_spacing, 1e-5, 1, error));
    TC_TRY(draft_steel(pattern, def, error));
    TC_TRY(tc_pattern_place(pattern, def->at, def->rotation, error));
    if (def->thread_line.count != 0) TC_TRY(draft_thread(pattern, def->thread_line, def->thread_spacing, error));
    TC_APPEND(pattern->chains, error, (tc_range){0, pattern->points.count});
    return TC_OK;
}

tc_status tc_needle_create(tc_world *world, const tc_needle_def *def, tc_fabric_id *needle, tc_error *error) {
    tc_pattern pattern = tc_empty_pattern(TC_FABRIC_NEEDLE);
    return tc_make_fabric(world, &pattern, draft(&pattern, def, error), &def->fabric, needle, error);
}

static tc_status find_needle(const tc_world *world, tc_fabric_id needle, const tc_fabric **found, tc_error *error) {
    TC_TRY(tc_world_find_fabric(world, needle, found, error));
    return (*found)->kind == TC_FABRIC_NEEDLE ? TC_OK : TC_REFUSE(error, "'%s' is not a needle", (*found)->name);
}

// The circle through the tip, the swage and a particle between them.
static void find_arc(tc_vec middle, tc_needle_info *info) {
    const tc_vec ahead = tc_vec_sub(info->tip, middle), behind = tc_vec_sub(info->swage, middle);
    const tc_vec normal = tc_vec_cross(ahead, behind);
    const tc_vec lever =
        tc_vec_sub(tc_vec_scale(behind, tc_vec_dot(ahead, ahead)), tc_vec_scale(ahead, tc_vec_dot(behind, behind)));
    info->centre = tc_vec_add(middle, tc_vec_scale(tc_vec_cross(lever, normal), 0.5 / tc_vec_dot(normal, normal)));
    info->axis = tc_vec_scale(normal, 1 / tc_vec_length(normal));
    const tc_vec from = tc_vec_sub(info->swage, info->centre), to = tc_vec_sub(info->tip, info->centre);
    const double degrees = atan2(tc_vec_dot(tc_vec_cross(from, to), info->axis), tc_vec_dot(from, to)) * (180 / M_PI);
    const tc_turn third = {info->axis, (degrees < 0 ? degrees + 360 : degrees) / 3};
    info->grip_point = tc_vec_add(info->centre, tc_turned(tc_rotation_of(third), from));
}

tc_status tc_needle_get_info(const tc_world *world, tc_fabric_id needle, tc_needle_info *info, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(find_needle(world, needle, &found, error));
    const tc_needle_state *state = &found->needle;
    *info = (tc_needle_info){.tip = tc_position_of(found, 0),
                             .swage = tc_position_of(found, state->rigid - 1),
                             .steel = (int32_t)state->rigid,
                             .bites = (int32_t)state->bites,
                             .is_inside = state->is_inside,
                             .tip_force = tc_real(state->tip_force, TC_NEWTON_BITS)};
    TC_EACH(const tc_eyelet, eyelet, found->eyelets) info->eyelets += eyelet->particle < 0;
    find_arc(tc_position_of(found, state->rigid / 2), info);
    return TC_OK;
}

tc_status tc_needle_get_track(const tc_world *world, tc_fabric_id needle, tc_track_eyelet *eyelets, int capacity,
                              int *count, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(find_needle(world, needle, &found, error));
    *count = 0;
    TC_EACH(const tc_eyelet, eyelet, found->eyelets) {
        if (eyelet->particle >= 0 || ++*count > capacity) continue;
        tc_material_point point = {.body = (int32_t)eyelet->point.body, .copy = (int32_t)eyelet->point.copy};
        for (int axis = 0; axis < 3; axis++) point.rest[axis] = (double)eyelet->point.place.e[axis] / TC_VOXEL_SIDE;
        eyelets[*count - 1] = (tc_track_eyelet){{point.body + 1},
                                                tc_position_of_point(world, &point),
                                                tc_real_vec(eyelet->force, TC_NEWTON_BITS),
                                                (int32_t)eyelet->bite,
                                                eyelet->is_locked};
    }
    return TC_OK;
}

tc_status tc_needle_lock(tc_world *world, tc_fabric_id needle, bool locked, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(find_needle(world, needle, &found, error));
    const tc_command command = {.kind = TC_COMMAND_lock_thread, .lock_thread = {found->index, locked}};
    return tc_world_submit(world, &command, error);
}
