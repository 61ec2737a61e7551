#include "analysis/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/fabrics/fabric.h"
#include "engine/hash.h"
#include "recorder/checkpoints/loading.h"
#include "recorder/command_codec.h"

typedef struct summariser {
    tc_summary *summary;
    tc_row_visitor *visit;
    void *context;
    tc_map fabric_counts; // At each snapshot.
} summariser;

static double length_of(const double value[3]) {
    return sqrt(value[0] * value[0] + value[1] * value[1] + value[2] * value[2]);
}

// Rows of tools, poses and wrenches all start with the step, the tool and a vector.
static void add_tool_row(tc_summary *summary, tc_table table, const tc_cell *cells) {
    if (cells[1].integer < 0 || cells[1].integer >= TC_MAX_TOOLS) return;
    tc_tool_summary *tool = &summary->tools[cells[1].integer];
    double vector[3], moved[3];
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] =
            ldexp((double)cells[2 + axis].integer, table == TC_TABLE_WRENCHES ? -TC_NEWTON_BITS : -TC_LENGTH_BITS);
        moved[axis] = vector[axis] - tool->position[axis];
    }
    if (table == TC_TABLE_WRENCHES) {
        tool->peak_force = fmax(tool->peak_force, length_of(vector));
        return;
    }
    memcpy(tool->position, vector, sizeof vector);
    if (table == TC_TABLE_POSES) {
        tool->path_length += length_of(moved);
        return;
    }
    const tc_cell *after_pose = cells + tc_tables[TC_TABLE_POSES].column_count;
    snprintf(tool->name, sizeof tool->name, "%s", tc_cell_text(&after_pose[0]));
    snprintf(tool->kind, sizeof tool->kind, "%s", tc_cell_text(&after_pose[1]));
    summary->tool_count = (int)tc_max(summary->tool_count, cells[1].integer + 1);
}

static void add_fabric(tc_summary *summary, const tc_command *command, int32_t particles) {
    if (summary->fabric_count == TC_MAX_FABRICS) return;
    tc_fabric_summary *fabric = &summary->fabrics[summary->fabric_count++];
    *fabric = (tc_fabric_summary){.kind = tc_fabric_kind_name(command->add_fabric.kind), .particles = particles};
    if (command->name)
        snprintf(fabric->name, sizeof fabric->name, "%s", command->name);
    else
        snprintf(fabric->name, sizeof fabric->name, "%s%d", fabric->kind, summary->fabric_count);
}

// Fabrics have no table, so they are counted from the commands. One that only other physics can read is passed over.
static tc_status follow_fabrics(summariser *self, const tc_row *row, tc_error *error) {
    if (!strstr("add_fabric snapshot restore", tc_cell_text(&row->cells[1]))) return TC_OK;
    tc_summary *summary = self->summary;
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_decode_command(row, &command, &mesh, error);
    if (status == TC_OK) status = tc_command_check(&command, error);
    if (status == TC_OK && command.kind == TC_COMMAND_add_fabric) add_fabric(summary, &command, mesh.vertex_count);
    if (status == TC_OK && command.kind == TC_COMMAND_restore)
        summary->fabric_count = (int)tc_max(tc_map_find(&self->fabric_counts, (uint64_t)command.restore.id), 0);
    if (status == TC_OK && command.kind == TC_COMMAND_snapshot)
        status = tc_map_set(&self->fabric_counts, (uint64_t)command.snapshot.id, summary->fabric_count, error);
    tc_mesh_free(&mesh);
    return status == TC_OUT_OF_MEMORY ? status : TC_OK;
}

static tc_status add_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    summariser *self = context;
    tc_summary *summary = self->summary;
    const tc_cell *cells = row->cells;
    if (table == TC_TABLE_PARAMETERS || table == TC_TABLE_MEASURES)
        return self->visit(self->context, table, row, error);
    if (table == TC_TABLE_SCENARIO) summary->seed = cells[1].integer;
    if (table == TC_TABLE_COMMANDS) summary->commands++;
    if (table == TC_TABLE_COMMANDS) return follow_fabrics(self, row, error);
    if (table == TC_TABLE_STROKES) summary->strokes++;
    if (table == TC_TABLE_TOOLS || table == TC_TABLE_POSES || table == TC_TABLE_WRENCHES)
        add_tool_row(summary, table, cells);
    if (table == TC_TABLE_BODIES && cells[1].integer >= 0 && cells[1].integer < TC_MAX_BODIES) {
        summary->body_count = (int)tc_max(summary->body_count, cells[1].integer + 1);
        tc_body_summary *body = &summary->bodies[cells[1].integer];
        *body = (tc_body_summary){.voxels = cells[3].integer, .nodes = cells[4].integer};
        snprintf(body->name, sizeof body->name, "%s", tc_cell_text(&cells[2]));
    }
    if (table == TC_TABLE_EVENTS) {
        summary->warnings += strcmp(tc_cell_text(&cells[1]), "warning") == 0;
        summary->failed_expectations += strcmp(tc_cell_text(&cells[1]), "expect_failed") == 0;
    }
    if (table == TC_TABLE_STEPS) summary->hash = tc_continue_run_hash(summary->hash, row);
    return TC_OK;
}

tc_status tc_summarise(const char *path, tc_summary *summary, tc_row_visitor *visit, void *context, tc_error *error) {
    memset(summary, 0, sizeof *summary);
    tc_reader *reader = NULL;
    tc_status status = tc_reader_open(path, &reader, error);
    if (status == TC_OK) {
        summary->header = *tc_reader_header(reader);
        summariser self = {.summary = summary, .visit = visit, .context = context};
        status = tc_read_all(reader, add_row, &self, error);
        tc_map_free(&self.fabric_counts);
    }
    if (status == TC_OK) status = tc_count_checkpoints(reader, &summary->checkpoints, error);
    tc_reader_close(reader);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}
