#include "engine/cutting/measures.h"

#include "engine/materials/regions.h"

enum {
    CHORD = 2 * TC_VOXEL_SIDE,
    MOST_SUBSAMPLES = 32,
    LEVEL = 0,
    UPWARD = 1,
    STEEP = (1 << TC_UNIT_BITS) / 100 * 87 // The most that the normal of a wall that counts as upright points up: 30°.
};

static int largest_axis(tc_xyz vector) {
    int axis = 0;
    while (tc_abs(vector.e[axis]) < tc_xyz_peak(vector)) axis++;
    return axis;
}

// Upward is as the body was when it was made, or for a wall that lies flat, along the blade.
static void choose_axes(const tc_body *body, const tc_engaged_sample *sample, tc_stroke_tally *tally) {
    tc_xyz *axes = tally->axes;
    axes[UPWARD] = body->frame.rotation.row[1];
    if (tc_abs(tc_xyz_dot(sample->normal, axes[UPWARD], TC_UNIT_BITS)) > STEEP)
        tc_xyz_split(sample->span, &axes[UPWARD]);
    tc_xyz_split(tc_xyz_cross(axes[UPWARD], sample->normal, 0), &axes[LEVEL]);
    for (int i = 0; i < 2; i++) tally->least[i] = tally->most[i] = tc_xyz_dot(sample->place, axes[i], TC_UNIT_BITS);
}

// Each mark that is new to its column, along the axis nearest the normal, stands for the piece of wall in that column.
static tc_status sweep_sample(tc_body *body, const tc_engaged_sample *sample, tc_stroke_tally *tally, tc_error *error) {
    const int axis = largest_axis(sample->normal);
    const int64_t rows = tc_min(2 * tc_xyz_peak(sample->span) / TC_MARK_SIDE + 1, MOST_SUBSAMPLES),
                  columns = tc_min(2 * tc_xyz_peak(sample->advance) / TC_MARK_SIDE + 1, MOST_SUBSAMPLES);
    int64_t marks = 0;
    for (int64_t i = 0; i < rows * columns; i++) {
        const tc_xyz across = tc_xyz_ratio(sample->span, 2 * (i % rows) + 1 - rows, 2 * rows);
        const tc_xyz place =
            tc_xyz_sub(tc_xyz_add(sample->place, across), tc_xyz_ratio(sample->advance, i / rows, columns));
        if (tc_is_covered(&body->coverage, place, axis) || tc_shell_winding(&body->shell, place) == 0) continue;
        TC_TRY(tc_cover(&body->coverage, place, error));
        marks++;
    }
    if (marks == 0) return TC_OK;
    if (tally->area == 0) choose_axes(body, sample, tally);
    const int64_t area =
        tc_mul_div(marks * TC_MARK_SIDE * TC_MARK_SIDE, TC_ONE(TC_UNIT_BITS), tc_abs(sample->normal.e[axis]));
    tally->area += area;
    tally->region_area[tc_region_at(body, sample->place)] += area;
    for (int i = 0; i < 3; i++) tally->moment[i] += (tc_i128)area * sample->place.e[i];
    tally->steepness += (tc_i128)area * tc_xyz_length(tc_xyz_cross(sample->normal, tally->axes[UPWARD], TC_UNIT_BITS));
    for (int i = 0; i < 2; i++) {
        tally->least[i] = tc_min(tally->least[i], tc_xyz_dot(sample->place, tally->axes[i], TC_UNIT_BITS));
        tally->most[i] = tc_max(tally->most[i], tc_xyz_dot(sample->place, tally->axes[i], TC_UNIT_BITS));
    }
    return TC_OK;
}

// In a wound that gapes, the blade leaves tissue below the surface. This follows the wound from there up to it.
static tc_xyz find_rim(const tc_body *body, tc_xyz place, tc_xyz outward, int axis) {
    tc_xyz_split(outward, &outward);
    const tc_xyz stride = tc_xyz_scale(outward, TC_MARK_SIDE, TC_UNIT_BITS);
    tc_xyz rim = place;
    for (int gap = 0; gap < TC_MARKS_A_VOXEL; gap++) {
        place = tc_xyz_add(place, stride);
        if (tc_shell_winding(&body->shell, place) == 0) break;
        if (!tc_is_covered(&body->coverage, place, axis)) continue;
        rim = place;
        gap = -1;
    }
    return rim;
}

// The part of the chord that counts.
static int64_t chord_length(const tc_stroke_tally *tally) {
    return tc_min(tc_xyz_length(tally->chord), 4 * tally->chord_area / TC_VOXEL_SIDE);
}

