// A world changes only through these commands. They are listed once, and their records, checks and stored form are
// derived from the list. Every field is an integer under 2^49, which JSON readers keep exactly.
// A field added later must mean "as before" when it is zero, because older recordings lack it.
#pragma once

#include <stddef.h>

#include "engine/lattice/mesh.h"
#include "engine/limits.h"

enum { TC_PARAMETER_BITS = 16, TC_GRAVITY_BITS = 32 };
typedef enum tc_body_shape { TC_BODY_BOX, TC_BODY_ELLIPSOID, TC_BODY_MESH } tc_body_shape;

#define TC_Q16(whole) ((int64_t)(whole)*TC_ONE(TC_PARAMETER_BITS))

// F(command, type, name, least, most)
#define TC_PLACEMENT_FIELDS(F, c)                         \
    F(c, tc_xyz, position, -TC_WORLD_EDGE, TC_WORLD_EDGE) \
    F(c, tc_quaternion, rotation, -TC_ONE(TC_UNIT_BITS), TC_ONE(TC_UNIT_BITS))

#define TC_SOLID_FIELDS(F, c)                             \
    F(c, int64_t, solid, TC_SOLID_SPHERE, TC_SOLID_PLANE) \
    F(c, tc_xyz, half_size, 0, 2 * TC_WORLD_EDGE)         \
    F(c, int64_t, radius, 0, 2 * TC_WORLD_EDGE)

// In Q16 of their SI units, but for Poisson's ratio in Q30.
#define TC_MATERIAL_FIELDS(F, c)                          \
    F(c, int64_t, young, TC_Q16(1), TC_Q16(1000000000))   \
    F(c, int64_t, poisson, 0, 535797171)                  \
    F(c, int64_t, density, TC_Q16(1), TC_Q16(100000))     \
    F(c, int64_t, stiffening, 0, TC_Q16(50))              \
    F(c, int64_t, damping, 0, TC_Q16(1000))               \
    F(c, int64_t, mass_scale, TC_Q16(1), TC_Q16(1000000)) \
    F(c, int64_t, may_sleep, 0, 1)

// `substeps` is 0 for automatic.
#define TC_CONFIGURE_FIELDS(F, c)                                                        \
    F(c, int64_t, rate, 1, TC_MAX_RATE)                                                  \
    F(c, tc_xyz, gravity, -100 * TC_ONE(TC_GRAVITY_BITS), 100 * TC_ONE(TC_GRAVITY_BITS)) \
    F(c, int64_t, drag, 0, TC_Q16(10000))                                                \
    F(c, int64_t, substeps, 0, TC_MAX_SUBSTEPS)

// `position` is the centre of the bounding box, whose sides are `size`.
#define TC_ADD_TISSUE_FIELDS(F, c)                          \
    F(c, int64_t, shape, TC_BODY_BOX, TC_BODY_MESH)         \
    F(c, tc_xyz, size, 1, TC_WORLD_EDGE)                    \
    F(c, int64_t, voxel, TC_MIN_VOXEL, TC_MAX_VOXEL)        \
    TC_PLACEMENT_FIELDS(F, c)                               \
    F(c, tc_xyz, velocity, -TC_STATE_LIMIT, TC_STATE_LIMIT) \
    TC_MATERIAL_FIELDS(F, c)

#define TC_BODY_FIELD(F, c) F(c, int64_t, body, 0, TC_MAX_BODIES - 1)
#define TC_TOOL_FIELD(F, c) F(c, int64_t, tool, 0, TC_MAX_TOOLS - 1)
#define TC_SET_MATERIAL_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_MATERIAL_FIELDS(F, c)
#define TC_ADD_PIN_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_SOLID_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c)
#define TC_ADD_PROBE_FIELDS(F, c) \
    TC_SOLID_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c) F(c, int64_t, friction, 0, TC_Q16(100))
#define TC_ADD_FORCEPS_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c) F(c, int64_t, radius, 1, TC_WORLD_EDGE)
// The pose that the tool reaches at the end of the next step.
#define TC_MOVE_FIELDS(F, c) TC_TOOL_FIELD(F, c) TC_PLACEMENT_FIELDS(F, c)

#define TC_COMMANDS(X)                      \
    X(configure, TC_CONFIGURE_FIELDS)       \
    X(add_tissue, TC_ADD_TISSUE_FIELDS)     \
    X(set_material, TC_SET_MATERIAL_FIELDS) \
    X(wake, TC_BODY_FIELD)                  \
    X(add_pin, TC_ADD_PIN_FIELDS)           \
    X(add_probe, TC_ADD_PROBE_FIELDS)       \
    X(add_forceps, TC_ADD_FORCEPS_FIELDS)   \
    X(move, TC_MOVE_FIELDS)                 \
    X(close, TC_TOOL_FIELD)                 \
    X(open, TC_TOOL_FIELD)

#define TC_DECLARE_FIELD(c, type, name, least, most) type name;
#define TC_DECLARE_RECORD(c, FIELDS)  \
    typedef struct tc_##c##_command { \
        FIELDS(TC_DECLARE_FIELD, c)   \
    } tc_##c##_command;
TC_COMMANDS(TC_DECLARE_RECORD)

typedef struct tc_material_values {
    TC_MATERIAL_FIELDS(TC_DECLARE_FIELD, unused)
} tc_material_values;

// Copies the material's fields between any two records that have them: `from` is a pointer, `to` a variable in scope.
#define TC_COPY_FIELD(from, type, name, least, most) to->name = (from)->name;
#define TC_COPY_MATERIAL(from) TC_MATERIAL_FIELDS(TC_COPY_FIELD, from)

#define TC_COMMAND_ID(c, FIELDS) TC_COMMAND_##c,
typedef enum tc_command_kind { TC_COMMANDS(TC_COMMAND_ID) TC_COMMAND_KINDS } tc_command_kind;

#define TC_COMMAND_MEMBER(c, FIELDS) tc_##c##_command c;
typedef struct tc_command {
    tc_command_kind kind;
    const char *name;    // Of what it adds; may be NULL. It has no effect on the physics.
    const tc_mesh *mesh; // For a tissue of that shape.
    union {
        TC_COMMANDS(TC_COMMAND_MEMBER)
    };
} tc_command;

typedef struct tc_field_info {
    const char *name;
    size_t offset; // In a tc_command.
    int count;
    int64_t least, most;
} tc_field_info;

typedef struct tc_command_info {
    const char *name;
    const tc_field_info *fields;
    int field_count;
} tc_command_info;

extern const tc_command_info tc_command_kinds[TC_COMMAND_KINDS];

int64_t tc_command_value(const tc_command *command, const tc_field_info *field, int index);
void tc_command_set_value(tc_command *command, const tc_field_info *field, int index, int64_t value);
// Checks what can be checked without a world.
tc_status tc_command_check(const tc_command *command, tc_error *error);
