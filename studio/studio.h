// The studio: a world that is operated and reviewed from a browser. client/protocol.ts has what the two say.
#pragma once

#include <stdatomic.h>

#include "scripting/script.h"

typedef struct studio_def {
    const char *file;            // A scenario to open or a recording to review, or NULL for the gallery.
    const char *folder;          // For recordings and meshes. It is made when it is first needed.
    int port;                    // 0 for any that is free.
    const char *tracker;         // HOST:PORT of an OpenIGTLink server, or NULL.
    const char *const *settings; // For `file`, each "name=value".
    int setting_count;
    int64_t seed; // Negative for a new one at each attempt.
    double speed; // Against real time, until the page sets another. 0 is 1.
    const char *backend;
    int threads;
    const atomic_bool *interrupt;
    tc_message_callback *on_ready; // Given the URL.
    tc_message_callback *on_news;  // Recordings that were saved, and what went wrong.
    tc_abandon_callback *on_abandon;
    void *context;
} studio_def;

// Returns after an interrupt, once the recording of any attempt is complete.
tc_status studio_serve(const studio_def *def, tc_error *error);
