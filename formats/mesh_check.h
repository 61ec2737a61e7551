// Assimp loads many cut-off files as if they were whole, and some it never returns from. These are caught first.
#pragma once

#include <stddef.h>

#include "kernels/error.h"

// `extension` is lower case, with no dot.
tc_status tc_check_mesh_bytes(const char *bytes, size_t size, const char *extension, tc_error *error);
