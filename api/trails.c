#include "api/trails.h"

#include "engine/cutting/blades.h"
#include "recorder/command_codec.h"

static tc_status apply(tc_sim *sim, const tc_command *command, tc_error *error) {
    static const tc_command placeholder = {.kind = TC_COMMAND_add_frame,
                                           .add_frame.rotation = {{TC_ONE(TC_UNIT_BITS)}}};
    switch (command->kind) {
    case TC_COMMAND_add_pin:
    case TC_COMMAND_add_probe:
    case TC_COMMAND_add_forceps:
    case TC_COMMAND_add_grasper:
        return tc_sim_apply(sim, &placeholder, error);
    case TC_COMMAND_set_jaws:
        TC_TRY(tc_command_check(command, error));
        return tc_has_blade(&sim->tools[command->set_jaws.tool]) ? tc_sim_apply(sim, command, error) : TC_OK;
    case TC_COMMAND_add_frame:
    case TC_COMMAND_add_scalpel:
    case TC_COMMAND_add_scissors:
    case TC_COMMAND_move:
    case TC_COMMAND_remove:
    case TC_COMMAND_set_cutting:
    case TC_COMMAND_snapshot:
    case TC_COMMAND_restore:
    case TC_COMMAND_discard:
        return tc_sim_apply(sim, command, error);
    default:
        return TC_OK;
    }
}

typedef struct retracing {
    tc_renderer *renderer;
    tc_row_visitor *also; // May be NULL.
    void *context;
    tc_sim *stand_in; // Made at the first row.
} retracing;

static tc_status retrace_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    retracing *self = context;
    if (self->also) TC_TRY(self->also(self->context, table, row, error));
    if (!self->stand_in) {
        tc_backend *backend;
        TC_TRY(tc_backend_create("scalar", 1, &backend, error));
        TC_TRY(tc_sim_create(backend, &self->stand_in, error));
    }
    if (table == TC_TABLE_STEPS) {
        TC_TRY(tc_renderer_follow(self->renderer, self->stand_in, error));
        return tc_sim_step(self->stand_in, error);
    }
    if (table != TC_TABLE_COMMANDS) return TC_OK;
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_decode_command(row, &command, &mesh, error);
    if (status == TC_OK) status = apply(self->stand_in, &command, error);
    tc_mesh_free(&mesh);
    if (status == TC_BAD_INPUT && error) error->status = TC_DAMAGED;
    return status == TC_BAD_INPUT ? TC_DAMAGED : status;
}

tc_status tc_seek_with_trails(tc_replayer *replayer, tc_renderer *renderer, int64_t step, tc_error *error) {
    retracing self = {renderer, replayer->skipped_row, replayer->context, NULL};
    replayer->skipped_row = retrace_row;
    replayer->context = &self;
    const tc_status status = tc_replayer_seek(replayer, step, error);
    replayer->skipped_row = self.also;
    replayer->context = self.context;
    tc_sim_destroy(self.stand_in);
    return status;
}

tc_status tc_retrace_links(tc_reader *reader, int64_t last, tc_renderer *renderer, tc_error *error) {
    retracing self = {.renderer = renderer};
    const tc_status status = tc_read_links(reader, last, retrace_row, &self, error);
    tc_sim_destroy(self.stand_in);
    return status;
}
