// Stitches and attachments.
#include "api/tasks/evidence.h"
#include "api/unstressed.h"
#include "api/vectors.h"

static const double slowest = 1e-6, fastest = 10, longest = 8, weakest = 1e-9, strongest = 500;

tc_thread tc_default_thread(void) { return (tc_thread){.length = -1, .speed = 0.01}; }

static tc_status quantise_strength(const char *name, double force, int64_t *strength, tc_error *error) {
    *strength = 0;
    return force == 0 || force == INFINITY
               ? TC_OK
               : tc_quantise(name, force, weakest, strongest, TC_NEWTON_BITS, strength, error);
}

// It leaves a `length` of -1 alone.
static tc_status quantise_thread(const tc_thread *thread, tc_set_stitch_command *fields, tc_error *error) {
    if (thread->length != -1)
        TC_TRY(tc_quantise("length", thread->length, 0, longest, TC_LENGTH_BITS, &fields->length, error));
    TC_TRY(tc_quantise("speed", thread->speed, slowest, fastest, TC_LENGTH_BITS, &fields->speed, error));
    return quantise_strength("max_tension", thread->max_tension, &fields->strength, error);
}

tc_status tc_stitch_create(tc_world *world, tc_point from, tc_point to, const tc_thread *thread, tc_stitch *stitch,
                           tc_error *error) {
    const tc_material_point *a, *b;
    TC_TRY(tc_world_find_point(world, from, &a, error));
    TC_TRY(tc_world_find_point(world, to, &b, error));
    if (from.id == to.id) return TC_REFUSE(error, "from and to are the same point");
    tc_set_stitch_command fields = {
        .length = llround(ldexp(fmin(tc_unstressed_length(world, a, b), longest), TC_LENGTH_BITS))};
    TC_TRY(quantise_thread(thread, &fields, error));
    const tc_command command = {.kind = TC_COMMAND_add_stitch,
                                .add_stitch = {a->body, a->copy, tc_place_of_point(world, a), a->anchor, b->body,
                                               b->copy, tc_place_of_point(world, b), b->anchor, fields.length,
                                               fields.speed, fields.strength}};
    TC_TRY(tc_world_submit(world, &command, error));
    stitch->id = world->sim->ties.count;
    if (world->writer) tc_record_stitch(world, &world->halt);
    return tc_world_check_running(world, error);
}

static tc_status find_tie(const tc_world *world, int32_t id, bool is_stitch, const tc_tie **tie, tc_error *error) {
    if (id < 1 || id > world->sim->ties.count || (world->sim->ties.items[id - 1].tool < 0) != is_stitch)
        return TC_REFUSE(error, "this world has no such %s", is_stitch ? "stitch" : "attachment");
    *tie = &world->sim->ties.items[id - 1];
    return TC_OK;
}

tc_status tc_stitch_set(tc_world *world, tc_stitch stitch, const tc_thread *thread, tc_error *error) {
    const tc_tie *tie;
    TC_TRY(find_tie(world, stitch.id, true, &tie, error));
    tc_command command = {.kind = TC_COMMAND_set_stitch, .set_stitch = {.tie = stitch.id - 1, .length = tie->goal}};
    TC_TRY(quantise_thread(thread, &command.set_stitch, error));
    return tc_world_submit(world, &command, error);
}

tc_status tc_stitch_get_state(const tc_world *world, tc_stitch stitch, tc_stitch_state *state, tc_error *error) {
    const tc_tie *tie;
    TC_TRY(find_tie(world, stitch.id, true, &tie, error));
    const tc_thread thread = {tc_real(tie->goal, TC_LENGTH_BITS), fmax(tc_real(tie->speed, TC_LENGTH_BITS), slowest),
                              tc_real(tie->strength, TC_NEWTON_BITS)};
    *state = (tc_stitch_state){thread, tc_real(tie->length, TC_LENGTH_BITS),
                               tc_vec_length(tc_real_vec(tie->force, TC_NEWTON_BITS)), tie->is_holding};
    return TC_OK;
}

static tc_status release(tc_world *world, int32_t id, bool is_stitch, bool is_cut, tc_error *error) {
    const tc_tie *tie;
    TC_TRY(find_tie(world, id, is_stitch, &tie, error));
    TC_TRY(tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_release, .release = {id - 1, is_cut}}, error));
    return tc_world_deliver_events(world, error);
}

tc_status tc_stitch_cut(tc_world *world, tc_stitch stitch, tc_error *error) {
    return release(world, stitch.id, true, true, error);
}
tc_status tc_stitch_remove(tc_world *world, tc_stitch stitch, tc_error *error) {
    return release(world, stitch.id, true, false, error);
}
tc_status tc_attachment_release(tc_world *world, tc_attachment attachment, tc_error *error) {
    return release(world, attachment.id, false, false, error);
}

tc_status tc_attachment_create(tc_world *world, const tc_attachment_def *def, tc_attachment *attachment,
                               tc_error *error) {
    const tc_material_point *point;
    TC_TRY(tc_world_find_point(world, def->point, &point, error));
    TC_TRY(tc_world_check_tool(world, def->tool, error));
    tc_command command = {.kind = TC_COMMAND_add_attachment,
                          .add_attachment = {point->body, point->copy, tc_place_of_point(world, point), point->anchor,
                                             def->tool.id - 1, 0, 0}};
    TC_TRY(tc_quantise("compliance", def->compliance, 0, 500, TC_COMPLIANCE_BITS, &command.add_attachment.compliance,
                       error));
    TC_TRY(quantise_strength("break_force", def->break_force, &command.add_attachment.strength, error));
    TC_TRY(tc_world_submit(world, &command, error));
    attachment->id = world->sim->ties.count;
    return TC_OK;
}

tc_status tc_attachment_get_force(const tc_world *world, tc_attachment attachment, tc_vec *force, bool *holding,
                                  tc_error *error) {
    const tc_tie *tie;
    TC_TRY(find_tie(world, attachment.id, false, &tie, error));
    if (force) *force = tc_real_vec(tie->force, TC_NEWTON_BITS);
    if (holding) *holding = tie->is_holding;
    return TC_OK;
}
