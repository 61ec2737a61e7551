// What a world keeps of a mounted tool. The engine knows nothing of mounts: it sees only the poses made from them.
#pragma once

#include "api/quantise.h"

typedef struct tc_mount {
    bool is_mounted;
    tc_vec port;
    tc_vec forward, up; // Unit vectors at right angles, in the world, with every angle zero.
    tc_rotation home;   // The tool's rotation then.
    tc_vec tip;         // In the tool's frame.
    tc_joints joints;   // Kept, since a pose cannot tell how many times the shaft has rolled.

    // The ends of the steer in progress.
    tc_joints from, to;
    bool follows_line;
    tc_vec from_reach, to_reach; // From the port to the tip.
} tc_mount;

// Takes the joints `share` of the way through their steer, and gives the pose for that.
tc_status tc_mount_advance(tc_mount *mount, double share, tc_move_command *pose, tc_error *error);
// tc_tool_move, for a mounted tool.
tc_status tc_move_tip(tc_world *world, tc_tool tool, const tc_move_def *move, tc_error *error);
