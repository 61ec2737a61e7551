// The shell with the cuts taken out of it: its triangles split along the walls, and the walls clipped to its inside.
#pragma once

#include "engine/surfaces/walls.h"

// The surface starts with the shell's vertices and then the walls', and no faces.
tc_status tc_arrange(const tc_shell *shell, const tc_walls *walls, tc_body_surface *surface, tc_error *error);
