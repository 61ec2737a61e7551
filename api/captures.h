// A capture is recorded as an event whose text is JSON: its name, its view's settings as text, and how many commands
// came before it, since a tool that is made after it but before the next step is not in the picture.
#pragma once

#include "trocar.h"

typedef struct tc_capture_record {
    int64_t step, commands;
    tc_view view;
} tc_capture_record;

tc_status tc_record_capture(tc_world *world, const char *name, const tc_view *view, tc_error *error);
// The last of that name. Messages do not name the file.
tc_status tc_find_capture(const char *recording, const char *name, tc_capture_record *record, tc_error *error);
