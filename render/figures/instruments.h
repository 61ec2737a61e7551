// Tools on the stage. The engine knows only an edge or a reach, so handles and shafts are drawn in proportion to that.
#pragma once

#include "render/camera.h"
#include "render/figures/trail.h"
#include "render/stage.h"

// Only a floor needs the camera, and only its `focus` and `radius`.
tc_status tc_stage_instrument(tc_stage *stage, const tc_tool_state *tool, const tc_trail *trail,
                              const tc_camera *camera, tc_error *error);
// `trails` has one for each tool.
tc_status tc_stage_instruments(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_camera *camera,
                               tc_error *error);
