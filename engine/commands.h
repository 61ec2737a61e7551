// A world changes only through these commands. They are listed once, and their records, checks and stored form are
// derived from the list. Every field is an integer under 2^49, which JSON readers keep exactly.
// A field added later must mean "as before" when it is zero, because older recordings lack it.
#pragma once

#include <stddef.h>

#include "engine/fabrics/commands.h"
#include "engine/forms/form.h"
#include "engine/lattice/grid.h"
#include "engine/limits.h"
#include "kernels/schedule.h"

enum {
    TC_PARAMETER_BITS = 16,
    TC_GRAVITY_BITS = 32,
    TC_KILOGRAM_BITS = 38,
    TC_NEWTON_BITS = 40,
    TC_COMPLIANCE_BITS = 40
};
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

// Two things collide unless either one `passes` the other's layer, for which it has a bit.
#define TC_FILTER_FIELDS(F, c)                     \
    F(c, int64_t, layer, 0, TC_CONTACT_LAYERS - 1) \
    F(c, int64_t, passes, 0, TC_ONE(TC_CONTACT_LAYERS) - 1)

#define TC_CONTACT_FIELDS(F, c)             \
    F(c, int64_t, friction, 0, TC_Q16(100)) \
    F(c, int64_t, margin, 0, TC_MAX_VOXEL)  \
    TC_FILTER_FIELDS(F, c)                  \
    F(c, int64_t, meets_tissue, 0, 1)       \
    F(c, int64_t, meets_itself, 0, 1)

// A probe with a `mass`, in TC_KILOGRAM_BITS, is a free body. `force` is that of each jaw, in TC_NEWTON_BITS.
#define TC_COLLIDER_FIELDS(F, c)                            \
    F(c, int64_t, friction, 0, TC_Q16(100))                 \
    F(c, int64_t, stickiness, 0, TC_Q16(10000000))          \
    F(c, int64_t, release_distance, 0, TC_MAX_VOXEL)        \
    TC_FILTER_FIELDS(F, c)                                  \
    F(c, int64_t, mass, 0, 1000 * TC_ONE(TC_KILOGRAM_BITS)) \
    F(c, int64_t, force, 0, 500 * TC_ONE(TC_NEWTON_BITS))   \
    F(c, int64_t, is_one_way, 0, 1)                         \
    F(c, int64_t, is_off, 0, 1)                             \
    F(c, int64_t, dents, 0, 1)

// With a `resolution` it is a mesh, whose bounding box has that `size` and `corner`, and `radius` is its margin.
#define TC_FORM_FIELDS(F, c)                                    \
    F(c, int64_t, taper, -2 * TC_WORLD_EDGE, 2 * TC_WORLD_EDGE) \
    F(c, int64_t, resolution, 0, TC_MAX_FIELD_RESOLUTION)       \
    F(c, tc_xyz, size, 0, TC_WORLD_EDGE)                        \
    F(c, tc_xyz, corner, -TC_WORLD_EDGE, TC_WORLD_EDGE)

// `substeps` is 0 for automatic.
#define TC_CONFIGURE_FIELDS(F, c)                                                        \
    F(c, int64_t, rate, 1, TC_MAX_RATE)                                                  \
    F(c, tc_xyz, gravity, -100 * TC_ONE(TC_GRAVITY_BITS), 100 * TC_ONE(TC_GRAVITY_BITS)) \
    F(c, int64_t, drag, 0, TC_Q16(10000))                                                \
    F(c, int64_t, substeps, 0, TC_MAX_SUBSTEPS)                                          \
    F(c, int64_t, solver, 0, TC_SOLVER_COUNT - 1)

// `position` is the centre of the bounding box, whose sides are `size`.
#define TC_ADD_TISSUE_FIELDS(F, c)                          \
    F(c, int64_t, shape, TC_BODY_BOX, TC_BODY_MESH)         \
    F(c, tc_xyz, size, 1, TC_WORLD_EDGE)                    \
    F(c, int64_t, voxel, TC_MIN_VOXEL, TC_MAX_VOXEL)        \
    TC_PLACEMENT_FIELDS(F, c)                               \
    F(c, tc_xyz, velocity, -TC_STATE_LIMIT, TC_STATE_LIMIT) \
    TC_MATERIAL_FIELDS(F, c) TC_CONTACT_FIELDS(F, c)

