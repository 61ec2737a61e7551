// The scenarios that a page may open, which it knows only by their ids.
#pragma once

#include <cjson/cJSON.h>
#include <limits.h>

#include "engine/list.h"

enum { STUDIO_BRIEF_SIZE = 512 };

typedef struct studio_scenario {
    char id[NAME_MAX + 16], title[NAME_MAX + 1], brief[STUDIO_BRIEF_SIZE];
    const char *kind;
    char path[PATH_MAX];
} studio_scenario;

typedef TC_LIST(studio_scenario) studio_gallery;

// The comment that a script starts with, but for lines about its options.
void studio_read_brief(const char *path, char brief[STUDIO_BRIEF_SIZE]);
// `own` is the user's scenario, or NULL. It comes first.
tc_status studio_list_scenarios(studio_gallery *gallery, const char *own, tc_error *error);
tc_status studio_find_scenario(const studio_gallery *gallery, const char *id, studio_scenario *found, tc_error *error);
// Leaves `found` as it is unless one of them is the script at that path.
void studio_match_scenario(const studio_gallery *gallery, const char *path, studio_scenario *found);
// With the recordings that are now in the folder.
cJSON *studio_describe_gallery(const studio_gallery *gallery, const char *folder);
