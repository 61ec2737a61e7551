// How each segment has turned, by parallel transport from the root along its chain.
#include "api/rotations.h"
#include "api/fabrics/fabrics.h"

static tc_rotation normalised(tc_rotation rotation) {
    const double length = hypot(rotation.w, tc_vec_length(tc_vector_part(rotation)));
    return (tc_rotation){rotation.w / length, rotation.x / length, rotation.y / length, rotation.z / length};
}

tc_rotation tc_rotation_between(tc_vec from, tc_vec to) {
    const double lengths = tc_vec_length(from) * tc_vec_length(to), along = lengths + tc_vec_dot(from, to);
    if (!isnormal(lengths)) return (tc_rotation){0};
    tc_vec axis = tc_vec_cross(from, to);
    if (along > 1e-14 * lengths) return normalised((tc_rotation){along, axis.x, axis.y, axis.z});
    // They are opposed, so any axis across them will do.
    axis = fabs(from.x) > fabs(from.z) ? (tc_vec){-from.y, from.x, 0} : (tc_vec){0, -from.z, from.y};
    return normalised((tc_rotation){0, axis.x, axis.y, axis.z});
}

static tc_vec axis_of(const tc_frame *frame, int axis) {
    tc_xyz unit = {{0}};
    unit.e[axis] = TC_ONE(TC_LENGTH_BITS);
    return tc_real_vec(tc_rotate(&frame->rotation, unit), TC_LENGTH_BITS);
}

// It lines up the x axes, and then twists about them to line up the y axes.
static tc_rotation turn_between(const tc_frame *from, const tc_frame *to) {
    const tc_vec x = axis_of(to, 0), y = axis_of(to, 1);
    const tc_rotation swing = tc_rotation_between(axis_of(from, 0), x);
    const tc_vec swung = tc_turned(swing, axis_of(from, 1));
    const double twist = atan2(tc_vec_dot(tc_vec_cross(swung, y), x), tc_vec_dot(swung, y));
    return tc_compose(tc_rotation_of((tc_turn){x, twist * (180 / M_PI)}), swing);
}

tc_rotation tc_root_turn(const tc_world *world, const tc_fabric *fabric) {
    return tc_compose(turn_between(&fabric->root.first_frame, &fabric->root.frame),
                      world->fabrics.items[fabric->index].earlier_turn);
}

static tc_rotation turn_segment(const tc_fabric *fabric, const tc_mesh *first_pose, const tc_segment *segment,
                                tc_rotation before) {
    tc_xyz ends[2];
    for (int end = 0; end < 2; end++)
        ends[end] = tc_mesh_vertex(first_pose, (int32_t)fabric->particles.items[segment->ends[end]].original);
    const tc_vec carried = tc_turned(before, tc_real_vec(tc_xyz_sub(ends[1], ends[0]), TC_MESH_BITS));
    const tc_vec now = tc_vec_sub(tc_position_of(fabric, segment->ends[1]), tc_position_of(fabric, segment->ends[0]));
    // The stub that a cut leaves may have no direction.
    if (tc_vec_length(carried) == 0 || tc_vec_length(now) == 0) return before;
    return normalised(tc_compose(tc_rotation_between(carried, now), before));
}

tc_status tc_fabric_get_rotations(const tc_world *world, tc_fabric_id fabric, tc_rotation *rotations, int capacity,
                                  int *count, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    *count = found->segments.count;
    // For each particle, that of the segment which leads to it.
    tc_rotation *arriving = malloc((size_t)found->particles.count * sizeof *arriving);
    if (!arriving) return TC_NO_MEMORY(error);
    const tc_rotation root = tc_root_turn(world, found);
    for (int32_t i = 0; i < found->particles.count; i++) arriving[i] = root;
    for (int i = 0; i < *count && i < capacity; i++) {
        const tc_segment *segment = &found->segments.items[i];
        rotations[i] = arriving[segment->ends[1]] =
            turn_segment(found, &world->fabrics.items[found->index].first_pose, segment, arriving[segment->ends[0]]);
    }
    free(arriving);
    return TC_OK;
}
