#include "analysis/metrics/geometry.h"

#include "api/vectors.h"

enum { HALVINGS = 56, NARROWINGS = 32 };

tc_vec tc_flatten(tc_vec vector, tc_vec up) { return tc_vec_sub(vector, tc_vec_scale(up, tc_vec_dot(vector, up))); }

double tc_distance_across(tc_vec a, tc_vec b, tc_vec up) { return tc_vec_length(tc_flatten(tc_vec_sub(a, b), up)); }

double tc_distance_to_segment(tc_vec point, tc_vec from, tc_vec to, double *share) {
    const tc_vec along = tc_vec_sub(to, from), offset = tc_vec_sub(point, from);
    const double reach = tc_vec_dot(offset, along), square = tc_vec_dot(along, along);
    *share = reach <= 0 ? 0 : reach >= square ? 1 : reach / square;
    return tc_vec_length(tc_vec_sub(offset, tc_vec_scale(along, *share)));
}

tc_foot tc_foot_on_line(const tc_targets *task, tc_vec point) {
    tc_foot foot = {NAN, NAN};
    double along = 0;
    point = tc_flatten(point, task->up);
    for (int32_t i = 1; i < task->line.count; i++) {
        const tc_vec from = tc_flatten(task->line.items[i - 1], task->up),
                     to = tc_flatten(task->line.items[i], task->up);
        const double length = tc_vec_length(tc_vec_sub(to, from));
        double share;
        const double distance = tc_distance_to_segment(point, from, to, &share);
        if (!(distance >= foot.distance)) foot = (tc_foot){distance, along + share * length};
        along += length;
    }
    return foot;
}

// The nearest point is r^2 p / (r^2 + t) on each axis, for the one t over minus the least r^2 that puts it on the
// surface. The search is for their sum, which can be tiny, so it halves that on a logarithmic scale.
static double distance_to_ellipsoid(const double radii[3], const double place[3]) {
    const double least = fmin(fmin(radii[0], radii[1]), radii[2]);
    double lifted[3], low = 1e-10 * least * least, high = 0, level = 0;
    for (int i = 0; i < 3; i++) {
        lifted[i] = radii[i] * fmax(place[i], 1e-9 * least);
        high += lifted[i];
        level += place[i] * place[i] / (radii[i] * radii[i]);
    }
    double shares[3];
    for (int round = 0; round < HALVINGS; round++) {
        const double middle = sqrt(low * high);
        for (int i = 0; i < 3; i++) shares[i] = lifted[i] / (radii[i] * radii[i] - least * least + middle);
        *(shares[0] * shares[0] + shares[1] * shares[1] + shares[2] * shares[2] > 1 ? &low : &high) = middle;
    }
    const tc_vec offset = {radii[0] * shares[0] - place[0], radii[1] * shares[1] - place[1],
                           radii[2] * shares[2] - place[2]};
    return level < 1 ? -tc_vec_length(offset) : tc_vec_length(offset);
}

double tc_distance_to_shape(const tc_structure *shape, tc_vec point) {
    const double half[] = {shape->half_size.x, shape->half_size.y, shape->half_size.z};
    double place[3], radii[3], outside = 0, inside = -INFINITY;
    for (int i = 0; i < 3; i++) {
        place[i] = fabs(tc_vec_dot(tc_vec_sub(point, shape->at), shape->axes[i]));
        radii[i] = fmax(half[i] + shape->radius, 1e-9);
        const double beyond = place[i] - half[i];
        outside += beyond > 0 ? beyond * beyond : 0;
        inside = fmax(inside, beyond);
    }
    if (shape->is_ellipsoid) return distance_to_ellipsoid(radii, place);
    return sqrt(outside) + fmin(inside, 0) - shape->radius;
}

// The shapes are convex, so the distance falls and then rises, and a golden-section search finds its least.
double tc_segment_to_shape(const tc_structure *shape, tc_vec from, tc_vec to, double enough) {
    const double golden = (sqrt(5) - 1) / 2;
    tc_vec inner = tc_vec_add(from, tc_vec_scale(tc_vec_sub(to, from), golden));
    double best = tc_distance_to_shape(shape, inner);
    for (int round = 0; round < NARROWINGS; round++) {
        if (best - tc_vec_length(tc_vec_sub(inner, from)) >= enough) break;
        const tc_vec other = tc_vec_add(from, tc_vec_scale(tc_vec_sub(inner, from), golden));
        const double distance = tc_distance_to_shape(shape, other);
        if (distance < best) {
            to = inner;
            inner = other;
            best = distance;
        } else {
            from = to;
            to = other;
        }
    }
    return best;
}
