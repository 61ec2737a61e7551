// The experiments that come with the program. They are found from where it is, so an installation can be moved.
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "engine/list.h"

typedef struct tc_shipped_file {
    char name[2 * NAME_MAX + 2]; // With no extension, as "wedge" or "tasks/incision".
    char path[PATH_MAX];
} tc_shipped_file;
typedef TC_LIST(tc_shipped_file) tc_shipped_files;

tc_status tc_find_shipped_folder(char folder[PATH_MAX], tc_error *error);
// Whether that folder is a checkout's, which its developer may write to, and not an installation's.
bool tc_runs_from_checkout(void);
// Those with that extension, such as ".lua": the folder's own in order, and then its subfolders'. Free `items`.
tc_status tc_list_shipped(const char *extension, tc_shipped_files *files, tc_error *error);
