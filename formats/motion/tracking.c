#include "formats/motion/tracking.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tc_tracking_free(tc_tracking *tracking) {
    for (int tool = 0; tool < tracking->tool_count; tool++) free(tracking->tools[tool].samples.items);
    free(tracking->times.items);
    free(tracking->warnings.items);
}

tc_status tc_tracking_warn(tc_tracking *tracking, tc_error *error, const char *format, ...) {
    tc_motion_note note;
    va_list values;
    va_start(values, format);
    vsnprintf(note.text, sizeof note.text, format, values);
    va_end(values);
    TC_APPEND(tracking->warnings, error, note);
    return TC_OK;
}

int tc_find_tracked_tool(const tc_tracking *tracking, tc_slice name) {
    for (int tool = 0; tool < tracking->tool_count; tool++)
        if (tc_slice_is(name, tracking->tools[tool].name)) return tool;
    return -1;
}

tc_status tc_choose_tracked_tool(const tc_tracking *tracking, tc_slice name, int *tool, tc_error *error) {
    *tool = tc_find_tracked_tool(tracking, name);
    if (*tool < 0 && tc_slice_ends(name, "Transform"))
        *tool = tc_find_tracked_tool(tracking, (tc_slice){name.at, name.size - strlen("Transform")});
    if (*tool >= 0) return TC_OK;
    char names[TC_MESSAGE_SIZE / 2] = "", start[2 * TC_NAME_SIZE];
    snprintf(start, sizeof start, "%.*sTo", TC_SHOWN(name));
    int matches = 0;
    for (int i = 0; i < tracking->tool_count; i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", tracking->tools[i].name);
        if (tc_slice_starts(tc_slice_of(tracking->tools[i].name), start)) *tool = i, matches++;
    }
    return matches == 1 ? TC_OK : TC_REFUSE(error, "it has no tool '%.*s': choose from %s", TC_SHOWN(name), names);
}

tc_status tc_add_tracked_tool(tc_tracking *tracking, tc_slice name, int *tool, tc_error *error) {
    if (tracking->tool_count == TC_MAX_MOTION_TOOLS)
        return TC_REFUSE(error, "it has more than the limit of %d tools", TC_MAX_MOTION_TOOLS);
    if (name.size == 0 || name.size >= TC_NAME_SIZE)
        return TC_REFUSE(error, "a tool's name must have 1 to %d bytes, unlike '%.*s'", TC_NAME_SIZE - 1,
                         TC_SHOWN(name));
    for (size_t i = 0; i < name.size; i++)
        if ((unsigned char)name.at[i] < ' ') return TC_REFUSE(error, "a tool's name has a control character in it");
    if (tc_find_tracked_tool(tracking, name) >= 0)
        return TC_REFUSE(error, "two tools are named '%.*s'", TC_SHOWN(name));
    *tool = tracking->tool_count++;
    tracking->tools[*tool] = (tc_tracked_tool){0};
    memcpy(tracking->tools[*tool].name, name.at, name.size);
    return TC_OK;
}

void tc_remove_tracked_tool(tc_tracking *tracking, int tool) {
    tc_tracked_tool *gone = &tracking->tools[tool];
    free(gone->samples.items);
    memmove(gone, gone + 1, (size_t)(--tracking->tool_count - tool) * sizeof *gone);
}

static tc_status refuse_size(tc_error *error) {
    return TC_REFUSE(error, "it has more than the limit of %d samples: split the file", TC_MAX_MOTION_SAMPLES);
}

tc_status tc_begin_frame(tc_tracking *tracking, tc_stamp time, int64_t line, tc_error *error) {
    const int32_t count = tracking->times.count;
    if (count == 0) tracking->origin = time;
    const tc_stamp elapsed = time - tracking->origin, last = count > 0 ? tracking->times.items[count - 1] : -1;
    if (elapsed < last)
        return TC_REFUSE(error, "time runs backwards: this is earlier than line %" PRId64, tracking->line);
    if (elapsed > TC_MAX_MOTION_DAYS * TC_DAY)
        return TC_REFUSE(error, "its time is more than %d days after the first: correct it, or give --time-unit",
                         TC_MAX_MOTION_DAYS);
    tracking->line = line;
    if (elapsed == last) return TC_OK;
    if (count == TC_MAX_MOTION_SAMPLES) return refuse_size(error);
    TC_APPEND(tracking->times, error, (int64_t)elapsed);
    return TC_OK;
}

