// Interval arithmetic on whole numbers. An end that would pass 128 bits stays at ±BOUNDLESS, which fits no type.
#pragma once

#include "kernels/maths/fixed.h"

#define BOUNDLESS ((tc_i128)(((tc_u128)1 << 127) - 1))

typedef struct bounds {
    tc_i128 low, high; // It is empty if they cross.
} bounds;

static inline bounds exactly(tc_i128 number) { return (bounds){number, number}; }
static inline bounds no_bounds(void) { return (bounds){-BOUNDLESS, BOUNDLESS}; }
static inline bounds empty_bounds(void) { return (bounds){BOUNDLESS, -BOUNDLESS}; }
static inline bool is_empty(bounds a) { return a.low > a.high; }
static inline bool is_exact(bounds a) { return a.low == a.high; }
static inline bool contains(bounds outer, bounds inner) {
    return is_empty(inner) || (outer.low <= inner.low && inner.high <= outer.high);
}

bounds bounds_of_type(int bits, bool is_signed);
bounds bounds_hull(bounds a, bounds b);
bounds bounds_meet(bounds a, bounds b);
bounds bounds_add(bounds a, bounds b);
bounds bounds_negate(bounds a);
bounds bounds_multiply(bounds a, bounds b);
// These two round toward zero, and leave out a divisor of zero.
bounds bounds_divide(bounds a, bounds b);
bounds bounds_remainder(bounds a, bounds b);
// These two leave out a negative shift. The second rounds down.
bounds bounds_shift_left(bounds a, bounds shift);
bounds bounds_shift_right(bounds a, bounds shift);
// As tc_shift128.
bounds bounds_shift_rounded(bounds a, bounds shift);
bounds bounds_min(bounds a, bounds b);
bounds bounds_max(bounds a, bounds b);
bounds bounds_magnitude(bounds a);
// The operation is one of '&', '|' and '^'.
bounds bounds_bitwise(char operation, bounds a, bounds b);

typedef struct bounds_text {
    char text[64];
} bounds_text;
bounds_text describe_bounds(bounds a);
