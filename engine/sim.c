#include "engine/sim.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/contact/contact.h"
#include "engine/contact/ties.h"
#include "engine/cutting/blades.h"
#include "engine/cutting/strokes.h"
#include "engine/fabrics/fabric.h"
#include "engine/materials/makeup.h"
#include "engine/state/snapshots.h"
#include "engine/stepping/sleep.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/bodies.h"
#include "engine/tools/colliders.h"
#include "engine/tools/shaping.h"
#include "engine/tools/tools.h"

tc_status tc_sim_create(tc_backend *backend, tc_sim **result, tc_error *error) {
    tc_sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        tc_backend_destroy(backend);
        return TC_NO_MEMORY(error);
    }
    sim->backend = backend;
    sim->copy_limit = TC_MAX_COPIES;
    sim->push_out = TC_DEFAULT_PUSH_OUT;
    sim->settings = (tc_configure_command){.rate = TC_DEFAULT_RATE,
                                           .gravity = {{0, -tc_mul_div(981, TC_ONE(TC_GRAVITY_BITS), 100), 0}}};
    int32_t count[TC_DOMAINS] = {[TC_CLOCKS] = 1};
    tc_status status = tc_sim_resize(sim, count, error);
    if (status == TC_OK) status = tc_search_create(&sim->search, error);
    if (status == TC_OK)
        *result = sim;
    else
        tc_sim_destroy(sim);
    return status;
}

void tc_sim_destroy(tc_sim *sim) {
    if (!sim) return;
    for (int32_t i = 0; i < sim->body_count; i++) tc_body_destroy(sim->bodies[i]);
    for (int32_t i = 0; i < sim->fabric_count; i++) tc_fabric_destroy(sim->fabrics[i]);
    tc_backend_destroy(sim->backend);
    tc_scene_free(&sim->scene);
    TC_EACH(tc_open_stroke, stroke, sim->strokes) tc_open_stroke_free(stroke);
    free(sim->strokes.items);
    for (int32_t i = 0; i < sim->tool_count; i++) tc_collider_free(&sim->tools[i].collider);
    tc_search_destroy(sim->search);
    tc_snapshots_free(&sim->snapshots);
    free(sim->ties.items);
    free(sim->memories.items);
    free(sim->meetings.items);
    free(sim->eyelets.items);
    free(sim->claims);
    free(sim->backup);
    free(sim);
}

void tc_sim_tell(const tc_sim *sim, tc_sim_event event) {
    if (sim->listener) sim->listener(sim->listener_context, &event);
}

void tc_sim_notify(const tc_sim *sim, tc_event_kind kind, int32_t body, const char *format, ...) {
    tc_sim_event event = {.kind = kind, .body = body};
    va_list values;
    va_start(values, format);
    vsnprintf(event.text, sizeof event.text, format, values);
    va_end(values);
    tc_sim_tell(sim, event);
}

void tc_derive_counts(int32_t count[TC_DOMAINS]) {
    count[TC_NODES] = count[TC_NODE_TILES] * TC_TILE;
    count[TC_PIECE_TOOLS] = count[TC_PIECES] * count[TC_TOOLS];
    count[TC_BODY_TOOLS] = count[TC_BODIES] * count[TC_TOOLS];
    count[TC_FABRIC_TOOLS] = count[TC_FABRICS] * count[TC_TOOLS];
    count[TC_TOOL_PAIRS] = count[TC_RESTS] > 0 ? count[TC_TOOLS] * count[TC_TOOLS] : 0;
}

tc_status tc_sim_resize(tc_sim *sim, int32_t count[TC_DOMAINS], tc_error *error) {
    tc_derive_counts(count);
    sim->changed = TC_STRUCTURE | TC_STATE;
    return tc_scene_resize(&sim->scene, count, error);
}

bool tc_fit_count(int32_t *count, int32_t needed) {
    if (needed <= *count && needed + 16 >= *count / 8) return false;
    *count = needed + needed / 2;
    return true;
}

tc_range tc_body_range(const tc_body *body, tc_domain domain) {
    const tc_layout *layout = &body->layout;
    if (domain == TC_NODES) return (tc_range){layout->node_tiles.first * TC_TILE, layout->node_tiles.end * TC_TILE};
    if (domain == TC_GRAINS) return layout->grains;
    TC_ASSERT(domain == TC_POINTS);
    return (tc_range){layout->points.first, layout->points.first + body->topology.points.count};
}

