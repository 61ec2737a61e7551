// What a search needs to know of its recording.
#pragma once

#include "cli/bisect/cache.h"
#include "cli/cli.h"
#include "engine/limits.h"
#include "engine/list.h"

typedef struct bisect_recording {
    bisect_text path;     // Absolute.
    bisect_text scenario; // Its path as `run` was given it.
    int64_t steps, seed;
    double seconds;         // Simulated.
    uint64_t digest;        // Of every row.
    tc_indices awake_steps; // Those in which passes ran.
    char *source;           // NULL if no script made it.
    bool is_branch;         // Then its script made only the end of it.
    cJSON *settings;        // From each parameter's name to "name=value".
    cJSON *measures;        // Their names are its keys.
    struct {
        char name[TC_NAME_SIZE];
        int64_t nodes; // Before any cut.
    } bodies[TC_MAX_BODIES];
} bisect_recording;

// It checks the hash chain. Free it even after a failure.
tc_status bisect_read_recording(const char *path, bisect_recording *recording, tc_error *error);
// Refuses one that its own script cannot make again.
tc_status bisect_check_script(const bisect_recording *recording, tc_error *error);
void bisect_free_recording(bisect_recording *recording);
// Such as "node 17 of 'liver'". `body` is -1 for what is not part of one.
bisect_text bisect_name_element(const bisect_recording *recording, const char *element, int64_t body, int64_t id);
