// An input is a line of options, such as "format=tum units=mm", and then a motion file.
#include <math.h>
#include <string.h>

#include "formats/motion/motion_file.h"
#include "tests/fuzz/harness.h"

enum { LONGEST_OPTIONS = 255 };

static tc_motion_file_def read_options(char *line) {
    tc_motion_file_def def = {0};
    static const char *const keys[] = {
        "format=", "units=", "reference=", "columns=", "quaternion=", "euler=", "angles=", "time_unit=", "held="};
    const char **values[] = {&def.format, &def.units,  &def.reference, &def.columns, &def.quaternion,
                             &def.euler,  &def.angles, &def.time_unit, &def.held};
    for (char *word; (word = strsep(&line, " "));) {
        for (size_t i = 0; i < TC_COUNT_OF(keys); i++)
            if (strncmp(word, keys[i], strlen(keys[i])) == 0) *values[i] = word + strlen(keys[i]);
        if (strncmp(word, "rate=", strlen("rate=")) == 0) def.rate = strtod(word + strlen("rate="), NULL);
    }
    return def;
}

// What the recorder and the scorer take for granted.
static void expect_sound(const tc_tracking *tracking) {
    TC_ASSERT(tracking->tool_count > 0 && tracking->rate >= 1 && tracking->times.items[0] == 0);
    for (int32_t i = 1; i < tracking->times.count; i++)
        TC_ASSERT(tracking->times.items[i] > tracking->times.items[i - 1]);
    for (const tc_tracked_tool *tool = tracking->tools; tool < tracking->tools + tracking->tool_count; tool++) {
        int32_t frame = -1;
        TC_ASSERT(tool->name[0] && tool->samples.count > 0 && isfinite(tool->path_length));
        TC_EACH(const tc_motion_sample, sample, tool->samples) {
            const double *q = sample->attitude;
            TC_ASSERT(sample->frame > frame && sample->frame < tracking->times.count && isfinite(sample->gripper));
            TC_ASSERT(fabs(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-9);
            TC_ASSERT(tc_sample_distance(sample, &(tc_motion_sample){0}) < 4 * TC_MAX_MOTION_METRES);
            frame = sample->frame;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tc_slice text = {(const char *)bytes, size};
    const tc_slice first = tc_take_until(&text, '\n');
    char line[LONGEST_OPTIONS + 1] = "";
    memcpy(line, first.at, first.size < LONGEST_OPTIONS ? first.size : LONGEST_OPTIONS);
    const tc_motion_file_def def = read_options(line);
    tc_tracking tracking = {0};
    tc_error error = {0};
    const tc_status status = tc_read_motion_text(text, &def, &tracking, &error);
    if (status == TC_OK) expect_sound(&tracking);
    TC_ASSERT(status == TC_OK || (status == TC_BAD_INPUT && error.message[0]));
    tc_tracking_free(&tracking);
    return 0;
}
