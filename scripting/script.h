// Runs a Lua scenario against a world, in a sandbox. The same script, settings and seed make the same commands in
// every process.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

#include "formats/names.h"
#include "trocar.h"

enum { TC_SCRIPT_MEBIBYTES = 256, TC_SCRIPT_SECONDS = 5, TC_SCRIPT_SOURCE_LIMIT = TC_MAX_SCENARIO_BYTES };

// Called on another thread if the script has to be stopped while inside a library call, from which it cannot be
// unwound. The world may be used there. It must end the process.
typedef void tc_abandon_callback(void *context, const tc_error *error);

typedef struct tc_script_def {
    const char *path; // Names it in messages, and is where its inputs are looked for.
    const char *source;
    size_t size;
    int64_t seed;
    const char *const *settings; // Each "name=value". The last for a name wins.
    int setting_count;
    int optional_settings; // That many of the first are only on offer: it is no mistake if the script lacks them.
    FILE *output;          // For `print`.
    double seconds;        // Of processor time between steps; 0 for TC_SCRIPT_SECONDS.
    const atomic_bool *interrupt; // May be NULL.
    tc_abandon_callback *on_abandon;
    tc_message_callback *on_warning;
    tc_message_callback *on_input; // Is told the script's name for each file that it is about to read. May be NULL.
    void *context;
} tc_script_def;

typedef struct tc_script tc_script;

// Compiles it. What the definition points to must outlive the script.
tc_status tc_script_create(const tc_script_def *def, tc_script **result, tc_error *error);
void tc_script_destroy(tc_script *script);
// Once only. Messages start with FILE:LINE.
tc_status tc_script_run(tc_script *script, tc_world *world, tc_error *error);
// The last call that the world refused, in its own words and with no line, or NULL.
const tc_error *tc_script_refusal(const tc_script *script);
bool tc_script_asked_for(const tc_script *script, const char *setting_name);
// The line of the call into the world that is in progress, for a world's callbacks.
int tc_script_line(const tc_script *script);
