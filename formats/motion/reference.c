#include "formats/motion/reference.h"

#include <string.h>

#include "formats/motion/attitudes.h"

static tc_motion_sample relative_to(const tc_motion_sample *base, tc_motion_sample sample) {
    const double back[4] = {base->attitude[0], -base->attitude[1], -base->attitude[2], -base->attitude[3]};
    double arm[4] = {0};
    for (int axis = 0; axis < 3; axis++) arm[1 + axis] = sample.position[axis] - base->position[axis];
    tc_compose_attitudes(back, arm, arm);
    tc_compose_attitudes(arm, base->attitude, arm);
    memcpy(sample.position, arm + 1, sizeof sample.position);
    tc_compose_attitudes(back, sample.attitude, sample.attitude);
    return sample;
}

static void refer_tool(tc_tracked_tool *tool, const tc_tracked_tool *reference) {
    const tc_motion_sample *base = reference->samples.items, *end = base + reference->samples.count;
    int32_t kept = 0;
    TC_EACH(const tc_motion_sample, sample, tool->samples) {
        while (base < end && base->frame < sample->frame) base++;
        if (base == end || base->frame != sample->frame) continue;
        tc_motion_sample moved = relative_to(base, *sample);
        if (!tool->has_rotation) memcpy(moved.attitude, sample->attitude, sizeof moved.attitude);
        tool->samples.items[kept++] = moved;
    }
    tool->lost += tool->samples.count - kept;
    tool->samples.count = kept;
}

tc_status tc_refer_tracking(tc_tracking *tracking, int reference, tc_error *error) {
    const tc_tracked_tool *marker = &tracking->tools[reference];
    if (tracking->tool_count == 1) return TC_REFUSE(error, "the reference, %s, is its only tool", marker->name);
    if (marker->samples.count == 0) return TC_REFUSE(error, "the reference, %s, is lost throughout", marker->name);
    for (tc_tracked_tool *tool = tracking->tools; tool < tracking->tools + tracking->tool_count; tool++) {
        if (tool == marker) continue;
        if (strcasecmp(tool->space, marker->space) == 0)
            refer_tool(tool, marker);
        else
            TC_TRY(tc_tracking_warn(tracking, error, "%s stays as stored, since it is not in the same space as %s",
                                    tool->name, marker->name));
    }
    memcpy(tracking->reference, marker->name, sizeof tracking->reference);
    tc_remove_tracked_tool(tracking, reference);
    return TC_OK;
}
