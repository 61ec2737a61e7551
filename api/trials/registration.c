// Horn's closed form: the best rotation is the leading eigenvector of a 4 × 4 matrix of the landmarks' sums.
#include "api/quantise.h"
#include "api/rotations.h"
#include "api/trials/trial.h"

enum { SWEEPS = 16, MOST_LANDMARKS = 100000 };

// Of their length. Thinner than this, a tracker's noise would decide the turn about their line.
static const double least_width = 0.01;

static tc_vec centre_of(const tc_vec *points, int count) {
    tc_vec sum = {0};
    for (int i = 0; i < count; i++) sum = tc_vec_add(sum, points[i]);
    return tc_vec_scale(sum, 1.0 / count);
}

static tc_status check_landmarks(const char *name, const tc_vec *points, int count, tc_error *error) {
    for (int i = 0; i < count; i++)
        TC_TRY(tc_quantise_vec(name, points[i], -TC_MAX_MOTION_METRES, TC_MAX_MOTION_METRES, 0, &(tc_xyz){0}, error));
    const tc_vec centre = centre_of(points, count);
    tc_vec longest = {0};
    for (int i = 0; i < count; i++)
        if (tc_vec_length(tc_vec_sub(points[i], centre)) > tc_vec_length(longest))
            longest = tc_vec_sub(points[i], centre);
    const double square = tc_vec_dot(longest, longest);
    for (int i = 0; i < count && square > 1e-18; i++)
        if (tc_vec_length(tc_vec_cross(tc_vec_sub(points[i], centre), longest)) > least_width * square) return TC_OK;
    return TC_REFUSE(error, "the landmarks of %s are in one line, which leaves the turn about it unknown", name);
}

static void mix(double *a, double *b, double cosine, double sine) {
    const double first = *a;
    *a = cosine * first - sine * *b;
    *b = sine * first + cosine * *b;
}

// By Jacobi's rotations, which need only square roots and so give the same bits on every machine.
static tc_rotation leading_eigenvector(double m[4][4]) {
    double vectors[4][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    for (int turn = 0; turn < SWEEPS * 16; turn++) {
        const int p = turn / 4 % 4, q = turn % 4;
        if (p >= q || m[p][q] == 0) continue;
        const double ratio = (m[q][q] - m[p][p]) / (2 * m[p][q]);
        const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
        for (int k = 0; k < 4; k++) mix(&m[k][p], &m[k][q], cosine, sine);
        for (int k = 0; k < 4; k++) mix(&m[p][k], &m[q][k], cosine, sine);
        for (int k = 0; k < 4; k++) mix(&vectors[p][k], &vectors[q][k], cosine, sine);
    }
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (m[i][i] > m[best][best]) best = i;
    const double *parts = vectors[best], sign = copysign(1, parts[0]);
    return (tc_rotation){sign * parts[0], sign * parts[1], sign * parts[2], sign * parts[3]};
}

static tc_registration fit_landmarks(const tc_vec *from, const tc_vec *to, int count, bool may_scale) {
    const tc_vec from_centre = centre_of(from, count), to_centre = centre_of(to, count);
    tc_vec x = {0}, y = {0}, z = {0};
    for (int i = 0; i < count; i++) {
        const tc_vec a = tc_vec_sub(from[i], from_centre), b = tc_vec_sub(to[i], to_centre);
        x = tc_vec_add(x, tc_vec_scale(b, a.x));
        y = tc_vec_add(y, tc_vec_scale(b, a.y));
        z = tc_vec_add(z, tc_vec_scale(b, a.z));
    }
    double sums[4][4] = {{x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                         {y.z - z.y, x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                         {z.x - x.z, x.y + y.x, y.y - x.x - z.z, y.z + z.y},
                         {x.y - y.x, z.x + x.z, y.z + z.y, z.z - x.x - y.y}};
    tc_registration fit = {.rotation = leading_eigenvector(sums)};
    double agreement = 0, spread = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        const tc_vec a = tc_turned(fit.rotation, tc_vec_sub(from[i], from_centre));
        agreement += tc_vec_dot(a, tc_vec_sub(to[i], to_centre));
        spread += tc_vec_dot(a, a);
    }
    fit.scale = may_scale ? agreement / spread : 1;
    fit.shift = tc_vec_sub(to_centre, tc_vec_scale(tc_turned(fit.rotation, from_centre), fit.scale));
    for (int i = 0; i < count; i++) {
        const tc_vec miss =
            tc_vec_sub(tc_vec_add(fit.shift, tc_vec_scale(tc_turned(fit.rotation, from[i]), fit.scale)), to[i]);
        squares += tc_vec_dot(miss, miss);
    }
    fit.error = sqrt(squares / count);
    return fit;
}

tc_status tc_trial_register(tc_trial *trial, const tc_vec *from, const tc_vec *to, int count, bool may_scale,
                            tc_registration *fit, tc_error *error) {
    if (count < 3 || count > MOST_LANDMARKS)
        return TC_REFUSE(error, "it needs at least three landmarks and at most %d, not %d", MOST_LANDMARKS, count);
    TC_TRY(check_landmarks("from", from, count, error));
    TC_TRY(check_landmarks("to", to, count, error));
    trial->placing = fit_landmarks(from, to, count, may_scale);
    if (fit) *fit = trial->placing;
    return TC_OK;
}