#define TC_BODY_FIELD(F, c) F(c, int64_t, body, 0, TC_MAX_BODIES - 1)
#define TC_TOOL_FIELD(F, c) F(c, int64_t, tool, 0, TC_MAX_TOOLS - 1)
#define TC_SET_MATERIAL_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_MATERIAL_FIELDS(F, c)
#define TC_ADD_PIN_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_SOLID_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c)
#define TC_ADD_PROBE_FIELDS(F, c) \
    TC_SOLID_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c) TC_COLLIDER_FIELDS(F, c) TC_FORM_FIELDS(F, c)
#define TC_ADD_FORCEPS_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c) F(c, int64_t, radius, 1, TC_WORLD_EDGE)
// The pose that the tool reaches at the end of the next step.
#define TC_MOVE_FIELDS(F, c) TC_TOOL_FIELD(F, c) TC_PLACEMENT_FIELDS(F, c)

// The two ends of the edge are in the tool's frame.
#define TC_ADD_SCALPEL_FIELDS(F, c)                   \
    TC_PLACEMENT_FIELDS(F, c)                         \
    F(c, tc_xyz, tip, -TC_WORLD_EDGE, TC_WORLD_EDGE)  \
    F(c, tc_xyz, heel, -TC_WORLD_EDGE, TC_WORLD_EDGE) \
    F(c, int64_t, cutting, 0, 1)
// `reach` is from the pivot to the tips, and `gape` between the tips when they are wide open.
#define TC_ADD_SCISSORS_FIELDS(F, c)                  \
    TC_PLACEMENT_FIELDS(F, c)                         \
    F(c, int64_t, reach, TC_MIN_VOXEL, TC_WORLD_EDGE) \
    F(c, int64_t, gape, TC_MIN_VOXEL, TC_WORLD_EDGE)
#define TC_SET_CUTTING_FIELDS(F, c) TC_TOOL_FIELD(F, c) F(c, int64_t, cutting, 0, 1)
// How far shut scissors or a grasper are at the end of the next step.
#define TC_SET_JAWS_FIELDS(F, c) TC_TOOL_FIELD(F, c) F(c, int64_t, closure, 0, TC_Q16(1))
#define TC_LIMIT_COPIES_FIELDS(F, c) F(c, int64_t, most, 0, TC_MAX_COPIES)
#define TC_REBUILD_FIELDS(F, c) TC_BODY_FIELD(F, c) F(c, int64_t, voxel, TC_MIN_VOXEL, TC_MAX_VOXEL)

// Strains are in TC_PRESTRETCH_BITS, and the rest in Q16 of their SI units.
#define TC_WHOLE_STRAIN TC_ONE(TC_PRESTRETCH_BITS)
#define TC_YIELDING_FIELDS(F, c)                \
    F(c, int64_t, toughness, 0, TC_Q16(100000)) \
    F(c, int64_t, yield, 0, TC_WHOLE_STRAIN)    \
    F(c, int64_t, creep, 0, TC_Q16(10000))      \
    F(c, int64_t, recovery, 0, TC_Q16(10000))   \
    F(c, int64_t, cap, 0, TC_WHOLE_STRAIN)
#define TC_SET_YIELDING_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_YIELDING_FIELDS(F, c)
// Along the lattice's axes.
#define TC_SET_PRESTRAIN_FIELDS(F, c) \
    TC_BODY_FIELD(F, c) F(c, tc_xyz, prestrain, -TC_WHOLE_STRAIN / 3, TC_WHOLE_STRAIN / 2)
// 0xRRGGBB, or -1 to leave it to the picture.
#define TC_SET_COLOUR_FIELDS(F, c) TC_BODY_FIELD(F, c) F(c, int64_t, colour, -1, 0xFFFFFF)
// A `young` of 0 and a `toughness` of -1 are the body's own.
#define TC_REGION_FIELDS(F, c)                  \
    TC_SET_COLOUR_FIELDS(F, c)                  \
    F(c, int64_t, young, 0, TC_Q16(1000000000)) \
    F(c, int64_t, toughness, -1, TC_Q16(100000))
// Under the layers so far. A `thickness` of 0 is all the rest, and a `facing` of zero is all round.
#define TC_ADD_LAYER_FIELDS(F, c)                    \
    TC_REGION_FIELDS(F, c)                           \
    F(c, int64_t, thickness, 0, TC_WORLD_EDGE)       \
    F(c, int64_t, prestrain, 0, TC_WHOLE_STRAIN / 2) \
    F(c, tc_xyz, facing, -TC_ONE(TC_UNIT_BITS), TC_ONE(TC_UNIT_BITS))
