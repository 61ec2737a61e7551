// Where pages go, and how one links to another.
#pragma once

#include <limits.h>

#include "analysis/grades/cohort.h"

enum { TC_PAGE_NAME_SIZE = 128 };

typedef struct tc_page_name {
    char text[TC_PAGE_NAME_SIZE];
} tc_page_name;

// As tc_check_draft, and it also refuses a name that is not a page's, and a recording under any name.
tc_status tc_check_page_path(const char *path, bool overwrite, tc_error *error);
// A name for each result's debrief, which is safe in a URL and on any file system. No two are the same, and none is
// `taken`, in any letter case. The caller frees them.
tc_status tc_name_debriefs(const tc_cohort *cohort, const char *taken, tc_page_name **names, tc_error *error);
// The relative URL of a folder from a page, which is empty or ends in a slash. Both of their folders exist.
tc_status tc_link_folder(const char *page, const char *folder, char url[PATH_MAX], tc_error *error);
