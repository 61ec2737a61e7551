#include "engine/tools/shaping.h"

#include <string.h>

#include "engine/contact/contact.h"
#include "engine/hash.h"
#include "engine/lattice/blueprint.h"
#include "engine/stepping/sleep.h"
#include "engine/tools/colliders.h"
#include "engine/tools/flight.h"
#include "engine/tools/tools.h"

static void free_form(tc_collider *collider) {
    tc_tool_form_free(&collider->form);
    TC_EACH(tc_bead_set, set, collider->bead_sets) free(set->beads.items);
    free(collider->bead_sets.items);
    free(collider->feet.items);
}

void tc_collider_free(tc_collider *collider) {
    free_form(collider);
    free(collider->knocks);
}

tc_status tc_find_beads(tc_tool_state *tool, int64_t voxel, const tc_beads **beads, tc_error *error) {
    tc_collider *collider = &tool->collider;
    TC_EACH(const tc_bead_set, set, collider->bead_sets) {
        *beads = &set->beads;
        if (set->voxel == voxel) return TC_OK;
    }
    TC_APPEND(collider->bead_sets, error, (tc_bead_set){.voxel = voxel});
    tc_beads *added = &collider->bead_sets.items[collider->bead_sets.count - 1].beads;
    *beads = added;
    return tc_add_beads(&collider->form, voxel / 2, added, error);
}

static tc_status check_shape(const tc_reshape_command *shape, tc_error *error) {
    const bool is_mesh = shape->resolution > 0;
    if (is_mesh && (shape->solid != TC_SOLID_SPHERE || shape->resolution < TC_MIN_FIELD_RESOLUTION))
        return TC_REFUSE(error, "a mesh needs a resolution of %d or more, and no other shape", TC_MIN_FIELD_RESOLUTION);
    if (shape->taper != 0 && (shape->solid != TC_SOLID_CAPSULE || shape->radius + shape->taper < 0))
        return TC_REFUSE(error, "only a capsule can taper, and not to less than nothing");
    return TC_OK;
}

// Gives the collider a new form, without freeing the one that it had. Free that even after a failure.
static tc_status build_form(const tc_reshape_command *shape, const tc_command *command, tc_collider *collider,
                            tc_error *error) {
    const tc_mesh *mesh = command->mesh;
    collider->form = (tc_tool_form){0};
    collider->feet = (tc_beads){0};
    collider->resolution = shape->resolution;
    memset(&collider->bead_sets, 0, sizeof collider->bead_sets);
    TC_TRY(check_shape(shape, error));
    if (command->blueprint)
        TC_TRY(tc_form_from_blueprint(shape, mesh, command->blueprint, &collider->form, error));
    else if (mesh)
        TC_TRY(tc_mesh_form(mesh, shape->size, shape->corner, shape->radius, (int32_t)shape->resolution,
                            &collider->form, error));
    else
        collider->form = tc_primitive_form((tc_solid){shape->solid, shape->half_size, shape->radius}, shape->taper);
    collider->form_hash = shape->taper != 0 ? tc_hash_bytes(0, &shape->taper, sizeof shape->taper) : 0;
    if (mesh) {
        const int64_t fields[] = {shape->resolution, shape->corner.e[0], shape->corner.e[1], shape->corner.e[2]};
        collider->form_hash = tc_hash_mesh(tc_hash_bytes(0, fields, sizeof fields), mesh);
    }
    return tc_add_feet(&collider->form, &collider->feet, error);
}

static tc_status check_values(const tc_collider *collider, int64_t kind, tc_error *error) {
    const tc_collider_values *values = &collider->values;
    if (values->mass > 0 && (kind == TC_TOOL_GRASPER || collider->form.form.solid.kind == TC_SOLID_PLANE))
        return TC_REFUSE(error, "a plane or a grasper cannot have a mass");
    // In cubic millimetres and grams, roughly. Osmium has 0.0226 g in each.
    const tc_xyz size = tc_xyz_sub(collider->form.form.upper, collider->form.form.lower);
    const tc_i128 bounds = (tc_i128)size.e[0] * size.e[1] * size.e[2] >> (3 * TC_LENGTH_BITS - 30 - TC_KILOGRAM_BITS);
    if (collider->resolution > 0 && (tc_i128)values->mass * 1000 > bounds)
        return TC_REFUSE(
            error, "this mesh is far too small for its mass, at over a gram in each cubic millimetre: check its units");
    if ((kind == TC_TOOL_GRASPER) != (values->force > 0))
        return TC_REFUSE(error, "a grasper must have a force, and a probe cannot");
    return TC_OK;
}

