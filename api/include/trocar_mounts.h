/// Laparoscopic mounts: a tool whose shaft pivots about a port. Include trocar.h for this.
#ifndef TROCAR_MOUNTS_H
#define TROCAR_MOUNTS_H

#include "trocar.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Mounts. On a mounted tool, tc_tool_move moves the tip in a straight line, and refuses to turn it.
/// @{
typedef struct tc_mount_def {
    tc_vec port; ///< In the world.
    bool has_axis, has_tip, has_up;
    tc_vec axis; ///< Along the shaft toward the tip, in the tool's frame. By default -y, or the way a blade points.
    tc_vec tip;  ///< In the tool's frame. By default the end of a capsule or a blade, or else the origin.
    tc_vec up;   ///< In the world. By default +y, or -z for a shaft within 10 degrees of vertical.
    double time; ///< For the swing into line with the port, if it needs one. One step by default.
} tc_mount_def;

/// Angles are in degrees, and all zero as the tool was mounted.
typedef struct tc_joints {
    double yaw;       ///< About `up`, by the right-hand rule: within ±180.
    double pitch;     ///< Takes the tip toward `up`: within ±90.
    double roll;      ///< About the shaft, by the right-hand rule.
    double insertion; ///< From the port to the tip. It is never negative.
} tc_joints;

/// What it does not have stays as it is. A `tip` takes the place of yaw, pitch and insertion.
typedef struct tc_steer_def {
    bool has_yaw, has_pitch, has_roll, has_insertion, has_tip;
    tc_joints joints; ///< Where they end.
    tc_vec tip;       ///< In the world. It goes there in a straight line.
    double time;      ///< This and the rest are as in a move.
    bool ease, wait;
} tc_steer_def;

tc_mount_def tc_default_mount_def(void);
tc_steer_def tc_default_steer_def(void);

/// Ends any unfinished move. If the shaft misses the port, it steps while the tool swings into line about its tip.
tc_status tc_tool_mount(tc_world *world, tc_tool tool, const tc_mount_def *def, tc_error *error);
/// The tool stops where it is.
tc_status tc_tool_unmount(tc_world *world, tc_tool tool, tc_error *error);
/// Replaces any move that the tool has not finished.
tc_status tc_tool_steer(tc_world *world, tc_tool tool, const tc_steer_def *def, tc_error *error);
/// `tip` is in the world. Either output may be NULL.
tc_status tc_tool_get_joints(const tc_world *world, tc_tool tool, tc_joints *joints, tc_vec *tip, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
