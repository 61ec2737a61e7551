// Bin 16k + r of the padded series is bin k of the unpadded one after a shift of r / 16 of a bin, and a real series
// has bin -j as large as bin j. So nine short transforms, which fit in the cache, do the work of one long one.
#include "analysis/metrics/spectrum.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/metrics/arithmetic.h"

enum { PADDING = 16, FINE_TURNS = 256 };

typedef struct complexes {
    double *real, *imaginary;
} complexes;

int64_t tc_padded_length(int32_t count) {
    int64_t length = 1;
    while (length < count) length *= 2;
    return PADDING * length;
}

// exp(-2 pi i n / period) for each n under `count`, as products of a coarse turn and a fine one.
static void fill_turns(complexes turns, int64_t count, int64_t period) {
    double cosines[FINE_TURNS], sines[FINE_TURNS], cosine = 1, sine = 0;
    for (int64_t n = 0; n < count; n++) {
        const int64_t fine = n % FINE_TURNS;
        if (n < FINE_TURNS) tc_cosine_and_sine((double)n / (double)period, &cosines[n], &sines[n]);
        if (fine == 0) tc_cosine_and_sine((double)n / (double)period, &cosine, &sine);
        turns.real[n] = cosine * cosines[fine] - sine * sines[fine];
        turns.imaginary[n] = -(sine * cosines[fine] + cosine * sines[fine]);
    }
}

static void part_halves(double *restrict real, double *restrict imaginary, double *restrict far_real,
                        double *restrict far_imaginary, complexes turns, int64_t half) {
    for (int64_t n = 0; n < half; n++) {
        const double x = real[n] - far_real[n], y = imaginary[n] - far_imaginary[n];
        real[n] += far_real[n];
        imaginary[n] += far_imaginary[n];
        far_real[n] = x * turns.real[half + n] - y * turns.imaginary[half + n];
        far_imaginary[n] = x * turns.imaginary[half + n] + y * turns.real[half + n];
    }
}

static void transform_four(double *x, double *y) {
    const double sums[] = {x[0] + x[2], y[0] + y[2], x[1] + x[3], y[1] + y[3]};
    const double rests[] = {x[0] - x[2], y[0] - y[2], y[1] - y[3], x[3] - x[1]};
    x[0] = sums[0] + sums[2], y[0] = sums[1] + sums[3];
    x[1] = sums[0] - sums[2], y[1] = sums[1] - sums[3];
    x[2] = rests[0] + rests[2], y[2] = rests[1] + rests[3];
    x[3] = rests[0] - rests[2], y[3] = rests[1] - rests[3];
}

// Leaves the bins in bit-reversed order. The turns for a size start at half that size.
static void transform(double *real, double *imaginary, complexes turns, int64_t size) {
    if (size < 2) return;
    if (size == 4) {
        transform_four(real, imaginary);
        return;
    }
    const int64_t half = size / 2;
    part_halves(real, imaginary, real + half, imaginary + half, turns, half);
    transform(real, imaginary, turns, half);
    transform(real + half, imaginary + half, turns, half);
}

static void gather(complexes work, int64_t size, int shift, double *magnitudes, int64_t bins) {
    for (int64_t k = 0, reversed = 0; k < size; k++) {
        const int64_t bin = PADDING * k + shift, mirror = PADDING * size - bin;
        if (bin < bins || mirror < bins) {
            const double x = work.real[reversed], y = work.imaginary[reversed];
            magnitudes[bin < bins ? bin : mirror] = sqrt(x * x + y * y);
        }
        if (k + 1 < size) reversed ^= size - (size >> (__builtin_ctzll((uint64_t)k + 1) + 1));
    }
}

tc_status tc_padded_spectrum(const double *series, int32_t count, double *magnitudes, int64_t bins, tc_error *error) {
    const int64_t size = tc_padded_length(count) / PADDING;
    double *block = calloc(8 * (size_t)size, sizeof *block);
    if (!block) return TC_NO_MEMORY(error);
    const complexes work = {block, block + size}, turns = {block + 2 * size, block + 3 * size};
    const complexes shifted = {block + 4 * size, block + 5 * size}, nudge = {block + 6 * size, block + 7 * size};
    for (int64_t half = 1; half < size; half *= 2)
        fill_turns((complexes){turns.real + half, turns.imaginary + half}, half, 2 * half);
    fill_turns(nudge, count, PADDING * size);
    for (int32_t n = 0; n < count; n++) shifted.real[n] = series[n];
    for (int shift = 0; shift <= PADDING / 2; shift++) {
        for (int64_t n = 0; n < size; n++) {
            const double x = work.real[n] = shifted.real[n], y = work.imaginary[n] = shifted.imaginary[n];
            shifted.real[n] = x * nudge.real[n] - y * nudge.imaginary[n];
            shifted.imaginary[n] = x * nudge.imaginary[n] + y * nudge.real[n];
        }
        transform(work.real, work.imaginary, turns, size);
        gather(work, size, shift, magnitudes, bins);
    }
    free(block);
    return TC_OK;
}
