#include "formats/motion/review.h"

#include <inttypes.h>
#include <math.h>

#include "formats/motion/doubts.h"
#include "formats/motion/reference.h"

static tc_status measure_tool(const tc_tracking *tracking, tc_tracked_tool *tool, tc_error *error) {
    int64_t usual;
    TC_TRY(tc_median_interval(tracking, tool, &usual, error));
    const int64_t longest_step = usual + usual / 2, *times = tracking->times.items;
    tool->longest_bridge = tc_max(llround(tracking->max_gap * 1e9), longest_step);
    for (int32_t i = 1; i < tool->samples.count; i++) {
        const tc_motion_sample *sample = &tool->samples.items[i];
        const int64_t interval = times[sample->frame] - times[sample[-1].frame];
        if (interval > tool->longest_bridge) {
            tool->split++;
            continue;
        }
        // A late sample leaves no gap, but one that was dropped or never written does.
        tool->bridged += interval > (sample->frame > sample[-1].frame + 1 ? longest_step : 2 * usual - usual / 4);
        tool->path_length += tc_sample_distance(sample - 1, sample);
    }
    return TC_OK;
}

tc_status tc_measure_tracking(tc_tracking *tracking, tc_error *error) {
    int64_t usual;
    TC_TRY(tc_median_interval(tracking, NULL, &usual, error));
    tracking->rate = usual > 0 ? tc_max((TC_SECOND + usual / 2) / usual, 1) : 1;
    for (int tool = 0; tool < tracking->tool_count; tool++)
        TC_TRY(measure_tool(tracking, &tracking->tools[tool], error));
    return TC_OK;
}

static tc_status report_clashes(tc_tracking *tracking, tc_error *error) {
    if (tracking->clashes == 0) return TC_OK;
    if (4 * tracking->clashes > tracking->sample_count + 4)
        return TC_REFUSE(
            error,
            "line %" PRId64 ": a new pose has the time of the one before, and so have %" PRId64
            " more: if its clock is too coarse give --rate, or if they are other tools' --columns tool=COLUMN",
            tracking->first_clash_line, tracking->clashes - 1);
    return tc_tracking_warn(
        tracking, error, "samples that have the time of the one before count as lost: %" PRId64 ", from line %" PRId64,
        tracking->clashes, tracking->first_clash_line);
}

static tc_status remove_unseen(tc_tracking *tracking, tc_error *error) {
    for (int tool = 0; tool < tracking->tool_count; tool++) {
        if (tracking->tools[tool].samples.count > 0) continue;
        TC_TRY(tc_tracking_warn(tracking, error, "%s is lost in every frame, and was left out",
                                tracking->tools[tool].name));
        tc_remove_tracked_tool(tracking, tool--);
    }
    if (tracking->tool_count > 0) return TC_OK;
    return TC_REFUSE(error, "line %" PRId64 ": the trial is empty: every sample up to its end is lost", tracking->line);
}

static tc_status choose_held(tc_tracking *tracking, tc_slice names, tc_error *error) {
    for (int tool = 0; tool < tracking->tool_count; tool++) tracking->tools[tool].is_held = false;
    for (int tool; names.size > 0;) {
        TC_TRY(tc_choose_tracked_tool(tracking, tc_take_until(&names, ','), &tool, error));
        tracking->tools[tool].is_held = true;
    }
    return TC_OK;
}

static tc_status report_leap(tc_tracking *tracking, const tc_tracked_tool *tool, tc_error *error) {
    const double least_leap = 0.1, fastest_hand = 10;
    for (int32_t i = 1; i < tool->samples.count; i++) {
        const tc_motion_sample *sample = &tool->samples.items[i];
        const int64_t *times = tracking->times.items, interval = times[sample->frame] - times[sample[-1].frame];
        const double leap = tc_sample_distance(sample - 1, sample), seconds = (double)interval / 1e9;
        if (leap > least_leap && leap > fastest_hand * seconds)
            return tc_tracking_warn(
                tracking, error,
                "%s: at %g s it leaps %.4g m in %g s, which no hand does: check that sample, and the units", tool->name,
                (double)times[sample->frame] / 1e9, leap, seconds);
    }
    return TC_OK;
}

static tc_status report_tool(tc_tracking *tracking, const tc_tracked_tool *tool, tc_error *error) {
    if (tool->lost + tool->frozen > 0)
        TC_TRY(tc_tracking_warn(tracking, error,
                                "%s: dropped %" PRId64 " lost and %" PRId64 " frozen of its %" PRId64 " samples",
                                tool->name, tool->lost, tool->frozen, tool->lost + tool->frozen + tool->samples.count));
    TC_TRY(report_leap(tracking, tool, error));
    if (tool->split == 0) return TC_OK;
    return tc_tracking_warn(tracking, error, "%s: its track is split at %" PRId64 " gap%s of over %g s", tool->name,
                            tool->split, tool->split == 1 ? "" : "s", (double)tool->longest_bridge / 1e9);
}

tc_status tc_review_tracking(tc_tracking *tracking, const tc_motion_file_def *def, tc_error *error) {
    int reference = -1;
    TC_TRY(report_clashes(tracking, error));
    if (def->reference) TC_TRY(tc_choose_tracked_tool(tracking, tc_slice_of(def->reference), &reference, error));
    for (int tool = 0; tool < tracking->tool_count; tool++) {
        tc_drop_false_origins(tracking, &tracking->tools[tool]);
        tc_drop_frozen(tracking, &tracking->tools[tool], tool == reference);
    }
    if (def->reference) TC_TRY(tc_refer_tracking(tracking, reference, error));
    if (def->held) TC_TRY(choose_held(tracking, tc_slice_of(def->held), error));
    TC_TRY(remove_unseen(tracking, error));
    TC_TRY(tc_measure_tracking(tracking, error));
    for (int tool = 0; tool < tracking->tool_count; tool++)
        TC_TRY(report_tool(tracking, &tracking->tools[tool], error));
    return TC_OK;
}
