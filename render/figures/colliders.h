// Probes, floors and graspers on the stage, in the shapes that they collide with.
#pragma once

#include "render/camera.h"
#include "render/stage.h"

// A plane is drawn round the camera's focus, and fades away from there.
tc_status tc_stage_collider(tc_stage *stage, const tc_tool_state *tool, const tc_camera *camera, tc_error *error);
// If no plane is on the stage, something at the height `y` for the tissue's shadow to fall on.
tc_status tc_stage_ground(tc_stage *stage, const tc_camera *camera, float y, tc_error *error);
// Takes in free bodies and mesh probes, but none so long or so far off that the tissue would be lost in the picture.
void tc_frame_colliders(tc_framing *framing, const tc_sim *sim);
