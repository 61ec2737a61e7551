// The stiffness has one value along the patch's normal and one across it. Each is the half-space's, times a gain that
// is fitted to the errors of recent steps. Gains stay positive, so no history can make the stiffness indefinite.
// A wrench is a mean over its step, so it is taken to belong to the pose halfway through.
#include "api/force_models.h"

#include "api/quantise.h"
#include "api/rotations.h"

static const double least_gain = 0.05, most_gain = 100;
// The shares of a step's news that the gains and the normal take in.
static const double learning_rate = 0.5, normal_rate = 0.1;
// How far a free collider looks for a surface, beyond twice its last step's travel.
static const double least_reach = 0.005;

static tc_vec apply(const tc_vec rows[3], tc_vec a) {
    return (tc_vec){tc_vec_dot(rows[0], a), tc_vec_dot(rows[1], a), tc_vec_dot(rows[2], a)};
}

static tc_rotation normalised(tc_rotation a) {
    const double length = sqrt(a.w * a.w + a.x * a.x + a.y * a.y + a.z * a.z);
    return (tc_rotation){a.w / length, a.x / length, a.y / length, a.z / length};
}

// How far the tool's point at the model's centre has moved at another pose.
static tc_vec displacement(const tc_force_model *model, tc_pose at) {
    const tc_rotation turn = normalised(tc_compose(at.rotation, tc_inverse(model->rotation)));
    return tc_vec_add(tc_vec_sub(at.position, model->position),
                      tc_swing(turn, tc_vec_sub(model->centre, model->position)));
}

static tc_vec linear_force(const tc_force_model *model, tc_vec moved) {
    return tc_vec_sub(model->force, apply(model->stiffness, moved));
}

// Coulomb's cone.
static tc_vec limit_friction(const tc_force_model *model, tc_vec force) {
    const double push = tc_vec_dot(force, model->normal), limit = model->friction * fmax(push, 0);
    const tc_vec along = tc_vec_scale(model->normal, push), across = tc_vec_sub(force, along);
    const double drag = tc_vec_length(across);
    return drag <= limit ? force : tc_vec_add(along, tc_vec_scale(across, limit / drag));
}

tc_wrench tc_force_model_at(const tc_force_model *model, tc_vec position, tc_rotation rotation) {
    const tc_vec moved = displacement(model, (tc_pose){position, rotation});
    if (!isfinite(tc_vec_dot(moved, moved))) return (tc_wrench){.centre = model->centre};
    tc_wrench wrench = {linear_force(model, moved), model->couple, tc_vec_add(model->centre, moved)};
    if (model->kind == TC_FORCE_CONTACT) {
        const double push = tc_vec_dot(wrench.force, model->normal), first = tc_vec_dot(model->force, model->normal);
        if (push <= 0) return (tc_wrench){.centre = wrench.centre};
        wrench.force = limit_friction(model, wrench.force);
        if (push < first) wrench.torque = tc_vec_scale(wrench.torque, push / first);
    }
    wrench.torque = tc_vec_add(wrench.torque, tc_vec_cross(tc_vec_sub(wrench.centre, position), wrench.force));
    return wrench;
}

// Scales the parts of a vector along and across a normal.
static tc_vec stretch(tc_vec a, tc_vec normal, double along, double across) {
    return tc_vec_add(tc_vec_scale(a, across), tc_vec_scale(normal, (along - across) * tc_vec_dot(a, normal)));
}

// Normalised least mean squares. `size` counts the miss too, so that ringing under a still tool teaches nothing.
static void correct(double *gain, tc_vec change, tc_vec miss, double size) {
    *gain = fmin(fmax(*gain * exp(learning_rate * tc_vec_dot(change, miss) / size), least_gain), most_gain);
}

// From how the last model missed the mean force of the step since.
static void learn(tc_estimator *self, tc_pose middle, tc_vec force, bool slips) {
    const tc_force_model *model = &self->model;
    const tc_vec moved = displacement(model, middle), normal = model->normal;
    const tc_vec change = apply(model->stiffness, tc_vec_sub(displacement(model, self->middle), moved));
    const tc_vec miss = tc_vec_sub(force, linear_force(model, moved));
    // While it slips, friction sets the force across the normal, and stiffness has no say in it.
    const tc_vec felt_miss = slips ? stretch(miss, normal, 1, 0) : miss;
    const double size = tc_vec_dot(change, change) + tc_vec_dot(felt_miss, felt_miss) / 4;
    if (!(size > 0)) return;
    correct(&self->along_gain, stretch(change, normal, 1, 0), felt_miss, size);
    correct(&self->across_gain, stretch(change, normal, 0, 1), felt_miss, size);
}

