// How an instrument's tip moved. A span is a run of samples with no break, and a chord joins two that are neighbours.
#include "analysis/metrics/arithmetic.h"
#include "analysis/metrics/parts.h"
#include "analysis/metrics/smoothness.h"
#include "api/rotations.h"

enum { LONGEST_PROFILE = 1 << 26 };
// Positions and times are rounded, so a speed or a duration that is meant to be just at its limit may be a little over.
static const double rounding = 1e-6;

typedef TC_LIST(double) profile;

static bool ends_chord(const tc_tip_sample *sample) {
    return !sample->is_after_break && sample->time > sample[-1].time;
}

static double speed_to(const tc_tip_sample *sample) {
    return tc_vec_length(tc_vec_sub(sample->tip, sample[-1].tip)) / (sample->time - sample[-1].time);
}

static double economy_of_volume(const tc_instrument *instrument, double path_length) {
    tc_vec low = instrument->samples.items[0].tip, high = low;
    TC_EACH(const tc_tip_sample, sample, instrument->samples) {
        const tc_vec tip = sample->tip;
        low = (tc_vec){tip.x < low.x ? tip.x : low.x, tip.y < low.y ? tip.y : low.y, tip.z < low.z ? tip.z : low.z};
        high =
            (tc_vec){tip.x > high.x ? tip.x : high.x, tip.y > high.y ? tip.y : high.y, tip.z > high.z ? tip.z : high.z};
    }
    const tc_vec size = tc_vec_sub(high, low);
    return path_length > 0 ? tc_cube_root(size.x * size.y * size.z) / path_length : NAN;
}

static void measure_travel(const tc_instrument *instrument, tc_reading *readings) {
    double length = 0, angle = 0, depth = 0;
    tc_vec last_axis = {0};
    TC_EACH(const tc_tip_sample, sample, instrument->samples) {
        const tc_vec axis = tc_turned(sample->rotation, instrument->axis), between = tc_vec_add(axis, last_axis);
        last_axis = axis;
        if (sample->is_after_break) continue;
        const tc_vec chord = tc_vec_sub(sample->tip, sample[-1].tip);
        length += tc_vec_length(chord);
        if (tc_vec_length(between) > 0) depth += fabs(tc_vec_dot(chord, between)) / tc_vec_length(between);
        const tc_rotation turn = tc_compose(sample->rotation, tc_inverse(sample[-1].rotation));
        angle += 2 * tc_angle_of(tc_vec_length(tc_vector_part(turn)), fabs(turn.w));
    }
    readings[TC_METRIC_path_length].value = length;
    readings[TC_METRIC_economy_of_volume].value = economy_of_volume(instrument, length);
    if (!instrument->has_rotation) return;
    readings[TC_METRIC_rotation].value = angle;
    readings[TC_METRIC_depth_perception].value = depth;
}

static void measure_pace(const tc_instrument *instrument, const tc_metric_parameters *parameters,
                         tc_reading *readings) {
    double tracked = 0, idle = 0, untracked = 0, moving = 0;
    int movements = 0;
    const double shortest = parameters->movement_time * (1 + rounding);
    const tc_tip_sample *first = instrument->samples.items, *last = first + instrument->samples.count - 1;
    for (const tc_tip_sample *sample = first + 1; sample <= last; sample++) {
        const double interval = sample->time - sample[-1].time;
        if (sample->is_after_break) {
            untracked += interval;
            moving = 0;
        }
        if (!ends_chord(sample)) continue;
        const double speed = speed_to(sample) / (1 + rounding);
        tracked += interval;
        idle += speed <= parameters->idle_speed ? interval : 0;
        const bool was_counted = moving > shortest;
        moving = speed > parameters->movement_speed ? moving + interval : 0;
        movements += moving > shortest && !was_counted;
    }
    readings[TC_METRIC_time].value = last->time - first->time;
    readings[TC_METRIC_untracked_time].value = untracked;
    readings[TC_METRIC_idle_share].value = tracked > 0 ? idle / tracked : NAN;
    readings[TC_METRIC_movements].value = movements;
}

// A chord that bridges a gap stands for the samples that are missing.
static double parts_of(const tc_instrument *instrument, const tc_tip_sample *sample) {
    if (!ends_chord(sample)) return 0;
    const double parts = instrument->interval > 0 ? (sample->time - sample[-1].time) / instrument->interval : 1;
    return parts < 1.5 ? 1 : floor(parts + 0.5);
}