// For the first `tools`, with `changed` in place of tool `index`'s collider.
static tc_status make_room(tc_sim *sim, int32_t tools, int32_t index, const tc_collider *changed, tc_error *error) {
    int64_t distances = 0;
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_TOOLS] = tools;
    count[TC_FEET] = count[TC_RESTS] = 0;
    for (int32_t i = 0; i < tools; i++) {
        const tc_collider *collider = i == index ? changed : &sim->tools[i].collider;
        distances += collider->form.distance_count;
        count[TC_FEET] += collider->feet.count;
        count[TC_RESTS] += collider->values.mass > 0 ? TC_RESTS_A_BODY : 0;
    }
    if (distances > TC_MAX_DISTANCES)
        return TC_REFUSE(error, "the meshes of a world's tools may have %d cells in all: lower their resolution",
                         TC_MAX_DISTANCES);
    count[TC_DISTANCES] = (int32_t)distances;
    return tc_sim_resize(sim, count, error);
}

static void place_forms(tc_sim *sim, int32_t tools) {
    for (int32_t i = 0, distance = 0, foot = 0; i < tools; i++) {
        tc_collider *collider = &sim->tools[i].collider;
        collider->first_distance = distance;
        collider->first_foot = foot;
        for (int32_t j = 0; j < collider->form.distance_count; j++)
            sim->scene.distances[distance++] = collider->form.distances[j];
        TC_EACH(const tc_bead, bead, collider->feet) sim->scene.feet[foot++] = (tc_ball){bead->centre, bead->radius};
    }
}

tc_status tc_lay_out_colliders(tc_sim *sim, tc_error *error) {
    TC_TRY(make_room(sim, sim->tool_count, -1, &(tc_collider){0}, error));
    place_forms(sim, sim->tool_count);
    return TC_OK;
}

// Gives tool `index`, of the first `tools`, that collider. On failure nothing changes.
static tc_status install(tc_sim *sim, int32_t tools, int32_t index, tc_collider *changed, tc_error *error) {
    TC_TRY(check_values(changed, sim->tools[index].kind, error));
    const bool needs_knocks = changed->values.mass > 0 && !changed->knocks;
    tc_coupling *knocks = needs_knocks ? calloc(TC_MAX_TOOLS, sizeof *knocks) : NULL;
    const tc_status status =
        needs_knocks && !knocks ? TC_NO_MEMORY(error) : make_room(sim, tools, index, changed, error);
    if (status != TC_OK) free(knocks);
    TC_TRY(status);
    if (knocks) changed->knocks = knocks;
    sim->tools[index].collider = *changed;
    sim->tools[index].solid = changed->form.form.solid;
    place_forms(sim, tools);
    return TC_OK;
}

static void wake_near(tc_sim *sim, int32_t tool) {
    const tc_tool_motion motion = tc_tool_motion_of(sim, tool);
    for (int32_t i = 0; i < sim->body_count; i++)
        if (sim->bodies[i]->couplings[tool].is_loaded) tc_body_wake(sim, sim->bodies[i]);
    if (motion.collides) tc_wake_free_bodies(sim, motion.lower, motion.upper, 0);
}

static void settle_in(tc_sim *sim, int32_t tool) {
    tc_launch_tool(&sim->tools[tool]);
    wake_near(sim, tool);
    for (int32_t i = 0; i < sim->body_count; i++) tc_allow_overlap(sim, sim->bodies[i], tool);
}

static void warn_of_mesh(const tc_sim *sim, const tc_tool_state *tool) {
    char defects[TC_EVENT_TEXT_SIZE / 2];
    if (tc_mesh_describe_defects(&tool->collider.form.health, defects, sizeof defects))
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "the mesh of '%s' has %s: its inside was taken from its winding number", tool->name, defects);
}

static tc_status add_collider(tc_sim *sim, const tc_reshape_command *shape, const tc_command *command,
                              tc_collider *collider, tc_error *error) {
    const int32_t tool = sim->tool_count;
    tc_status status = build_form(shape, command, collider, error);
    if (status == TC_OK) status = install(sim, tool + 1, tool, collider, error);
    if (status != TC_OK) free_form(collider);
    TC_TRY(status);
    sim->tool_count++;
    warn_of_mesh(sim, &sim->tools[tool]);
    settle_in(sim, tool);
    return TC_OK;
}

