// Assimp loads many cut-off files as if they were whole, and some it never returns from. These are caught first.
#pragma once

#include "formats/file.h"

// It also mends what Assimp would refuse in a sound STL: capitals, and padding at the end.
// `extension` is lower case, with no dot.
tc_status tc_check_mesh_file(tc_file *file, const char *extension, tc_error *error);
