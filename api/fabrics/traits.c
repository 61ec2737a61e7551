// Traits: a number or a curve over depth becomes the engine's samples, and back.
#include <math.h>
#include <string.h>

#include "api/fabrics/styles.h"

enum { LAST_SAMPLE = TC_CURVE_SAMPLES - 1 };

static bool is_thickness(const char *key) { return strcmp(key, "thickness") == 0; }

int tc_find_trait(const char *key) {
    if (is_thickness(key)) return TC_TRAIT_radius;
    for (int trait = 0; trait < TC_TRAIT_COUNT; trait++)
        if (strcmp(tc_trait_kinds[trait].name, key) == 0) return trait;
    return -1;
}

bool tc_is_trait(const char *key) { return key && tc_find_trait(key) >= 0; }

static int bits_of(const char *key) { return tc_trait_kinds[tc_find_trait(key)].bits - is_thickness(key); }

// Each of these is off by default.
static bool is_limit(int trait) {
    return tc_trait_kinds[trait].usual == TC_UNLIMITED || trait == TC_TRAIT_angle_limit || trait == TC_TRAIT_tether ||
           trait == TC_TRAIT_spring || trait == TC_TRAIT_max_speed;
}

tc_status tc_quantise_within(const char *key, double value, int64_t least, int64_t most, int bits, int64_t *result,
                             tc_error *error) {
    // A bound such as 0.1 was rounded down to an integer, and must itself be allowed.
    const double lowest = fmin(tc_real(least, bits), tc_shortest_real(least, bits));
    TC_TRY(tc_quantise(key, value, lowest, tc_real(most, bits) * (1 + 1e-9), bits, result, error));
    *result = tc_clamp(*result == 0 && value > 0 && least == 0 ? 1 : *result, least, most);
    return TC_OK;
}

static double depth_of(const tc_property *curve, int knot) {
    return curve->type == TC_PROPERTY_PAIRS ? curve->list[2 * knot] : (double)knot / (curve->count - 1);
}

static double value_of(const tc_property *curve, int knot) {
    return curve->list[curve->type == TC_PROPERTY_PAIRS ? 2 * knot + 1 : knot];
}

static tc_status quantise_value(const char *key, double value, int64_t *result, tc_error *error) {
    const tc_trait_info *info = &tc_trait_kinds[tc_find_trait(key)];
    return tc_quantise_within(key, value, info->least, info->most, bits_of(key), result, error);
}

static tc_status check_curve(const tc_property *curve, tc_error *error) {
    if (curve->count < 2 || !curve->list)
        return TC_REFUSE(error, "%s: a curve needs at least 2 values, from root to tip", curve->key);
    for (int knot = 0; knot < curve->count; knot++) {
        const double depth = depth_of(curve, knot);
        if (!(depth >= 0 && depth <= 1))
            return TC_REFUSE(error, "%s: a curve's depths must be from 0 to 1, not %g", curve->key, depth);
        if (knot > 0 && depth <= depth_of(curve, knot - 1))
            return TC_REFUSE(error, "%s: the curve is out of order: depth %g comes after %g, and each must be deeper",
                             curve->key, depth, depth_of(curve, knot - 1));
        TC_TRY(quantise_value(curve->key, value_of(curve, knot), &(int64_t){0}, error));
    }
    return TC_OK;
}

// It is level before the first knot and after the last.
static double value_at(const tc_property *curve, double depth) {
    int next = 1;
    while (next < curve->count - 1 && depth_of(curve, next) < depth) next++;
    const double start = depth_of(curve, next - 1), from = value_of(curve, next - 1), to = value_of(curve, next);
    const double share = (depth - start) / (depth_of(curve, next) - start);
    return share <= 0 ? from : share >= 1 ? to : from + (to - from) * share;
}

tc_status tc_quantise_trait(const tc_property *property, tc_curve_samples *curve, tc_error *error) {
    const int trait = tc_find_trait(property->key);
    const bool is_curve = property->type == TC_PROPERTY_LIST || property->type == TC_PROPERTY_PAIRS;
    const bool is_off = property->type == TC_PROPERTY_SWITCH && property->number == 0 && is_limit(trait);
    if (!is_curve && !is_off && property->type != TC_PROPERTY_NUMBER)
        return TC_REFUSE(error, "%s must be a number%s", property->key,
                         is_limit(trait) ? ", a curve, or false for no limit" : " or a curve");
    if (is_curve) TC_TRY(check_curve(property, error));
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) {
        curve->e[i] = tc_trait_kinds[trait].usual;
        const double value = is_curve ? value_at(property, (double)i / LAST_SAMPLE) : property->number;
        if (!is_off) TC_TRY(quantise_value(property->key, value, &curve->e[i], error));
    }
    return TC_OK;
}

cJSON *tc_describe_trait(const char *key, const tc_curve_samples *curve) {
    const int trait = tc_find_trait(key);
    double values[TC_CURVE_SAMPLES];
    bool is_level = true;
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) {
        values[i] = tc_shortest_real(curve->e[i], bits_of(key));
        is_level &= curve->e[i] == curve->e[0];
    }
    if (!is_level) return cJSON_CreateDoubleArray(values, TC_CURVE_SAMPLES);
    const bool is_off = is_limit(trait) && curve->e[0] == tc_trait_kinds[trait].usual;
    return is_off ? cJSON_CreateFalse() : cJSON_CreateNumber(values[0]);
}
