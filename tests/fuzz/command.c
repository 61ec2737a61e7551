// An input is a command's kind and its fields, each ending in a zero, and then its mesh.
#include <string.h>

#include "engine/state/snapshots.h"
#include "recorder/command_codec.h"
#include "tests/fuzz/harness.h"

enum { MOST_ACROSS = 16 };

// A sound command may ask for a minute's work.
static bool is_quick(const tc_sim *sim, const tc_command *command) {
    const tc_rebuild_command *rebuild = &command->rebuild;
    if (command->kind == TC_COMMAND_add_tissue)
        return tc_xyz_peak(command->add_tissue.size) / command->add_tissue.voxel <= MOST_ACROSS;
    if (command->kind == TC_COMMAND_rebuild && rebuild->body < sim->body_count)
        return tc_xyz_peak(sim->bodies[rebuild->body]->shape.size) / rebuild->voxel <= MOST_ACROSS;
    if (command->kind == TC_COMMAND_add_probe) return command->add_probe.resolution <= MOST_ACROSS;
    return command->kind != TC_COMMAND_reshape || command->reshape.resolution <= MOST_ACROSS;
}

static void expect_round_trip(const tc_command *command) {
    tc_encoded_command encoded;
    tc_command again;
    tc_mesh mesh;
    TC_ASSERT(tc_encode_command(command, 1, &encoded, NULL) == TC_OK);
    TC_ASSERT(tc_decode_command(&encoded.row, &again, &mesh, NULL) == TC_OK);
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++)
        for (int i = 0; i < field->count; i++)
            TC_ASSERT(tc_command_value(command, field, i) == tc_command_value(&again, field, i));
    tc_mesh_free(&mesh);
    tc_encoded_command_free(&encoded);
}

static void try_command(const tc_command *command) {
    expect_round_trip(command);
    tc_sim *sim = world_from(fixture_state());
    if (is_quick(sim, command) && tc_sim_apply(sim, command, NULL) == TC_OK) expect_reloadable(sim);
    tc_snapshots_free(&sim->snapshots);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *kind = (const char *)bytes, *end = kind + size, *kind_end = memchr(kind, 0, size);
    const char *fields_end = kind_end ? memchr(kind_end + 1, 0, (size_t)(end - kind_end - 1)) : NULL;
    if (!fields_end) return 0;
    tc_row row = {{tc_integer_cell(1), tc_text_cell(kind), tc_text_cell(NULL), tc_text_cell(kind_end + 1)}};
    if (fields_end + 1 < end) row.cells[4] = tc_blob_cell(fields_end + 1, (size_t)(end - fields_end - 1));
    tc_command command;
    tc_mesh mesh;
    if (tc_decode_command(&row, &command, &mesh, NULL) == TC_OK && tc_command_check(&command, NULL) == TC_OK)
        try_command(&command);
    tc_mesh_free(&mesh);
    return 0;
}
