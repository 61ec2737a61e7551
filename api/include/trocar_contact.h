/// Contact and holding: changing colliders, graspers, stitches and attachments, and the forces among them.
#ifndef TROCAR_CONTACT_H
#define TROCAR_CONTACT_H

#include "trocar.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Changes, from the next step
/// @{
tc_status tc_tissue_get_contact(const tc_world *world, tc_tissue tissue, tc_tissue_contact *contact, tc_error *error);
tc_status tc_tissue_set_contact(tc_world *world, tc_tissue tissue, const tc_tissue_contact *contact, tc_error *error);
/// For a probe or a grasper.
tc_status tc_tool_get_collider(const tc_world *world, tc_tool tool, double *friction, tc_collider_def *def,
                               tc_error *error);
tc_status tc_tool_set_collider(tc_world *world, tc_tool tool, double friction, const tc_collider_def *def,
                               tc_error *error);
/// A probe keeps its pose, so the shape's `at` and `rotation` are not used. If it grows, it eases tissue aside.
tc_status tc_probe_reshape(tc_world *world, tc_tool probe, const tc_shape *shape, tc_error *error);
/// About its origin.
tc_status tc_probe_scale(tc_world *world, tc_tool probe, double factor, tc_error *error);
/// Any tool lets go, and is gone. Its last pose can still be read.
tc_status tc_tool_remove(tc_world *world, tc_tool tool, tc_error *error);
/// @}

/// @name Graspers
/// @{
/// `at` is midway between the jaws, which point along +x and close along y. They start open.
typedef struct tc_grasper_def {
    const char *name;
    tc_vec at;
    tc_rotation rotation;
    double length, width; ///< Of a jaw.
    double thickness;     ///< Likewise, or 0 for a third of its width.
    double opening;       ///< The widest gap between them.
    double friction;
    tc_collider_def collider;
} tc_grasper_def;

typedef struct tc_grasper_state {
    double gap;
    bool holding; ///< Both jaws bore on something in the last step, or it has hold of a fabric.
} tc_grasper_state;

tc_grasper_def tc_default_grasper_def(void);
tc_status tc_grasper_create(tc_world *world, const tc_grasper_def *def, tc_tool *grasper, tc_error *error);
bool tc_is_grasper(const tc_world *world, tc_tool tool);
/// As tc_scissors_move, but the jaws stop early on whatever bears their force.
tc_status tc_grasper_move(tc_world *world, tc_tool grasper, double closure, double time, bool wait, tc_error *error);
tc_status tc_grasper_get_state(const tc_world *world, tc_tool grasper, tc_grasper_state *state, tc_error *error);
/// @}

/// @name Stitches and attachments. They are numbered together. Letting go of one twice does nothing.
/// @{
typedef struct tc_thread {
    double length;      ///< That it tightens to, or -1 for the unstressed length of the tissue between its points.
    double speed;       ///< At which it does.
    double max_tension; ///< Past which it tears out, or 0 for never.
} tc_thread;

typedef struct tc_stitch_state {
    tc_thread thread;
    double length; ///< So far.
    double tension;
    bool holding;
} tc_stitch_state;

typedef struct tc_attachment_def {
    tc_point point;
    tc_tool tool;
    double compliance;  ///< In metres for each newton.
    double break_force; ///< 0 for never.
} tc_attachment_def;

tc_thread tc_default_thread(void);
tc_status tc_stitch_create(tc_world *world, tc_point from, tc_point to, const tc_thread *thread, tc_stitch *stitch,
                           tc_error *error);
/// A `length` of -1 leaves it as it is.
tc_status tc_stitch_set(tc_world *world, tc_stitch stitch, const tc_thread *thread, tc_error *error);
tc_status tc_stitch_get_state(const tc_world *world, tc_stitch stitch, tc_stitch_state *state, tc_error *error);
/// These differ only in the cause that their event gives.
tc_status tc_stitch_cut(tc_world *world, tc_stitch stitch, tc_error *error);
tc_status tc_stitch_remove(tc_world *world, tc_stitch stitch, tc_error *error);

/// The point keeps the place that it now has in the tool's frame.
tc_status tc_attachment_create(tc_world *world, const tc_attachment_def *def, tc_attachment *attachment,
                               tc_error *error);
/// On the tool, over the last step. Either output may be NULL.
tc_status tc_attachment_get_force(const tc_world *world, tc_attachment attachment, tc_vec *force, bool *holding,
                                  tc_error *error);
tc_status tc_attachment_release(tc_world *world, tc_attachment attachment, tc_error *error);
/// @}

/// @name Forces
/// @{
/// The part of a tool's wrench that one tissue exerts.
tc_status tc_tool_get_wrench_from(const tc_world *world, tc_tool tool, tc_tissue tissue, tc_wrench *wrench,
                                  tc_error *error);
/// What a tissue exerts on all tools together. The torque is about the world's origin.
tc_status tc_tissue_get_wrench(const tc_world *world, tc_tissue tissue, tc_wrench *wrench, tc_error *error);
/// The pairs that are touching, from 0. Returns false past the last.
bool tc_get_contact(const tc_world *world, int index, tc_contact *contact);
/// Of a free body's centre of mass, and zero for any other tool.
tc_status tc_tool_get_velocity(const tc_world *world, tc_tool tool, tc_vec *velocity, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