tc_status tc_add_probe(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_probe_command *probe = &command->add_probe;
    TC_TRY(tc_prepare_tool(sim, command->name, TC_TOOL_PROBE, (tc_solid){0},
                           (tc_placement){probe->position, probe->rotation}, error));
    tc_reshape_command shape = {0};
    tc_collider collider = {0};
    {
        tc_reshape_command *to = &shape;
        TC_COPY_FORM(probe)
    }
    tc_collider_values *to = &collider.values;
    TC_COPY_COLLIDER(probe)
    return add_collider(sim, &shape, command, &collider, error);
}

tc_status tc_add_grasper(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_grasper_command *grasper = &command->add_grasper;
    TC_TRY(tc_prepare_tool(sim, command->name, TC_TOOL_GRASPER, (tc_solid){0},
                           (tc_placement){grasper->position, grasper->rotation}, error));
    const int64_t widest = grasper->half_size.e[1] + (grasper->opening + 1) / 2;
    tc_collider collider = {.grip = {.offset = widest, .widest = widest}, .held_body = -1};
    tc_collider_values *to = &collider.values;
    TC_COPY_COLLIDER(grasper)
    return add_collider(sim, &(tc_reshape_command){.solid = TC_SOLID_BOX, .half_size = grasper->half_size}, command,
                        &collider, error);
}

void tc_unsettle_collider(tc_sim *sim, int32_t tool) {
    wake_near(sim, tool);
    tc_forget_bonds(sim, -1, tool);
    const tc_scene *scene = &sim->scene;
    for (int32_t point = 0; point < scene->count[TC_POINTS]; point++) {
        if (tc_abs(scene->touch[0][point]) % TC_LOWER_JAW != tool + 1 &&
            tc_abs(scene->touch[1][point]) % TC_LOWER_JAW != tool + 1)
            continue;
        for (int i = 0; i < TC_TOUCHES; i++) scene->touch[i][point] = 0;
        for (int i = 0; i < 3 * TC_TOUCHES; i++) scene->anchor[i][point] = 0;
        sim->bodies[scene->pieces[scene->points[point].piece].body]->hashes_are_current = false;
        sim->changed |= TC_STATE;
    }
}

static tc_status find_collider(const tc_sim *sim, int64_t tool, tc_collider *copy, tc_error *error) {
    TC_TRY(tc_check_tool(sim, tool, error));
    if (!tc_has_collider(&sim->tools[tool]))
        return TC_REFUSE(error, "'%s' is no collider: only probes, floors and graspers are", sim->tools[tool].name);
    *copy = sim->tools[tool].collider;
    return TC_OK;
}

tc_status tc_set_collider(tc_sim *sim, const tc_set_collider_command *command, tc_error *error) {
    const int32_t tool = (int32_t)command->tool;
    tc_collider changed;
    TC_TRY(find_collider(sim, tool, &changed, error));
    const tc_collider_values old = changed.values;
    tc_collider_values *to = &changed.values;
    TC_COPY_COLLIDER(command)
    TC_TRY(check_values(&changed, sim->tools[tool].kind, error));
    const bool meets_others = old.is_off != to->is_off || old.layer != to->layer || old.passes != to->passes;
    (meets_others ? tc_unsettle_collider : wake_near)(sim, tool);
    TC_TRY(install(sim, sim->tool_count, tool, &changed, error));
    if (meets_others || old.mass != to->mass) settle_in(sim, tool);
    return TC_OK;
}

tc_status tc_reshape(tc_sim *sim, const tc_command *command, tc_error *error) {
    const int32_t tool = (int32_t)command->reshape.tool;
    tc_collider old;
    TC_TRY(find_collider(sim, tool, &old, error));
    if (sim->tools[tool].kind == TC_TOOL_GRASPER) return TC_REFUSE(error, "a grasper cannot change its shape");
    tc_collider changed = old;
    tc_status status = build_form(&command->reshape, command, &changed, error);
    if (status == TC_OK) status = check_values(&changed, TC_TOOL_PROBE, error);
    if (status == TC_OK) tc_unsettle_collider(sim, tool);
    if (status == TC_OK) status = install(sim, sim->tool_count, tool, &changed, error);
    free_form(status == TC_OK ? &old : &changed);
    TC_TRY(status);
    warn_of_mesh(sim, &sim->tools[tool]);
    settle_in(sim, tool);
    return TC_OK;
}