// Placed in the world as the body was when it was made. With `is_ellipsoid`, it is the one that fills `half_size`.
#define TC_ADD_INCLUSION_FIELDS(F, c) \
    TC_REGION_FIELDS(F, c) TC_SOLID_FIELDS(F, c) TC_PLACEMENT_FIELDS(F, c) F(c, int64_t, is_ellipsoid, 0, 1)

#define TC_SET_CONTACT_FIELDS(F, c) TC_BODY_FIELD(F, c) TC_CONTACT_FIELDS(F, c)
#define TC_SET_COLLIDER_FIELDS(F, c) TC_TOOL_FIELD(F, c) TC_COLLIDER_FIELDS(F, c)
#define TC_RESHAPE_FIELDS(F, c) TC_TOOL_FIELD(F, c) TC_SOLID_FIELDS(F, c) TC_FORM_FIELDS(F, c)
// A length each second.
#define TC_SET_PUSH_OUT_FIELDS(F, c) F(c, int64_t, speed, 1, 10 * TC_ONE(TC_LENGTH_BITS))
// `half_size` is that of one jaw, and `opening` is the widest gap between the two.
#define TC_ADD_GRASPER_FIELDS(F, c) \
    TC_PLACEMENT_FIELDS(F, c)       \
    F(c, tc_xyz, half_size, 1, TC_WORLD_EDGE) F(c, int64_t, opening, 1, TC_WORLD_EDGE) TC_COLLIDER_FIELDS(F, c)

