#include "engine/commands.h"

#include <string.h>

#define DESCRIBE_FIELD(c, type, name, least, most) {#name, offsetof(tc_command, c.name), sizeof(type) / 8, least, most},
#define DESCRIBE_FIELDS(c, FIELDS) static const tc_field_info c##_fields[] = {FIELDS(DESCRIBE_FIELD, c)};
TC_COMMANDS(DESCRIBE_FIELDS)

#define DESCRIBE(c, FIELDS) {#c, c##_fields, TC_COUNT_OF(c##_fields)},
const tc_command_info tc_command_kinds[TC_COMMAND_KINDS] = {TC_COMMANDS(DESCRIBE)};

int64_t tc_command_value(const tc_command *command, const tc_field_info *field, int index) {
    int64_t value;
    memcpy(&value, (const char *)command + field->offset + (size_t)index * sizeof value, sizeof value);
    return value;
}

void tc_command_set_value(tc_command *command, const tc_field_info *field, int index, int64_t value) {
    memcpy((char *)command + field->offset + (size_t)index * sizeof value, &value, sizeof value);
}

static bool is_unit(const tc_command *command, const tc_field_info *field) {
    tc_quaternion rotation;
    for (int i = 0; i < 4; i++) rotation.e[i] = tc_command_value(command, field, i);
    return tc_abs(tc_quaternion_dot(rotation, rotation) - TC_ONE(2 * TC_UNIT_BITS)) < TC_ONE(2 * TC_UNIT_BITS - 16);
}

// The size of the mesh that it needs, or NULL.
static const tc_xyz *mesh_size(const tc_command *command) {
    if (command->kind == TC_COMMAND_add_tissue && command->add_tissue.shape == TC_BODY_MESH)
        return &command->add_tissue.size;
    if (command->kind == TC_COMMAND_add_probe && command->add_probe.resolution > 0) return &command->add_probe.size;
    return command->kind == TC_COMMAND_reshape && command->reshape.resolution > 0 ? &command->reshape.size : NULL;
}

tc_status tc_command_check(const tc_command *command, tc_error *error) {
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        for (int i = 0; i < field->count; i++) {
            const int64_t value = tc_command_value(command, field, i);
            if (value < field->least || value > field->most)
                return TC_REFUSE(error, "%s: %s is out of range", kind->name, field->name);
        }
        if (field->count == 4 && !is_unit(command, field))
            return TC_REFUSE(error, "%s: %s is not a unit quaternion", kind->name, field->name);
    }
    if (command->name && strlen(command->name) >= TC_NAME_SIZE)
        return TC_REFUSE(error, "a name may have at most %d bytes", TC_NAME_SIZE - 1);
    const tc_xyz *size = mesh_size(command);
    const bool has_particles = command->kind == TC_COMMAND_add_fabric || command->kind == TC_COMMAND_pose_fabric;
    if (!(size || has_particles) != !command->mesh)
        return TC_REFUSE(error, "%s: its mesh is missing or not wanted", kind->name);
    return size ? tc_mesh_check(command->mesh, *size, error) : TC_OK;
}
