// The names of files and folders.
#pragma once

#include <limits.h>
#include <stdbool.h>

// After its last slash.
const char *tc_file_name(const char *path);
// The extension has its dot, and any letter case.
bool tc_has_extension(const char *path, const char *extension);
// What a message says after "`path`: ", or all of it if it starts otherwise.
const char *tc_after_path(const char *message, const char *path);
// Where `name` leads from the folder that `neighbour` is in. Returns false if that is too long.
bool tc_path_beside(const char *neighbour, const char *name, char path[PATH_MAX]);
// Puts "-2", "-3" and so on before the extension of `path`, until nothing has that name. Returns false if that is too
// long.
bool tc_number_until_free(char path[PATH_MAX]);

// These follow links.
bool tc_is_folder(const char *path);
bool tc_is_same_file(const char *first, const char *second);
// With its parents. If it returns false, `obstacle` is the one that could not be made, and errno says why.
bool tc_make_folder(const char *path, char obstacle[PATH_MAX]);
