// Division, which no lane layer has an instruction for.
#pragma once

#include "kernels/lanes/lanes.h"

TC_INLINE tc_lane lane_mul_high(tc_lane a, tc_lane b) { return wide_high(wide_mul(a, b)); }

// 2^bits / value, short by at most 1.1 parts in 10,000 and one unit. `bits` is 30 to 60, and the value is at least
// 2^(bits − 30). The error is the same at both ends of an octave, so the result has no steps for tissue to tremble on.
TC_INLINE tc_lane lane_reciprocal(tc_lane value, int bits) {
    const tc_lane headroom = lane_headroom(value);
    const tc_lane x = TC_LANE_GIVEN(lane_shift_left_by(value, headroom), 1 << 30, INT32_MAX); // Q31, a half to one
    // The best quadratic, 140/33 − 64/11 x + 256/99 x², and then one step of Newton's.
    const tc_lane slope = lane_sub(lane_splat((int32_t)(64 * TC_ONE(28) / 11)),
                                   lane_mul_high(x, lane_splat((int32_t)(256 * TC_ONE(29) / 99))));
    const tc_lane rough = lane_sub(lane_splat((int32_t)(140 * TC_ONE(27) / 33)), lane_mul_high(x, slope)); // Q27
    // It is within one part in 99, and under 2. Newton's step never overshoots.
    const tc_lane guess = lane_shift_left_by(TC_LANE_GIVEN(rough, 1 << 26, (1 << 28) - 1), lane_splat(3)); // Q30
    const tc_lane error = TC_LANE_WITHIN(lane_sub(lane_splat(1 << 29), lane_mul_high(x, guess)), 1 << 23);
    const tc_lane change = lane_mul_high(guess, lane_shift_left_by(error, lane_splat(3)));
    const tc_lane better = TC_LANE_GIVEN(lane_add(guess, change), 0, INT32_MAX);
    return lane_shift_right_by(better, lane_sub(lane_splat(61 - bits), headroom));
}
