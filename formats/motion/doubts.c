#include "formats/motion/doubts.h"

#include <math.h>

enum { NEIGHBOURS = 4 };

static const double shortest_rest = 0.2;
// A jump is this many times as fast as the motion beside it.
static const double thaw_factor = 3, origin_factor = 5, detour_factor = 1.5;
// A tracker that rounds its readings creeps in steps of about this size, which are no jumps.
static const double finest_step = 0.2e-3, coarsest_step = 2e-3;

typedef struct track {
    const int64_t *times;
    const tc_motion_sample *samples;
    int32_t count;
} track;

static double seconds_between(const track *self, int32_t a, int32_t b) {
    return fabs((double)(self->times[self->samples[b].frame] - self->times[self->samples[a].frame])) / 1e9;
}

static double distance_between(const track *self, int32_t a, int32_t b) {
    return tc_sample_distance(&self->samples[a], &self->samples[b]);
}

static double speed_between(const track *self, int32_t a, int32_t b) {
    return distance_between(self, a, b) / seconds_between(self, a, b);
}

// Dropped samples are only marked until the end, by a gripper that is NaN, since their neighbours are judged by them.
static void drop(tc_tracked_tool *tool, int32_t first, int32_t end) {
    for (int32_t i = first; i < end; i++) tool->samples.items[i].gripper = NAN;
}

static int32_t sweep(tc_tracked_tool *tool) {
    const int32_t count = tool->samples.count;
    tool->samples.count = 0;
    for (int32_t i = 0; i < count; i++)
        if (!isnan(tool->samples.items[i].gripper)) tool->samples.items[tool->samples.count++] = tool->samples.items[i];
    return count - tool->samples.count;
}

static bool is_at_origin(const track *self, int32_t index) {
    const tc_motion_sample *sample = &self->samples[index];
    return sample->position[0] == 0 && sample->position[1] == 0 && sample->position[2] == 0 &&
           fabs(sample->attitude[0]) == 1;
}

// Whether it jumps between the origin and the next sample in the direction `way`.
static bool jumps_from_origin(const track *self, int32_t origin, int way, double factor) {
    const int32_t beside = origin + way;
    if (beside < 0 || beside >= self->count) return false;
    double pace = 0;
    int steps = 0;
    for (int32_t from = beside, to = beside + way; to >= 0 && to < self->count && steps < NEIGHBOURS; to += way) {
        if (is_at_origin(self, to)) continue;
        pace = fmax(pace, speed_between(self, from, to));
        from = to;
        steps++;
    }
    return steps > 0 && distance_between(self, origin, beside) > coarsest_step &&
           speed_between(self, origin, beside) > factor * pace;
}

// Whether it leaves the origin on the side from which it came.
static bool is_detour(const track *self, int32_t first, int32_t end) {
    if (first == 0 || end == self->count) return false;
    const double *before = self->samples[first - 1].position, *after = self->samples[end].position;
    return before[0] * after[0] + before[1] * after[1] + before[2] * after[2] > 0;
}

void tc_drop_false_origins(const tc_tracking *tracking, tc_tracked_tool *tool) {
    const track self = {tracking->times.items, tool->samples.items, tool->samples.count};
    for (int32_t first = 0, end; first < self.count; first = end + 1) {
        for (end = first; end < self.count && is_at_origin(&self, end);) end++;
        const bool is_unplugged = end - first == self.count && tool->can_be_all_zeros && tracking->tool_count > 1;
        if (end == first) continue;
        const double factor = is_detour(&self, first, end) ? detour_factor : origin_factor;
        if (is_unplugged || jumps_from_origin(&self, first, -1, factor) || jumps_from_origin(&self, end - 1, 1, factor))
            drop(tool, first, end);
    }
    tool->lost += sweep(tool);
}

static int32_t end_of_run(const track *self, int32_t first) {
    int32_t end = first + 1;
    while (end < self->count && tc_is_same_sample(&self->samples[first], &self->samples[end])) end++;
    return end;
}

typedef struct habits {
    double least_jump;
    bool stutters; // It is logged faster than it is tracked, so brief repeats are everywhere.
} habits;

static habits study(const track *self) {
    double least_step = INFINITY;
    int32_t runs = 0, brief_repeats = 0;
    for (int32_t first = 0, end; first < self->count; first = end, runs++) {
        end = end_of_run(self, first);
        if (end == self->count) break;
        brief_repeats += first > 0 && end > first + 1 && seconds_between(self, first, end - 1) < shortest_rest;
        if (distance_between(self, first, end) > 0) least_step = fmin(least_step, distance_between(self, first, end));
    }
    return (habits){fmin(fmax(1.8 * least_step, finest_step), coarsest_step), 4 * brief_repeats > runs};
}

static double bend_at(const track *self, int32_t index, int axis) {
    const tc_motion_sample *sample = &self->samples[index];
    return sample[1].position[axis] - 2 * sample->position[axis] + sample[-1].position[axis];
}

// Readings that jitter by much more than they are rounded never repeat for long by chance, even at rest.
static bool jitters(const track *self) {
    enum { FEWEST = 20, ROUNDINGS = 8 };
    const double nothing = 1e-9, least_jitter = 2e-6;
    double rounding = INFINITY;
    for (int32_t i = 1; i + 1 < self->count; i++)
        for (int axis = 0; axis < 3; axis++) {
            const double bend = fabs(bend_at(self, i, axis));
            if (bend > nothing && bend < rounding) rounding = bend;
        }
    const double least = fmax(ROUNDINGS * rounding, least_jitter);
    int32_t moving = 0, reversals = 0;
    for (int32_t i = 2; i + 1 < self->count; i++) {
        bool reverses = false;
        for (int axis = 0; axis < 3; axis++) {
            const double bend = bend_at(self, i, axis);
            reverses |= fabs(bend) > least && bend * bend_at(self, i - 1, axis) < -least * least;
        }
        moving += !tc_is_same_sample(&self->samples[i - 1], &self->samples[i]);
        reversals += reverses;
    }
    return moving >= FEWEST && 3 * reversals > moving;
}

// After a freeze, a tool makes up in one interval for the whole of the run. After a rest, it goes on at its own pace.
static bool jumps_after(const track *self, int32_t first, int32_t end, double pace, double least_jump) {
    for (int32_t from = end, steps = 0; steps < NEIGHBOURS; steps++) {
        const int32_t to = end_of_run(self, from);
        if (to == self->count) break;
        pace = fmax(pace, speed_between(self, from, to));
        from = to;
    }
    const double intervals = seconds_between(self, first, end) / seconds_between(self, end - 1, end);
    return distance_between(self, first, end) > least_jump &&
           speed_between(self, end - 1, end) > fmin(thaw_factor, (1 + intervals) / 2) * pace;
}

void tc_drop_frozen(const tc_tracking *tracking, tc_tracked_tool *tool, bool keeps_still) {
    const track self = {tracking->times.items, tool->samples.items, tool->samples.count};
    const habits usual = study(&self);
    const bool never_rests = !keeps_still && jitters(&self);
    double pace = 0; // On the way to this run.
    for (int32_t first = 0, end; first < self.count; first = end) {
        end = end_of_run(&self, first);
        const bool is_last = end == self.count;
        const bool is_frozen =
            seconds_between(&self, first, end - 1) < shortest_rest
                ? !keeps_still && (usual.stutters || (first > 0 && !is_last))
                : never_rests || (!is_last && jumps_after(&self, first, end, pace, usual.least_jump));
        if (is_frozen) drop(tool, first + 1, end);
        if (!is_last) pace = speed_between(&self, first, end);
    }
    tool->frozen += sweep(tool);
}
