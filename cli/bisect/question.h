// What counts as a change, as the user asked for it.
#pragma once

#include "cli/bisect/recording.h"

typedef enum bisect_mode { BISECT_EXACT, BISECT_DISTANCE, BISECT_MEASURE, BISECT_SPEED } bisect_mode;

typedef struct bisect_question {
    bisect_mode mode;
    double tolerance; // Metres, the measure's unit, or a share. For speed it is 0 if it was not given.
    bool is_relative;
    bisect_text measure;
    int64_t samples;
} bisect_question;

tc_status bisect_read_question(const cli_options *options, const bisect_recording *recording, bisect_question *question,
                               tc_error *error);
