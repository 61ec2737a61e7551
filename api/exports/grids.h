// Each part of a scene as a VTK grid, where it is now.
#pragma once

#include "api/exports/scenery.h"
#include "formats/vtk_file.h"

// Free the grid even after a failure.
tc_status tc_fill_grid(const tc_replay_moment *moment, tc_scenery *scenery, tc_scene_part part, tc_vtk_grid *grid,
                       tc_error *error);