bool tc_is_same_sample(const tc_motion_sample *a, const tc_motion_sample *b) {
    for (int i = 0; i < 4; i++)
        if ((i < 3 && a->position[i] != b->position[i]) || a->attitude[i] != b->attitude[i]) return false;
    return a->gripper == b->gripper;
}

double tc_sample_distance(const tc_motion_sample *a, const tc_motion_sample *b) {
    const double x = a->position[0] - b->position[0], y = a->position[1] - b->position[1],
                 z = a->position[2] - b->position[2];
    return sqrt(x * x + y * y + z * z);
}

tc_status tc_add_motion_sample(tc_tracking *tracking, int tool, const tc_motion_sample *sample, tc_error *error) {
    tc_tracked_tool *track = &tracking->tools[tool];
    const int32_t frame = tracking->times.count - 1;
    const tc_motion_sample *last = track->samples.count > 0 ? &track->samples.items[track->samples.count - 1] : NULL;
    track->frames_heard = frame + 1;
    if (!sample) {
        track->lost++;
    } else if (last && last->frame == frame && tc_is_same_sample(last, sample)) {
        track->frozen++;
    } else if (last && last->frame == frame) {
        track->lost++;
        if (tracking->clashes++ == 0) tracking->first_clash_line = tracking->line;
    } else {
        for (int axis = 0; axis < 3; axis++)
            if (!(fabs(sample->position[axis]) <= TC_MAX_MOTION_METRES))
                return TC_REFUSE(error, "%s is %.4g m from the origin, past the limit of %d m: check --units",
                                 track->name, fabs(sample->position[axis]), TC_MAX_MOTION_METRES);
        if (tracking->sample_count++ == TC_MAX_MOTION_SAMPLES) return refuse_size(error);
        TC_APPEND(track->samples, error, *sample);
        track->samples.items[track->samples.count - 1].frame = frame;
    }
    return TC_OK;
}

// By halving the range, which takes time in proportion to the count.
static int64_t lower_median(const int64_t *values, int32_t count) {
    int64_t low = 0, high = INT64_MAX;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        int64_t below = low, above = high, within = 0;
        for (int32_t i = 0; i < count; i++) {
            const bool is_within = values[i] <= middle;
            within += is_within;
            below = tc_max(below, is_within ? values[i] : low);
            above = tc_min(above, is_within ? high : values[i]);
        }
        if (2 * within >= count)
            high = below;
        else
            low = above;
    }
    return low;
}

tc_status tc_median_interval(const tc_tracking *tracking, const tc_tracked_tool *tool, int64_t *median,
                             tc_error *error) {
    const int32_t count = (tool ? tool->samples.count : tracking->times.count) - 1;
    const int64_t *times = tracking->times.items;
    *median = 0;
    if (count < 1) return TC_OK;
    int64_t *intervals = malloc((size_t)count * sizeof *intervals);
    if (!intervals) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++)
        intervals[i] = tool ? times[tool->samples.items[i + 1].frame] - times[tool->samples.items[i].frame]
                            : times[i + 1] - times[i];
    *median = lower_median(intervals, count);
    free(intervals);
    return TC_OK;
}

tc_status tc_time_by_rate(tc_tracking *tracking, double rate, tc_error *error) {
    int64_t usual, last = -1;
    TC_TRY(tc_median_interval(tracking, NULL, &usual, error));
    TC_EACH(int64_t, time, tracking->times) {
        const double elapsed = (double)*time / (double)tc_max(usual, 1) * (double)TC_SECOND / rate;
        if (elapsed > (double)(TC_MAX_MOTION_DAYS * TC_DAY))
            return TC_REFUSE(error, "at that rate it lasts more than the limit of %d days", TC_MAX_MOTION_DAYS);
        last = *time = tc_max(llround(elapsed), last + 1);
    }
    return TC_OK;
}
