// The folder that attempts and meshes are kept in. A page can name only what is directly in it, and replace nothing.
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "kernels/error.h"

// These make the folder, and give a path that is not taken: `name` with that extension, and a number if need be.
tc_status studio_name_file(const char *folder, const char *name, const char *extension, char path[PATH_MAX],
                           tc_error *error);
tc_status studio_name_mesh(const char *folder, const char *name, char path[PATH_MAX], tc_error *error);

tc_status studio_find_recording(const char *folder, const char *name, char path[PATH_MAX], tc_error *error);
tc_status studio_find_mesh(const char *folder, const char *name, char path[PATH_MAX], tc_error *error);
