/// The commands that every other call comes down to. Include trocar.h, not this.
#ifndef TROCAR_COMMANDS_H
#define TROCAR_COMMANDS_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Commands
/// @{
/// One field of a command: a word, or else numbers.
typedef struct tc_command_field {
    const char *key;
    const char *word; ///< A choice, such as "capsule", or the name of a tissue, a tool or a fabric.
    /// In SI units. A switch is 0 or 1, a rotation is w, x, y and z, and a thing is its id less one.
    const double *numbers;
    int count;
} tc_command_field;

/// Kinds and keys are those of a recording. A field that is left out is zero, no turn, or none if it can be none.
typedef struct tc_command_def {
    const char *kind;
    const char *name; ///< Of what it adds, or NULL.
    const tc_command_field *fields;
    int field_count;
    const tc_surface *mesh; ///< In metres, or NULL.
} tc_command_def;

/// Applies and records one command, and takes no step. `id`, which may be NULL, is given that of the tissue, tool,
/// fabric, stitch, attachment or flow that it made, or 0. Snapshots have their own calls, and are refused.
tc_status tc_world_command(tc_world *world, const tc_command_def *def, int32_t *id, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