// A material point: its place in lattice coordinates, which is in the cell of that copy, and the place nearest to it
// that is on the copy's own side of the cuts.
#define TC_LATTICE_EDGE ((int64_t)TC_MAX_RESOLUTION * TC_VOXEL_SIDE)
#define TC_END_FIELDS(F, c, end)                    \
    F(c, int64_t, end##_body, 0, TC_MAX_BODIES - 1) \
    F(c, int64_t, end##_copy, 0, INT32_MAX)         \
    F(c, tc_xyz, end##_place, 0, TC_LATTICE_EDGE)   \
    F(c, tc_xyz, end##_anchor, 0, TC_LATTICE_EDGE)
// Stitches and attachments are numbered together, as ties. One that has a `strength` of 0 never gives way.
#define TC_TIE_FIELD(F, c) F(c, int64_t, tie, 0, TC_MAX_TIES - 1)
#define TC_STRENGTH_FIELD(F, c) F(c, int64_t, strength, 0, 500 * TC_ONE(TC_NEWTON_BITS))
#define TC_THREAD_FIELDS(F, c)                  \
    F(c, int64_t, length, 0, 4 * TC_WORLD_EDGE) \
    F(c, int64_t, speed, 1, 10 * TC_ONE(TC_LENGTH_BITS)) TC_STRENGTH_FIELD(F, c)
#define TC_ADD_STITCH_FIELDS(F, c) TC_END_FIELDS(F, c, from) TC_END_FIELDS(F, c, to) TC_THREAD_FIELDS(F, c)
#define TC_SET_STITCH_FIELDS(F, c) TC_TIE_FIELD(F, c) TC_THREAD_FIELDS(F, c)
#define TC_ADD_ATTACHMENT_FIELDS(F, c) \
    TC_END_FIELDS(F, c, point)         \
    TC_TOOL_FIELD(F, c) F(c, int64_t, compliance, 0, 500 * TC_ONE(TC_COMPLIANCE_BITS)) TC_STRENGTH_FIELD(F, c)
#define TC_RELEASE_FIELDS(F, c) TC_TIE_FIELD(F, c) F(c, int64_t, is_cut, 0, 1)

#define TC_SNAPSHOT_FIELDS(F, c) F(c, int64_t, id, 1, INT32_MAX)

#define TC_COMMANDS(X)                          \
    X(configure, TC_CONFIGURE_FIELDS)           \
    X(add_tissue, TC_ADD_TISSUE_FIELDS)         \
    X(set_material, TC_SET_MATERIAL_FIELDS)     \
    X(wake, TC_BODY_FIELD)                      \
    X(add_pin, TC_ADD_PIN_FIELDS)               \
    X(add_probe, TC_ADD_PROBE_FIELDS)           \
    X(add_forceps, TC_ADD_FORCEPS_FIELDS)       \
    X(move, TC_MOVE_FIELDS)                     \
    X(close, TC_TOOL_FIELD)                     \
    X(open, TC_TOOL_FIELD)                      \
    X(add_scalpel, TC_ADD_SCALPEL_FIELDS)       \
    X(add_scissors, TC_ADD_SCISSORS_FIELDS)     \
    X(set_cutting, TC_SET_CUTTING_FIELDS)       \
    X(set_jaws, TC_SET_JAWS_FIELDS)             \
    X(limit_copies, TC_LIMIT_COPIES_FIELDS)     \
    X(rebuild, TC_REBUILD_FIELDS)               \
    X(set_yielding, TC_SET_YIELDING_FIELDS)     \
    X(set_prestrain, TC_SET_PRESTRAIN_FIELDS)   \
    X(set_colour, TC_SET_COLOUR_FIELDS)         \
    X(add_layer, TC_ADD_LAYER_FIELDS)           \
    X(add_inclusion, TC_ADD_INCLUSION_FIELDS)   \
    X(set_contact, TC_SET_CONTACT_FIELDS)       \
    X(set_push_out, TC_SET_PUSH_OUT_FIELDS)     \
    X(set_collider, TC_SET_COLLIDER_FIELDS)     \
    X(reshape, TC_RESHAPE_FIELDS)               \
    X(remove, TC_TOOL_FIELD)                    \
    X(add_grasper, TC_ADD_GRASPER_FIELDS)       \
    X(add_stitch, TC_ADD_STITCH_FIELDS)         \
    X(set_stitch, TC_SET_STITCH_FIELDS)         \
    X(add_attachment, TC_ADD_ATTACHMENT_FIELDS) \
    X(release, TC_RELEASE_FIELDS)               \
    X(snapshot, TC_SNAPSHOT_FIELDS)             \
    X(restore, TC_SNAPSHOT_FIELDS)              \
    X(discard, TC_SNAPSHOT_FIELDS)              \
    TC_FABRIC_COMMANDS(X)

#define TC_DECLARE_FIELD(c, type, name, least, most) type name;
#define TC_DECLARE_RECORD(c, FIELDS)  \
    typedef struct tc_##c##_command { \
        FIELDS(TC_DECLARE_FIELD, c)   \
    } tc_##c##_command;
TC_COMMANDS(TC_DECLARE_RECORD)

typedef struct tc_material_values {
    TC_MATERIAL_FIELDS(TC_DECLARE_FIELD, unused)
} tc_material_values;

typedef struct tc_yielding_values {
    TC_YIELDING_FIELDS(TC_DECLARE_FIELD, unused)
} tc_yielding_values;

typedef struct tc_contact_values {
    TC_CONTACT_FIELDS(TC_DECLARE_FIELD, unused)
} tc_contact_values;

typedef struct tc_collider_values {
    TC_COLLIDER_FIELDS(TC_DECLARE_FIELD, unused)
} tc_collider_values;

typedef struct tc_fabric_settings {
    TC_FABRIC_SETTING_FIELDS(TC_DECLARE_FIELD, unused)
} tc_fabric_settings;

// Each copies its fields between any two records that have them: `from` is a pointer, `to` a variable in scope.
#define TC_COPY_FIELD(from, type, name, least, most) to->name = (from)->name;
#define TC_COPY_MATERIAL(from) TC_MATERIAL_FIELDS(TC_COPY_FIELD, from)
#define TC_COPY_CONTACT(from) TC_CONTACT_FIELDS(TC_COPY_FIELD, from)
#define TC_COPY_COLLIDER(from) TC_COLLIDER_FIELDS(TC_COPY_FIELD, from)
#define TC_COPY_FABRIC_SETTINGS(from) TC_FABRIC_SETTING_FIELDS(TC_COPY_FIELD, from)
#define TC_COPY_FORM(from) TC_SOLID_FIELDS(TC_COPY_FIELD, from) TC_FORM_FIELDS(TC_COPY_FIELD, from)

#define TC_COMMAND_ID(c, FIELDS) TC_COMMAND_##c,
typedef enum tc_command_kind { TC_COMMANDS(TC_COMMAND_ID) TC_COMMAND_KINDS } tc_command_kind;

#define TC_COMMAND_MEMBER(c, FIELDS) tc_##c##_command c;
typedef struct tc_command {
    tc_command_kind kind;
    const char *name;    // Of what it adds; may be NULL. It has no effect on the physics.
    const tc_mesh *mesh; // For a tissue or a probe of that shape, or a fabric.
    // What that mesh comes to, if it is known. It is never recorded, and may be NULL.
    const struct tc_blueprint *blueprint;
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
