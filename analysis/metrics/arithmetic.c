#include "analysis/metrics/arithmetic.h"

#include <math.h>
#include <stdlib.h>

// x + sign x^3 / 3 + x^5 / 5 + ..., for an x of at most 0.2.
static double odd_series(double x, double sign) {
    const int terms = fabs(x) < 0.01 ? 4 : 12;
    double sum = 0;
    for (int i = terms - 1; i >= 0; i--) sum = 1.0 / (2 * i + 1) + sign * x * x * sum;
    return x * sum;
}

double tc_log(double value) {
    int exponent;
    double fraction = frexp(value, &exponent);
    if (fraction < M_SQRT1_2) {
        fraction *= 2;
        exponent--;
    }
    return 2 * odd_series((fraction - 1) / (fraction + 1), 1) + exponent * M_LN2;
}

double tc_cube_root(double value) {
    if (value == 0) return 0;
    int exponent;
    frexp(value, &exponent);
    double root = ldexp(1, exponent / 3);
    for (int i = 0; i < 10; i++) root = (2 * root + value / (root * root)) / 3;
    return root;
}

double tc_angle_of(double rise, double run) {
    if (rise == 0) return 0;
    double factor = 1;
    while (5 * rise > run) {
        run += sqrt(rise * rise + run * run);
        factor *= 2;
    }
    return factor * odd_series(rise / run, -1);
}

void tc_cosine_and_sine(double turns, double *cosine, double *sine) {
    const int quarters = (int)(4 * turns + 0.5);
    const double angle = 2 * M_PI * (turns - quarters / 4.0);
    double even = 1, odd = 1;
    for (int i = 18; i > 0; i -= 2) {
        even = 1 - even * angle * angle / (i * (i - 1));
        odd = 1 - odd * angle * angle / (i * (i + 1));
    }
    const double cosines[] = {even, -odd * angle, -even, odd * angle};
    *cosine = cosines[quarters % 4];
    *sine = cosines[(quarters + 3) % 4];
}

static int compare(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void tc_sort_values(double *values, int32_t count) { qsort(values, (size_t)count, sizeof *values, compare); }

double tc_median(double *values, int32_t count) {
    tc_sort_values(values, count);
    return values[(count - 1) / 2];
}
