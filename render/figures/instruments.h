// Tools on the stage. The engine knows only an edge or a reach, so handles and shafts are drawn in proportion to that.
#pragma once

#include "render/camera.h"
#include "render/figures/trail.h"
#include "render/stage.h"

// `trails` has one for each tool. A plane is drawn round the camera's focus, and fades away from there.
tc_status tc_stage_instruments(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_camera *camera,
                               tc_error *error);
// If no plane is on the stage, something at the height `y` for the tissue's shadow to fall on.
tc_status tc_stage_ground(tc_stage *stage, const tc_camera *camera, float y, tc_error *error);
