#include "api/exports/bones.h"

#include "api/fabrics/fabrics.h"
#include "api/quantise.h"
#include "api/rotations.h"

// Importers walk a skeleton by recursion, and errors add up along it, so a long chain starts afresh now and then.
enum { DEEPEST = 128, MOST_BONES = UINT16_MAX };

typedef struct tc_bone {
    int32_t parent, child, depth; // The first two may be -1.
    tc_rotation in_world;
    tc_pose_track track; // In its parent's frame.
} tc_bone;

static tc_status join_bones(tc_skeleton *self, const tc_fabric *fabric, tc_error *error) {
    if (fabric->particles.count > MOST_BONES)
        return TC_REFUSE(error, "'%s' has %d particles, and a glTF skeleton may have %d bones", fabric->name,
                         fabric->particles.count, MOST_BONES);
    self->bones = calloc((size_t)fabric->particles.count, sizeof *self->bones);
    if (!self->bones) return TC_NO_MEMORY(error);
    self->count = fabric->particles.count;
    self->root_tool = -1;
    for (int32_t i = 0; i < self->count; i++)
        self->bones[i] = (tc_bone){.parent = -1, .child = -1, .in_world = {.w = 1}};
    TC_EACH(const tc_segment, segment, fabric->segments) {
        tc_bone *from = &self->bones[segment->ends[0]], *to = &self->bones[segment->ends[1]];
        if (from->depth + 1 == DEEPEST) continue;
        from->child = (int32_t)segment->ends[1];
        to->parent = (int32_t)segment->ends[0];
        to->depth = from->depth + 1;
    }
    return TC_OK;
}

static void turn_with_root(tc_skeleton *self, const tc_sim *sim, const tc_fabric *fabric) {
    const int64_t tool = fabric->root.tool;
    const tc_rotation now = tool < 0 ? (tc_rotation){.w = 1} : tc_real_rotation(sim->tools[tool].placement.rotation);
    const tc_rotation turn = tc_compose(now, tc_inverse(self->root_rotation));
    for (int32_t i = 0; i < self->count && tool >= 0 && tool == self->root_tool; i++)
        self->bones[i].in_world = tc_compose(turn, self->bones[i].in_world);
    self->root_tool = tool;
    self->root_rotation = now;
}

// Each bone takes its twist from the one before, and the first of a chain from where it last was.
static void aim_bones(tc_skeleton *self, const tc_fabric *fabric) {
    TC_EACH(const tc_segment, segment, fabric->segments) {
        tc_rotation *rotation = &self->bones[segment->ends[0]].in_world;
        const tc_vec way =
            tc_vec_sub(tc_position_of(fabric, segment->ends[1]), tc_position_of(fabric, segment->ends[0]));
        if (tc_vec_length(way) > 0)
            *rotation = tc_compose(tc_rotation_between(tc_turned(*rotation, (tc_vec){0, 1, 0}), way), *rotation);
        self->bones[segment->ends[1]].in_world = *rotation;
    }
}

static tc_status bind(tc_skeleton *self, tc_gltf *gltf, const tc_fabric *fabric, tc_error *error) {
    float(*matrices)[4][4] = calloc((size_t)self->count, sizeof *matrices);
    if (!matrices) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < self->count; i++) {
        const tc_vec columns[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, tc_vec_scale(tc_position_of(fabric, i), -1)};
        for (int j = 0; j < 4; j++) {
            const tc_vec column = tc_turned(tc_inverse(self->bones[i].in_world), columns[j]);
            matrices[i][j][0] = (float)column.x, matrices[i][j][1] = (float)column.y,
            matrices[i][j][2] = (float)column.z;
        }
        matrices[i][3][3] = 1;
    }
    self->inverse_binds = tc_gltf_add_accessor(gltf, TC_GLTF_MATRICES, matrices, self->count);
    free(matrices);
    return TC_OK;
}

tc_status tc_pose_skeleton(tc_skeleton *skeleton, tc_gltf *gltf, const tc_sim *sim, const tc_fabric *fabric,
                           tc_error *error) {
    const bool is_new = !skeleton->bones;
    if (is_new) TC_TRY(join_bones(skeleton, fabric, error));
    turn_with_root(skeleton, sim, fabric);
    aim_bones(skeleton, fabric);
    for (int32_t i = 0; i < skeleton->count; i++) {
        tc_bone *bone = &skeleton->bones[i];
        tc_vec place = tc_position_of(fabric, i);
        tc_rotation rotation = bone->in_world;
        if (bone->parent >= 0) {
            place = (tc_vec){0, tc_vec_length(tc_vec_sub(place, tc_position_of(fabric, bone->parent))), 0};
            rotation = tc_compose(tc_inverse(skeleton->bones[bone->parent].in_world), rotation);
        }
        TC_TRY(tc_add_pose(&bone->track, place, rotation, error));
    }
    return is_new ? bind(skeleton, gltf, fabric, error) : TC_OK;
}

tc_status tc_write_skeleton(const tc_skeleton *skeleton, tc_gltf *gltf, const char *name, const float *times,
                            tc_indices *roots, int32_t *skin, tc_error *error) {
    const int32_t first = tc_gltf_next_node(gltf);
    for (int32_t i = 0, time_accessor = -1; i < skeleton->count; i++) {
        const tc_bone *bone = &skeleton->bones[i];
        char label[TC_NAME_SIZE + 16];
        snprintf(label, sizeof label, "%s.%d", name, i + 1);
        const int32_t child = first + bone->child;
        tc_gltf_add_node(
            gltf, &(tc_gltf_node){
                      .name = label, .pose = bone->track.items, .children = &child, .child_count = bone->child >= 0});
        TC_TRY(tc_animate_poses(gltf, first + i, &bone->track, times, &time_accessor, error));
        if (bone->parent < 0) TC_APPEND(*roots, error, first + i);
    }
    *skin = tc_gltf_add_skin(gltf, first, skeleton->count, skeleton->inverse_binds);
    return TC_OK;
}

void tc_skeleton_free(tc_skeleton *skeleton) {
    for (int32_t i = 0; i < skeleton->count; i++) free(skeleton->bones[i].track.items);
    free(skeleton->bones);
}