static tc_force_model make_model(const tc_estimator *self, tc_pose now, const tc_wrench *wrench) {
    static const tc_vec axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const tc_contact_patch *patch = &self->patch;
    tc_force_model model = {.kind = patch->kind,
                            .position = now.position,
                            .rotation = now.rotation,
                            .centre = patch->kind == TC_FORCE_FREE ? now.position : patch->centre,
                            .normal = patch->normal};
    for (int i = 0; i < 3; i++)
        model.stiffness[i] =
            stretch(axes[i], patch->normal, self->along_gain * patch->along, self->across_gain * patch->across);
    if (!self->is_loaded) {
        model.force = apply(model.stiffness, tc_vec_scale(patch->normal, -patch->gap));
        return model;
    }
    model.couple = tc_vec_sub(wrench->torque, tc_vec_cross(tc_vec_sub(model.centre, now.position), wrench->force));
    model.force = tc_vec_add(wrench->force, apply(model.stiffness, displacement(&model, self->middle)));
    if (patch->kind != TC_FORCE_CONTACT) return model;
    // A tool that ploughs meets more than friction, so the cone always takes in the last force.
    const double slant =
        tc_vec_length(tc_vec_cross(wrench->force, patch->normal)) / tc_vec_dot(wrench->force, patch->normal);
    model.friction = patch->slips ? slant : fmax(patch->friction, slant);
    model.force = limit_friction(&model, model.force);
    return model;
}

// The normal jumps as single points join and leave the patch.
static tc_vec smooth_normal(tc_vec last, tc_vec normal, tc_vec force) {
    const tc_vec mixed = tc_vec_add(tc_vec_scale(last, 1 - normal_rate), tc_vec_scale(normal, normal_rate));
    const bool is_same_wall = tc_vec_dot(last, normal) > 0.9 && tc_vec_dot(last, force) > 0;
    return is_same_wall ? tc_vec_scale(mixed, 1 / tc_vec_length(mixed)) : normal;
}

static tc_pose pose_of(const tc_tool_state *tool) {
    return (tc_pose){tc_real_vec(tool->placement.position, TC_LENGTH_BITS), tc_real_rotation(tool->placement.rotation)};
}

static tc_pose halfway(tc_pose from, tc_pose to) {
    const tc_rotation a = from.rotation, b = to.rotation;
    const double side = a.w * b.w + tc_vec_dot(tc_vector_part(a), tc_vector_part(b)) < 0 ? -1 : 1;
    return (tc_pose){tc_vec_scale(tc_vec_add(from.position, to.position), 0.5),
                     normalised((tc_rotation){a.w + side * b.w, a.x + side * b.x, a.y + side * b.y, a.z + side * b.z})};
}

void tc_estimator_follow(tc_estimator *self, const tc_sim *sim, int32_t tool) {
    const tc_tool_state *state = &sim->tools[tool];
    const tc_pose now = pose_of(state), before = {self->model.position, self->model.rotation},
                  middle = halfway(before, now);
    const tc_wrench wrench = {tc_real_vec(state->wrench.force, TC_NEWTON_BITS),
                              tc_real_vec(state->wrench.torque, TC_TORQUE_BITS),
                              tc_vec_add(now.position, tc_real_vec(state->wrench.lever, TC_LENGTH_BITS))};
    const double travel = tc_vec_length(tc_vec_sub(now.position, before.position));
    tc_contact_patch patch = tc_find_patch(sim, tool, &wrench, least_reach + 2 * travel);
    const bool is_loaded = tc_vec_length(wrench.force) > 0;
    if (is_loaded && self->is_loaded && patch.kind == self->patch.kind) {
        learn(self, middle, wrench.force, patch.slips || self->patch.slips);
        patch.normal = smooth_normal(self->patch.normal, patch.normal, wrench.force);
    } else {
        self->along_gain = self->across_gain = 1;
    }
    self->is_loaded = is_loaded;
    self->patch = patch;
    self->middle = middle;
    self->model = make_model(self, now, &wrench);
    self->model.step = sim->steps;
}

void tc_estimator_start(tc_estimator *self, const tc_sim *sim, int32_t tool) {
    const tc_pose now = pose_of(&sim->tools[tool]);
    *self = (tc_estimator){.model = {.position = now.position, .rotation = now.rotation}};
    tc_estimator_follow(self, sim, tool);
}