static tc_status configure(tc_sim *sim, const tc_configure_command *settings, tc_error *error) {
    if (sim->steps > 0 && settings->rate != sim->settings.rate)
        return TC_REFUSE(error, "the rate cannot change after the first step");
    if (settings->substeps * settings->rate > TC_MAX_SUBSTEP_RATE)
        return TC_REFUSE(error, "rate times substeps may be at most %d", TC_MAX_SUBSTEP_RATE);
    for (int32_t i = 0; i < sim->body_count; i++)
        TC_TRY(tc_check_substeps(settings, &sim->bodies[i]->stiffest, sim->bodies[i]->voxel, error));
    if (settings->solver != sim->settings.solver) sim->changed |= TC_STRUCTURE;
    for (int32_t i = 0; i < sim->body_count; i++)
        sim->bodies[i]->warned_of_substeps &=
            settings->solver == sim->settings.solver && settings->substeps == sim->settings.substeps;
    sim->settings = *settings;
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++) tc_party_wake(sim, party);
    return TC_OK;
}

static tc_status wake(tc_sim *sim, int64_t index, tc_error *error) {
    tc_body *body;
    TC_TRY(tc_find_body(sim, index, &body, error));
    tc_body_wake(sim, body);
    return TC_OK;
}

static tc_status apply_to_contact(tc_sim *sim, const tc_command *command, tc_error *error) {
    switch (command->kind) {
    case TC_COMMAND_set_contact:
        return tc_set_contact(sim, &command->set_contact, error);
    case TC_COMMAND_set_push_out:
        sim->push_out = command->set_push_out.speed;
        return TC_OK;
    case TC_COMMAND_set_collider:
        return tc_set_collider(sim, &command->set_collider, error);
    case TC_COMMAND_reshape:
        return tc_reshape(sim, command, error);
    case TC_COMMAND_remove:
        return tc_remove_tool(sim, command->remove.tool, error);
    case TC_COMMAND_add_grasper:
        return tc_add_grasper(sim, command, error);
    case TC_COMMAND_add_stitch:
        return tc_add_stitch(sim, &command->add_stitch, error);
    case TC_COMMAND_set_stitch:
        return tc_set_stitch(sim, &command->set_stitch, error);
    case TC_COMMAND_add_attachment:
        return tc_add_attachment(sim, &command->add_attachment, error);
    case TC_COMMAND_release:
        return tc_release_tie(sim, &command->release, error);
    default:
        return tc_apply_to_fabrics(sim, command, error);
    }
}

static tc_status apply(tc_sim *sim, const tc_command *command, tc_error *error) {
    switch (command->kind) {
    case TC_COMMAND_configure:
        return configure(sim, &command->configure, error);
    case TC_COMMAND_add_tissue:
        return tc_add_tissue(sim, command, error);
    case TC_COMMAND_set_material:
        return tc_set_material(sim, &command->set_material, error);
    case TC_COMMAND_wake:
        return wake(sim, command->wake.body, error);
    case TC_COMMAND_add_pin:
        return tc_add_pin(sim, command, error);
    case TC_COMMAND_add_probe:
        return tc_add_probe(sim, command, error);
    case TC_COMMAND_add_forceps:
        return tc_add_forceps(sim, command, error);
    case TC_COMMAND_move:
        return tc_move_tool(sim, &command->move, error);
    case TC_COMMAND_close:
        return tc_close_tool(sim, command->close.tool, error);
    case TC_COMMAND_open:
        return tc_open_tool(sim, command->open.tool, error);
    case TC_COMMAND_add_scalpel:
        return tc_add_scalpel(sim, command, error);
    case TC_COMMAND_add_scissors:
        return tc_add_scissors(sim, command, error);
    case TC_COMMAND_set_cutting:
        return tc_set_cutting(sim, &command->set_cutting, error);
    case TC_COMMAND_set_jaws:
        return tc_set_jaws(sim, &command->set_jaws, error);
    case TC_COMMAND_limit_copies:
        sim->copy_limit = command->limit_copies.most;
        return TC_OK;
    case TC_COMMAND_rebuild:
        return tc_rebuild_tissue(sim, &command->rebuild, error);
    case TC_COMMAND_set_yielding:
        return tc_set_yielding(sim, &command->set_yielding, error);
    case TC_COMMAND_set_prestrain:
        return tc_set_prestrain(sim, &command->set_prestrain, error);
    case TC_COMMAND_set_colour:
        return tc_set_colour(sim, &command->set_colour, error);
    case TC_COMMAND_add_layer:
        return tc_add_layer(sim, command, error);
    case TC_COMMAND_add_inclusion:
        return tc_add_inclusion(sim, command, error);
    case TC_COMMAND_snapshot:
        return tc_take_snapshot(sim, command->snapshot.id, error);
    case TC_COMMAND_restore:
        return tc_restore_snapshot(sim, command->restore.id, error);
    case TC_COMMAND_discard:
        return tc_discard_snapshot(sim, command->discard.id, error);
    default:
        return apply_to_contact(sim, command, error);
    }
}

tc_status tc_sim_apply(tc_sim *sim, const tc_command *command, tc_error *error) {
    TC_TRY(tc_command_check(command, error));
    TC_TRY(apply(sim, command, error));
    tc_fabrics_follow_command(sim, command);
    return TC_OK;
}
