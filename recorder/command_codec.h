// A command's stored form: its fields as a JSON object, and its mesh as little-endian 32-bit integers (the two counts,
// the vertices, the triangles).
#pragma once

#include "recorder/schema.h"

struct cJSON;

// Owns what the row points to.
typedef struct tc_encoded_command {
    tc_row row;
    char *fields, *mesh;
} tc_encoded_command;

// Free the result even after a failure.
tc_status tc_encode_command(const tc_command *command, int64_t step, tc_encoded_command *encoded, tc_error *error);
void tc_encoded_command_free(tc_encoded_command *encoded);
// Its fields as they are stored, whatever its kind. `fields` is NULL if they are not a JSON object.
tc_status tc_parse_fields(const tc_row *row, struct cJSON **fields, tc_error *error);
// The command points into the row and to `mesh`, which the caller frees even after a failure.
tc_status tc_decode_command(const tc_row *row, tc_command *command, tc_mesh *mesh, tc_error *error);
// A stored command that is refused is damage: "a command of step N cannot be `done`". Any other status passes through.
tc_status tc_blame_command(tc_status status, int64_t step, const char *done, tc_error *error);
