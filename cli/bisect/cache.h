// The folder that a search works in. One search holds it at a time, and any of it may be deleted between searches.
//
// These statuses mean the same all through cli/bisect. TC_UNAVAILABLE: that revision cannot be tested here.
// TC_BAD_INPUT: its program failed. Any other failure ends the search.
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "cli/process.h"
#include "formats/file.h"

// A path or a sentence, by value.
typedef struct bisect_text {
    char text[PATH_MAX];
} bisect_text;

bisect_text bisect_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef struct bisect_cache {
    bisect_text folder; // Absolute.
} bisect_cache;

// NULL is the user's own. It waits for any other search to end, and holds the folder until this process does.
tc_status bisect_open_cache(bisect_cache *cache, const char *folder, tc_error *error);
bisect_text bisect_cached(const bisect_cache *cache, const char *name);
// With its parents.
tc_status bisect_make_folder(const char *path, tc_error *error);
// Replaces a file with that text.
tc_status bisect_write_file(const char *path, const char *text, tc_error *error);
// Runs a program that writes to the cache. It fails if the program did and the disk is full, as no revision is to
// blame.
tc_status bisect_run(const bisect_cache *cache, const cli_process_def *def, double time_limit_seconds, int *exit_status,
                     tc_error *error);
// The first line of a file that holds `word`, or else its last line.
bisect_text bisect_find_line(const char *path, const char *word);
