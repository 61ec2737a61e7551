// The C library's logarithms and sines differ in their last bits from one system to another. These are made of sums,
// products, quotients and square roots, which do not. They are good to about 1e-15.
#pragma once

#include <stdint.h>

// Of a positive, finite number.
double tc_log(double value);
double tc_cube_root(double value);
// The angle, from 0 to a right angle, whose tangent is `rise` / `run`. Neither is negative.
double tc_angle_of(double rise, double run);
// Of `turns` times 2 pi, from 0 to 1.
void tc_cosine_and_sine(double turns, double *cosine, double *sine);
void tc_sort_values(double *values, int32_t count);
// The lower of the middle two, if the count is even. It reorders the values.
double tc_median(double *values, int32_t count);
