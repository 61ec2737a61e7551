// The debug layers that are drawn over the whole world: forces, the blades' sweeps, and bounds.
#pragma once

#include "render/camera.h"
#include "render/figures/trail.h"
#include "render/stage.h"

// `trails` has one for each tool.
tc_status tc_stage_marks(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_view *view,
                         const tc_camera *camera, tc_error *error);
