// Scalpels and scissors, and the strokes that they make.
#include "api/vectors.h"
#include "api/world.h"

tc_scalpel_def tc_default_scalpel_def(void) { return (tc_scalpel_def){.rotation = {.w = 1}, .cutting = true}; }

tc_scissors_def tc_default_scissors_def(void) {
    return (tc_scissors_def){.rotation = {.w = 1}, .length = 0.03, .opening = 50};
}

tc_status tc_scalpel_create(tc_world *world, const tc_scalpel_def *def, tc_tool *scalpel, tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_add_scalpel, .name = def->name, .add_scalpel = {.cutting = def->cutting}};
    tc_add_scalpel_command *fields = &command.add_scalpel;
    TC_TRY(tc_quantise_position("at", def->at, &fields->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->rotation, &fields->rotation, error));
    TC_TRY(tc_quantise_vec("each end of edge", def->edge[0], -2, 2, TC_LENGTH_BITS, &fields->tip, error));
    TC_TRY(tc_quantise_vec("each end of edge", def->edge[1], -2, 2, TC_LENGTH_BITS, &fields->heel, error));
    return tc_world_add_tool(world, &command, scalpel, error);
}

tc_status tc_scissors_create(tc_world *world, const tc_scissors_def *def, tc_tool *scissors, tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_add_scissors, .name = def->name};
    tc_add_scissors_command *fields = &command.add_scissors;
    if (def->length == 0) return TC_REFUSE(error, "the blades have zero length");
    TC_TRY(tc_quantise_position("at", def->at, &fields->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->rotation, &fields->rotation, error));
    TC_TRY(tc_quantise("length", def->length, 2e-4, 1, TC_LENGTH_BITS, &fields->reach, error));
    TC_TRY(tc_check_number("opening", def->opening, 5, 120, error));
    fields->gape = llround(2 * (double)fields->reach * sin(def->opening * (M_PI / 360)));
    return tc_world_add_tool(world, &command, scissors, error);
}

tc_status tc_tool_set_cutting(tc_world *world, tc_tool tool, bool cutting, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    TC_TRY(tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_set_cutting, .set_cutting = {tool.id - 1, cutting}},
                           error));
    return tc_world_deliver_events(world, error);
}

bool tc_is_scissors(const tc_world *world, tc_tool tool) {
    return tc_world_check_tool(world, tool, NULL) == TC_OK && world->sim->tools[tool.id - 1].kind == TC_TOOL_SCISSORS;
}

tc_status tc_scissors_move(tc_world *world, tc_tool scissors, double closure, double time, bool wait, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, scissors, error));
    if (!tc_is_scissors(world, scissors))
        return TC_REFUSE(error, "'%s' is not scissors", world->sim->tools[scissors.id - 1].name);
    return tc_world_work_jaws(world, scissors, closure, time, wait, error);
}

static tc_cut_stroke real_stroke(const tc_stroke *stroke) {
    return (tc_cut_stroke){.tissue = {(int32_t)stroke->body + 1},
                           .tool = {(int32_t)stroke->tool + 1},
                           .first_step = stroke->first_step,
                           .last_step = stroke->last_step,
                           .length = tc_real(stroke->length, TC_LENGTH_BITS),
                           .depth = tc_real(stroke->depth, TC_LENGTH_BITS),
                           .area = tc_real(stroke->area, TC_AREA_BITS),
                           .start = tc_real_vec(stroke->start, TC_LENGTH_BITS),
                           .end = tc_real_vec(stroke->end, TC_LENGTH_BITS),
                           .centre = tc_real_vec(stroke->centre, TC_LENGTH_BITS)};
}

bool tc_get_stroke(const tc_world *world, int index, tc_cut_stroke *stroke) {
    if (index < 0 || index >= world->strokes.count) return false;
    *stroke = real_stroke(&world->strokes.items[index]);
    return true;
}

bool tc_get_stroke_region(const tc_world *world, int index, int region, const char **name, double *area) {
    if (index < 0 || index >= world->strokes.count) return false;
    const tc_stroke *stroke = &world->strokes.items[index];
    const tc_body *body = world->sim->bodies[stroke->body];
    if (region < 0 || region >= body->regions.count) return false;
    *name = body->regions.items[region].name;
    *area = tc_real(stroke->region_area[region], TC_AREA_BITS);
    return true;
}
