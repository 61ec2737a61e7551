#include "api/colliders.h"

#include <math.h>
#include <string.h>

static const double usual_release_distance = 0.001;

static tc_status quantise_filter(tc_filter filter, int64_t *layer, int64_t *passes, tc_error *error) {
    *passes = filter.ignores;
    return tc_quantise("the layer", filter.layer, 0, TC_CONTACT_LAYERS - 1, 0, layer, error);
}

tc_status tc_quantise_contact(const tc_tissue_contact *contact, tc_contact_values *values, tc_error *error) {
    *values = (tc_contact_values){.meets_tissue = !contact->passes_tissue, .meets_itself = !contact->passes_itself};
    TC_TRY(tc_quantise("friction", contact->friction, 0, 100, TC_PARAMETER_BITS, &values->friction, error));
    TC_TRY(tc_quantise("margin", contact->margin, 0, 0.1, TC_LENGTH_BITS, &values->margin, error));
    return quantise_filter(contact->filter, &values->layer, &values->passes, error);
}

tc_status tc_tissue_get_contact(const tc_world *world, tc_tissue tissue, tc_tissue_contact *contact, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_contact_values *values = &body->contact;
    *contact = (tc_tissue_contact){tc_real(values->friction, TC_PARAMETER_BITS),
                                   fmin(tc_real(values->margin, TC_LENGTH_BITS), 0.1),
                                   {(int)values->layer, (uint32_t)values->passes},
                                   !values->meets_tissue,
                                   !values->meets_itself};
    return TC_OK;
}

tc_status tc_tissue_set_contact(tc_world *world, tc_tissue tissue, const tc_tissue_contact *contact, tc_error *error) {
    const tc_body *body;
    tc_contact_values values;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    TC_TRY(tc_quantise_contact(contact, &values, error));
    if (memcmp(&values, &body->contact, sizeof values) == 0) return TC_OK;
    tc_command command = {.kind = TC_COMMAND_set_contact, .set_contact = {.body = body->index}};
    tc_set_contact_command *to = &command.set_contact;
    TC_COPY_CONTACT(&values)
    return tc_world_submit(world, &command, error);
}

static const double lightest = 1e-8, weakest = 1e-6, longest_release = 0.1;

tc_status tc_quantise_collider(double friction, const tc_collider_def *def, bool is_grasper, tc_collider_values *values,
                               tc_error *error) {
    *values = (tc_collider_values){.is_one_way = def->one_way, .is_off = def->disabled, .dents = !def->points_only};
    TC_TRY(tc_quantise("friction", friction, 0, 100, TC_PARAMETER_BITS, &values->friction, error));
    TC_TRY(
        tc_quantise("stickiness, in pascals,", def->stickiness, 0, 1e7, TC_PARAMETER_BITS, &values->stickiness, error));
    TC_TRY(tc_quantise("release_distance", def->release_distance == 0 ? usual_release_distance : def->release_distance,
                       0, longest_release, TC_LENGTH_BITS, &values->release_distance, error));
    if (def->mass != 0) TC_TRY(tc_quantise("mass", def->mass, lightest, 1000, TC_KILOGRAM_BITS, &values->mass, error));
    if (is_grasper || def->force != 0)
        TC_TRY(tc_quantise("force", def->force, weakest, 500, TC_NEWTON_BITS, &values->force, error));
    return quantise_filter(def->filter, &values->layer, &values->passes, error);
}

tc_status tc_tool_get_collider(const tc_world *world, tc_tool tool, double *friction, tc_collider_def *def,
                               tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    const tc_tool_state *state = &world->sim->tools[tool.id - 1];
    if (!tc_has_collider(state))
        return TC_REFUSE(error, "'%s' is no collider: only probes, floors and graspers are", state->name);
    const tc_collider_values *values = &state->collider.values;
    *friction = tc_real(values->friction, TC_PARAMETER_BITS);
    *def =
        (tc_collider_def){.stickiness = tc_real(values->stickiness, TC_PARAMETER_BITS),
                          .release_distance = fmin(tc_real(values->release_distance, TC_LENGTH_BITS), longest_release),
                          .mass = values->mass > 0 ? fmax(tc_real(values->mass, TC_KILOGRAM_BITS), lightest) : 0,
                          .force = values->force > 0 ? fmax(tc_real(values->force, TC_NEWTON_BITS), weakest) : 0,
                          .filter = {(int)values->layer, (uint32_t)values->passes},
                          .points_only = !values->dents,
                          .one_way = values->is_one_way,
                          .disabled = values->is_off};
    return TC_OK;
}

tc_status tc_tool_set_collider(tc_world *world, tc_tool tool, double friction, const tc_collider_def *def,
                               tc_error *error) {
    tc_collider_values values;
    TC_TRY(tc_world_check_tool(world, tool, error));
    TC_TRY(tc_quantise_collider(friction, def, tc_is_grasper(world, tool), &values, error));
    if (values.mass > 0 && world->mounts[tool.id - 1].is_mounted)
        return TC_REFUSE(error, "a mounted tool cannot have a mass: unmount it first");
    tc_command command = {.kind = TC_COMMAND_set_collider, .set_collider = {.tool = tool.id - 1}};
    tc_set_collider_command *to = &command.set_collider;
    TC_COPY_COLLIDER(&values)
    return tc_world_submit(world, &command, error);
}