// Intervals that differ only by the clock's last digit are one interval, or that rounding would pass for jerk.
static tc_status profile_span(const tc_instrument *instrument, double tick, int32_t *next, profile *speeds,
                              tc_error *error) {
    const tc_tip_sample *samples = instrument->samples.items;
    const int32_t first = *next;
    double count = 0;
    for (++*next; *next < instrument->samples.count && !samples[*next].is_after_break; ++*next)
        count += parts_of(instrument, &samples[*next]);
    if (count > LONGEST_PROFILE)
        return TC_REFUSE(error, "'%s' has over %d samples without a break, counting those that bridge gaps",
                         instrument->name, LONGEST_PROFILE);
    speeds->count = 0;
    TC_TRY(TC_RESERVE(*speeds, (int32_t)count, error));
    for (const tc_tip_sample *sample = samples + first + 1; sample < samples + *next; sample++) {
        const int32_t parts = (int32_t)parts_of(instrument, sample);
        if (parts == 0) continue;
        const double stamped = sample->time - sample[-1].time;
        const double steady = parts * (samples[*next - 1].time - samples[first].time) / count;
        const bool is_rounded = fabs(stamped - steady) < tick && 2 * tick < steady;
        const double speed = speed_to(sample) * (is_rounded ? stamped / steady : 1);
        for (int32_t i = 0; i < parts; i++) speeds->items[speeds->count++] = speed;
    }
    return TC_OK;
}

static tc_status measure_smoothness(const tc_instrument *instrument, double tick,
                                    const tc_metric_parameters *parameters, profile *speeds, tc_reading *readings,
                                    tc_error *error) {
    tc_mean sparc = {0}, jerk = {0};
    for (int32_t next = 0; next < instrument->samples.count;) {
        const double start = instrument->samples.items[next].time;
        TC_TRY(profile_span(instrument, tick, &next, speeds, error));
        if (speeds->count == 0) continue;
        const double duration = instrument->samples.items[next - 1].time - start;
        double value;
        TC_TRY(tc_sparc(speeds->items, speeds->count, duration / speeds->count, parameters, &value, error));
        tc_weigh(&sparc, value, duration);
        tc_weigh(&jerk, tc_log_dimensionless_jerk(speeds->items, speeds->count), duration);
    }
    readings[TC_METRIC_sparc].value = tc_mean_of(sparc);
    readings[TC_METRIC_ldlj].value = tc_mean_of(jerk);
    return TC_OK;
}

tc_status tc_measure_motion(const tc_attempt *attempt, const tc_instrument *instrument,
                            const tc_metric_parameters *parameters, tc_reading readings[TC_METRICS_OF_A_TOOL],
                            tc_error *error) {
    if (instrument->samples.count == 0) return TC_OK;
    measure_travel(instrument, readings);
    measure_pace(instrument, parameters, readings);
    // A tool that was imported was there all along, but one that was simulated may have been made late.
    if (attempt->provenance.is_imported)
        readings[TC_METRIC_untracked_time].value += fmax(attempt->duration - readings[TC_METRIC_time].value, 0);
    profile speeds = {0};
    const tc_status status = measure_smoothness(instrument, attempt->tick, parameters, &speeds, readings, error);
    free(speeds.items);
    return status;
}

// Each pair of chords counts for as long as they overlap. The sums are Welford's, so a steady speed leaves nothing.
double tc_bimanual_dexterity(const tc_instrument *first, const tc_instrument *second) {
    double total = 0, means[2] = {0}, squares[2] = {0}, product = 0;
    for (int32_t i = 1, j = 1; i < first->samples.count && j < second->samples.count;) {
        const tc_tip_sample *a = &first->samples.items[i], *b = &second->samples.items[j];
        const double overlap = fmin(a->time, b->time) - fmax(a[-1].time, b[-1].time);
        i += a->time <= b->time;
        j += b->time <= a->time;
        if (overlap <= 0 || !ends_chord(a) || !ends_chord(b)) continue;
        const double offsets[] = {speed_to(a) - means[0], speed_to(b) - means[1]};
        const double weight = overlap * total / (total + overlap);
        total += overlap;
        for (int side = 0; side < 2; side++) {
            means[side] += offsets[side] * overlap / total;
            squares[side] += weight * offsets[side] * offsets[side];
        }
        product += weight * offsets[0] * offsets[1];
    }
    for (int side = 0; side < 2; side++)
        if (squares[side] <= total * means[side] * means[side] * rounding * rounding) return NAN;
    return fmax(fmin(product / sqrt(squares[0] * squares[1]), 1), -1);
}
