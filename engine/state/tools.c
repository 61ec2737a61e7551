// Tools, with the forms of their colliders. Beads are left out, because they are made when they are needed.
#include "engine/state/transfer.h"
#include "engine/tools/shaping.h"

#define RECORD tc_tool_state
// clang-format off
TC_RECORD_KIND(tool_kind, "tools", "tool",
    TC_NAME(name), TC_RANGED(kind, int64_t, TC_TOOL_PIN, TC_TOOL_FRAME), TC_WIDE_FLAG(is_removed),
    TC_PLACE(placement.position), TC_ROTATION(placement.rotation),
    TC_PLACE(target.position), TC_ROTATION(target.rotation), TC_WIDE_FLAG(is_closed),
    TC_RANGED(solid.kind, int64_t, TC_SOLID_SPHERE, TC_SOLID_PLANE), TC_PLACE(solid.half_size), TC_PLACE(solid.radius),
    TC_PLACE(blade.edge.origin), TC_ROTATION(blade.edge.rotation), TC_PLACE(blade.length),
    TC_WIDE_FLAG(blade.is_cutting), TC_PLACE(blade.reach),
    TC_RANGED(blade.closure, int64_t, 0, TC_Q16(1)), TC_RANGED(blade.target_closure, int64_t, 0, TC_Q16(1)),
    TC_ADD_PIN_FIELDS(TC_AS_COMMANDED, pin)
    TC_WORDS(wrench.force), TC_WORDS(wrench.torque), TC_WORDS(wrench.lever),

    TC_COLLIDER_FIELDS(TC_AS_COMMANDED, collider.values)
    TC_RANGED(collider.resolution, int64_t, 0, TC_MAX_FIELD_RESOLUTION), TC_WORDS(collider.form_hash),
    TC_RANGED(collider.form.form.solid.kind, int64_t, TC_SOLID_SPHERE, TC_SOLID_PLANE),
    TC_PLACE(collider.form.form.solid.half_size), TC_PLACE(collider.form.form.solid.radius),
    TC_PLACE(collider.form.form.taper), TC_WORDS(collider.form.form.lower), TC_WORDS(collider.form.form.upper),
    TC_PLACE(collider.form.form.field.origin), TC_RANGED(collider.form.form.field.spacing, int64_t, 0, TC_WORLD_EDGE),
    TC_WORDS(collider.form.form.field.inverse), TC_PLACE(collider.form.form.field.border),
    TC_RANGED(collider.form.form.field.size, int32_t, 0, 2 * TC_MAX_FIELD_RESOLUTION),
    TC_PLACE(collider.form.corner),
    TC_PLACE(collider.inertia.centre), TC_PLACE(collider.inertia.radius), TC_WORDS(collider.inertia.inverse),

    TC_PLACE(collider.flight.state.centre), TC_ROTATION(collider.flight.state.rotation),
    TC_WORDS(collider.flight.state.velocity), TC_WORDS(collider.flight.state.whirl),
    TC_WIDE_FLAG(collider.flight.is_awake), TC_COUNTER(collider.flight.quiet_steps),
    TC_COUNTER(collider.flight.last_substep), TC_WORDS(collider.flight.speed),
    TC_RANGED(collider.flight.ground, int64_t, 0, TC_MAX_TOOLS), TC_WORDS(collider.flight.damping),
    TC_FLAG(collider.is_carried),

    TC_PLACE(collider.grip.offset), TC_PLACE(collider.grip.last_change), TC_PLACE(collider.grip.widest),
    TC_RANGED(collider.grip.pinched, int64_t, 0, TC_MAX_TOOLS), TC_WIDE_FLAG(collider.grip.is_holding),
    TC_WORDS(collider.last_grip_force), TC_RANGED(collider.held_body, int32_t, -1, TC_MAX_BODIES - 1),
    TC_FLAG(collider.has_explained), TC_FLAG(collider.warned_of_edge));
// clang-format on
#undef RECORD
#define RECORD tc_bead
TC_RECORD_KIND(foot_kind, "tool.feet", "foot", TC_PLACE(centre), TC_PLACE(radius));
#undef RECORD

TC_VALUE_KIND(distance_kind, "tool.distances", "cell", int32_t, 1, INT32_MIN, INT32_MAX, TC_UNBOUND);

static bool has_its_field(const tc_tool_form *form) {
    const tc_distance_field *field = &form->form.field;
    const int32_t *size = field->size;
    if (size[0] == 0) return form->distance_count == 0;
    return tc_min(size[0], tc_min(size[1], size[2])) >= 2 && size[0] * size[1] * size[2] == form->distance_count &&
           field->spacing > 0 && field->inverse > 0 && form->mesh.vertices;
}

static tc_status transfer_collider(tc_transfer *self, tc_collider *collider) {
    tc_tool_form *form = &collider->form;
    TC_TRY(tc_transfer_array(self, &distance_kind, &form->distances, &form->distance_count, TC_MAX_DISTANCES));
    TC_TRY(tc_transfer_mesh(self, (const char *[]){"tool.vertices", "tool.triangles"}, &form->mesh,
                            tc_xyz_all(TC_WORLD_EDGE)));
    TC_TRY(TC_TRANSFER_LIST(self, foot_kind, collider->feet, TC_MAX_FEET));
    if (!has_its_field(form)) return tc_impossible(self, "distance fields");
    const char *const knocks = "tool.knocks";
    const bool has_knocks = self->source && tc_find_section(self->source, knocks, self->owner, &self->cursor);
    if ((has_knocks || collider->values.mass > 0) && !collider->knocks &&
        !(collider->knocks = calloc(TC_MAX_TOOLS, sizeof *collider->knocks)))
        return TC_NO_MEMORY(self->error);
    return collider->knocks ? tc_transfer_couplings(self, knocks, collider->knocks) : TC_OK;
}

tc_status tc_transfer_tools(tc_transfer *self) {
    tc_sim *sim = self->sim;
    self->owner = TC_NO_OWNER;
    TC_TRY(tc_transfer_records(self, &tool_kind, sim->tools, sim->tool_count));
    for (self->owner = 0; self->owner < sim->tool_count; self->owner++) {
        tc_tool_state *tool = &sim->tools[self->owner];
        const tc_collider *collider = &tool->collider;
        if ((tool->kind == TC_TOOL_PIN && tool->pin.body >= self->bounds[TC_OF_BODIES]) ||
            (tool->kind == TC_TOOL_GRASPER && collider->held_body >= self->bounds[TC_OF_BODIES]) ||
            tc_max(collider->grip.pinched, collider->flight.ground) > sim->tool_count)
            return tc_impossible(self, "tools");
        TC_TRY(transfer_collider(self, &tool->collider));
    }
    return self->source ? tc_lay_out_colliders(sim, self->error) : TC_OK;
}
