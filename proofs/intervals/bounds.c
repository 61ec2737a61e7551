#include "proofs/intervals/bounds.h"

#include <math.h>
#include <stdio.h>

enum { LONGEST_SHIFT = 126 };

static tc_i128 least(tc_i128 a, tc_i128 b) { return a < b ? a : b; }
static tc_i128 most(tc_i128 a, tc_i128 b) { return a > b ? a : b; }

static tc_i128 sum_of(tc_i128 a, tc_i128 b) {
    tc_i128 sum;
    if (tc_abs128(a) == BOUNDLESS) return a;
    if (tc_abs128(b) == BOUNDLESS) return b;
    if (__builtin_add_overflow(a, b, &sum)) return a < 0 ? -BOUNDLESS : BOUNDLESS;
    return most(sum, -BOUNDLESS);
}

static tc_i128 product_of(tc_i128 a, tc_i128 b) {
    tc_u128 product;
    const bool is_too_large =
        __builtin_mul_overflow((tc_u128)tc_abs128(a), (tc_u128)tc_abs128(b), &product) || product > (tc_u128)BOUNDLESS;
    const tc_i128 size = is_too_large ? BOUNDLESS : (tc_i128)product;
    return (a < 0) != (b < 0) ? -size : size;
}

static tc_i128 quotient_of(tc_i128 a, tc_i128 b) { return a / b; }
static tc_i128 shifted_down(tc_i128 a, tc_i128 shift) { return a >> (int)shift; }
static tc_i128 shifted_to_nearest(tc_i128 a, tc_i128 shift) {
    return ((a >> (int)(shift - 1)) / 2) + ((a >> (int)(shift - 1)) % 2 > 0);
}

// For an operation that is monotonic in each argument.
static bounds over_corners(tc_i128 (*operation)(tc_i128, tc_i128), bounds a, bounds b) {
    if (is_empty(a) || is_empty(b)) return empty_bounds();
    bounds result = empty_bounds();
    for (int corner = 0; corner < 4; corner++)
        result = bounds_hull(result, exactly(operation(corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low)));
    return result;
}

bounds bounds_of_type(int bits, bool is_signed) {
    if (bits == 128) return (bounds){is_signed ? 1 - BOUNDLESS : 0, BOUNDLESS - 1};
    const tc_i128 count = (tc_i128)1 << bits;
    return is_signed ? (bounds){-count / 2, count / 2 - 1} : (bounds){0, count - 1};
}

bounds bounds_hull(bounds a, bounds b) {
    if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
    return (bounds){least(a.low, b.low), most(a.high, b.high)};
}

bounds bounds_meet(bounds a, bounds b) { return (bounds){most(a.low, b.low), least(a.high, b.high)}; }

bounds bounds_add(bounds a, bounds b) {
    return is_empty(a) || is_empty(b) ? empty_bounds() : (bounds){sum_of(a.low, b.low), sum_of(a.high, b.high)};
}

bounds bounds_negate(bounds a) { return (bounds){-a.high, -a.low}; }
bounds bounds_multiply(bounds a, bounds b) { return over_corners(product_of, a, b); }

bounds bounds_divide(bounds a, bounds b) {
    return bounds_hull(over_corners(quotient_of, a, bounds_meet(b, (bounds){1, BOUNDLESS})),
                       over_corners(quotient_of, a, bounds_meet(b, (bounds){-BOUNDLESS, -1})));
}

bounds bounds_remainder(bounds a, bounds b) {
    if (is_exact(a) && is_exact(b) && b.low != 0) return exactly(a.low % b.low);
    if (is_exact(b) && b.low > 0 && a.low >= 0 && a.low / b.low == a.high / b.low)
        return (bounds){a.low % b.low, a.high % b.low};
    const tc_i128 largest = most(bounds_magnitude(b).high - 1, 0);
    return (bounds){most(least(a.low, 0), -largest), least(most(a.high, 0), largest)};
}

bounds bounds_shift_left(bounds a, bounds shift) {
    if (shift.high < 0) return empty_bounds();
    const bounds factor = {(tc_i128)1 << (int)least(most(shift.low, 0), LONGEST_SHIFT),
                           shift.high > LONGEST_SHIFT ? BOUNDLESS : (tc_i128)1 << (int)shift.high};
    return bounds_multiply(a, factor);
}

bounds bounds_shift_right(bounds a, bounds shift) {
    return over_corners(shifted_down, a, (bounds){least(most(shift.low, 0), 127), least(shift.high, 127)});
}

bounds bounds_shift_rounded(bounds a, bounds shift) {
    const bounds down = {least(most(shift.low, 1), 127), least(shift.high, 127)};
    return bounds_hull(bounds_shift_left(a, bounds_negate(shift)), over_corners(shifted_to_nearest, a, down));
}

bounds bounds_min(bounds a, bounds b) { return (bounds){least(a.low, b.low), least(a.high, b.high)}; }
bounds bounds_max(bounds a, bounds b) { return (bounds){most(a.low, b.low), most(a.high, b.high)}; }
bounds bounds_magnitude(bounds a) { return (bounds){most(most(a.low, -a.high), 0), most(a.high, -a.low)}; }

bounds bounds_bitwise(char operation, bounds a, bounds b) {
    if (is_exact(a) && is_exact(b))
        return exactly(operation == '&' ? a.low & b.low : operation == '|' ? a.low | b.low : a.low ^ b.low);
    if (operation == '&' && (a.low >= 0 || b.low >= 0))
        return (bounds){0, least(a.low >= 0 ? a.high : BOUNDLESS, b.low >= 0 ? b.high : BOUNDLESS)};
    const bounds both = bounds_hull(a, b);
    const int bits = tc_bit_length128((tc_u128)most(both.high, ~both.low));
    const tc_i128 ones = bits > LONGEST_SHIFT ? BOUNDLESS : ((tc_i128)1 << bits) - 1;
    if (both.low < 0) return (bounds){most(~ones, -BOUNDLESS), ones};
    return (bounds){operation == '|' ? most(a.low, b.low) : 0, least(ones, sum_of(a.high, b.high))};
}

static void describe_end(char text[static 24], tc_i128 end) {
    if (tc_abs128(end) < 100000)
        snprintf(text, 24, "%d", (int)end);
    else
        snprintf(text, 24, "%s2^%.2f", end < 0 ? "-" : "", log2((double)tc_abs128(end)));
}

bounds_text describe_bounds(bounds a) {
    char low[24], high[24];
    describe_end(low, a.low);
    describe_end(high, a.high);
    bounds_text result;
    snprintf(result.text, sizeof result.text, "[%s, %s]", low, high);
    return result;
}
