#include "render/raster/scan.h"

// In doubles, because a clipped corner can be far outside the picture.
typedef struct edge {
    double x, y, nearness;
    double x_slope, nearness_slope;
} edge;

static edge edge_between(tc_float3 top, tc_float3 bottom) {
    const double per_row = bottom[1] > top[1] ? 1 / ((double)bottom[1] - top[1]) : 0;
    return (edge){top[0], top[1], top[2], ((double)bottom[0] - top[0]) * per_row,
                  ((double)bottom[2] - top[2]) * per_row};
}

// Nearness comes from the edges and not from the triangle's plane, which a sliver does not define well.
static void fill_row(const tc_canvas *canvas, int sample, int row, const edge *left, const edge *right, int32_t id) {
    const double y = row + (double)canvas->offsets[sample][1], offset = canvas->offsets[sample][0];
    const double from = left->x + (y - left->y) * left->x_slope - offset;
    const double to = right->x + (y - right->y) * right->x_slope - offset;
    const int first = tc_ceiling_within(from, 0, canvas->width), end = tc_ceiling_within(to, 0, canvas->width);
    if (first >= end) return;
    const double at_left = left->nearness + (y - left->y) * left->nearness_slope;
    const double slope = (right->nearness + (y - right->y) * right->nearness_slope - at_left) / (to - from);
    const float start = (float)(at_left + (first - from) * slope), step = (float)slope;
    const size_t index = tc_sample_index(canvas, sample, first, row);
    float *nearness = canvas->nearness + index;
    if (!canvas->ids) {
        for (int i = 0; i < end - first; i++) nearness[i] = tc_most(start + (float)i * step, nearness[i]);
        return;
    }
    int32_t *ids = canvas->ids + index;
    for (int i = 0; i < end - first; i++) {
        const float value = start + (float)i * step, old = nearness[i];
        const int32_t wins = -(value > old);
        ids[i] = (id & wins) | (ids[i] & ~wins);
        nearness[i] = tc_most(value, old);
    }
}

static void order_by_row(tc_float3 *upper, tc_float3 *lower) {
    if ((*upper)[1] <= (*lower)[1]) return;
    const tc_float3 held = *upper;
    *upper = *lower;
    *lower = held;
}

void tc_scan_triangle(const tc_canvas *canvas, tc_float3 a, tc_float3 b, tc_float3 c, int32_t id) {
    order_by_row(&a, &b);
    order_by_row(&b, &c);
    order_by_row(&a, &b);
    const edge whole = edge_between(a, c), upper = edge_between(a, b), lower = edge_between(b, c);
    const bool bends_right = b[0] > whole.x + (b[1] - whole.y) * whole.x_slope;
    const int bottom = canvas->top + canvas->rows;
    for (int sample = 0; sample < canvas->samples; sample++) {
        const double offset = canvas->offsets[sample][1];
        const int end = tc_ceiling_within(c[1] - offset, canvas->top, bottom);
        for (int row = tc_ceiling_within(a[1] - offset, canvas->top, bottom); row < end; row++) {
            const edge *bent = row + offset < b[1] ? &upper : &lower;
            fill_row(canvas, sample, row, bends_right ? &whole : bent, bends_right ? bent : &whole, id);
        }
    }
}