static void follow_track(const tc_body *body, const tc_engagement *engagement, int64_t gained, tc_stroke_tally *tally) {
    const bool tip_is_first = engagement->is_buried[0];
    const tc_engaged_sample *samples = engagement->samples.items, *last = samples + engagement->samples.count - 1;
    const tc_engaged_sample *tip = tip_is_first ? samples : last, *outer = tip_is_first ? last : samples;
    const tc_xyz outward = tc_xyz_scale(outer->span, tip_is_first ? 1 : -1, 0);
    if (tally->has_mouth) tally->chord = tc_xyz_add(tally->chord, tc_xyz_sub(outer->place, tally->mouth));
    tally->mouth = outer->place;
    tally->incised_area += gained;
    // One moment's gain, however deep, vouches only for the track that it has just made.
    const int64_t made = tc_xyz_length(outer->advance) + 2 * TC_MARK_SIDE;
    tally->chord_area += tc_min(gained, made * TC_VOXEL_SIDE / 4);
    tc_xyz along;
    if (gained > 0 && tc_xyz_split(tally->last_chord, &along) > 0) {
        const tc_xyz top = find_rim(body, outer->place, outward, largest_axis(outer->normal));
        const tc_xyz reach = tc_xyz_add(tc_xyz_sub(top, tip->place), outward);
        tally->depth = tc_max(tally->depth, tc_xyz_length(tc_xyz_cross(reach, along, TC_UNIT_BITS)));
    }
    if (tc_xyz_length(tally->chord) < CHORD) return;
    tally->track += chord_length(tally);
    tally->last_chord = tally->chord;
    tally->chord = tc_xyz_all(0);
    tally->chord_area = 0;
}

tc_status tc_measure_stroke(tc_body *body, const tc_engagement *engagement, tc_stroke_tally *tally, tc_error *error) {
    const int64_t before = tally->area;
    tc_xyz middle = {0};
    int32_t moving = 0;
    TC_EACH(const tc_engaged_sample, sample, engagement->samples) {
        // A blade that only slides along its own edge, or stands still, makes no wall.
        const int64_t swept = tc_xyz_length(tc_xyz_cross(sample->span, sample->advance, 0));
        if (16 * swept <= tc_xyz_length(sample->span) * (tc_xyz_length(sample->advance) + 1) ||
            tc_xyz_peak(sample->normal) == 0)
            continue;
        TC_TRY(sweep_sample(body, sample, tally, error));
        middle = tc_xyz_add(middle, sample->place);
        moving++;
    }
    if (tally->area > before) tally->end = tc_xyz_ratio(middle, 1, moving);
    if (before == 0) tally->start = tally->end;
    const bool has_mouth = engagement->samples.count > 0 && engagement->is_buried[0] != engagement->is_buried[1];
    if (has_mouth) follow_track(body, engagement, tally->area - before, tally);
    tally->has_mouth = has_mouth;
    return TC_OK;
}

static int64_t true_area(const tc_body *body, int64_t area) {
    const int64_t face = tc_mul_shift(body->voxel, body->voxel, 20);
    return tc_mul_shift(area, face, 2 * TC_LATTICE_BITS + 2 * TC_LENGTH_BITS - 20 - TC_AREA_BITS);
}

bool tc_total_stroke(const tc_body *body, const tc_stroke_tally *tally, tc_stroke *stroke) {
    if (tally->area == 0) return false;
    int64_t length = tally->track + chord_length(tally), depth = tally->depth;
    if (2 * tally->incised_area < tally->area || depth == 0) {
        const int64_t sine = tc_max((int64_t)tc_divide(tally->steepness, tally->area), TC_ONE(TC_UNIT_BITS - 2));
        depth = tc_mul_div(tally->most[UPWARD] - tally->least[UPWARD], TC_ONE(TC_UNIT_BITS), sine) + TC_MARK_SIDE;
        // A wall that curves is longer than its extent.
        length = tc_max(tally->most[LEVEL] - tally->least[LEVEL] + TC_MARK_SIDE, tally->area / depth);
    }
    stroke->length = tc_mul_shift(length, body->voxel, TC_LATTICE_BITS);
    stroke->depth = tc_mul_shift(depth, body->voxel, TC_LATTICE_BITS);
    stroke->area = true_area(body, tally->area);
    for (int32_t i = 0; i < body->regions.count; i++) stroke->region_area[i] = true_area(body, tally->region_area[i]);
    tc_xyz centre;
    for (int axis = 0; axis < 3; axis++) centre.e[axis] = (int64_t)tc_divide(tally->moment[axis], tally->area);
    stroke->start = tc_rest_position(body, tally->start);
    stroke->end = tc_rest_position(body, tally->end);
    stroke->centre = tc_rest_position(body, centre);
    return true;
}
