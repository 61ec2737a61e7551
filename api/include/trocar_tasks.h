/// What a trainee is asked to do. Include trocar.h, not this.
#ifndef TROCAR_TASKS_H
#define TROCAR_TASKS_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Tasks
/// @{
/// Something that must not be cut.
typedef struct tc_hazard {
    const char *name; ///< With no shape, that of a layer, an inclusion, a tissue or a fabric.
    bool has_shape;
    tc_shape shape; ///< A sphere, a capsule or a box.
} tc_hazard;

/// Its places are at rest: where the material was when its tissue was made.
typedef struct tc_task_def {
    const char *name;
    tc_polyline line;  ///< To cut along, or the wound to close.
    tc_polyline marks; ///< Where the ends of stitches belong.
    tc_vec up;         ///< Distances from the line and the marks are measured across this.
    const tc_hazard *avoid;
    int avoid_count;
    const char *lesion;   ///< The name of an inclusion to find or to remove, or NULL.
    const tc_tool *tools; ///< That the trainee holds. With none, they are those that move.
    int tool_count;
    double start;       ///< The time before which nothing is scored.
    const char *rubric; ///< A JSON file, or NULL.
    bool synthetic;     ///< A script stands in for the trainee.
} tc_task_def;

tc_task_def tc_default_task_def(void);
/// Records the task with its rubric, so that scoring needs no other file. It has no effect on the physics. What it
/// names must exist already. A later task replaces it.
tc_status tc_task_set(tc_world *world, const tc_task_def *def, tc_error *error);
/// Records a task from the JSON of a recording's `task` event, in which all that it names is spelt out already. The
/// rubric is JSON too, or NULL for none.
tc_status tc_task_set_recorded(tc_world *world, const char *task, const char *rubric, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
