#include "formats/motion/attitudes.h"

#include <math.h>
#include <string.h>

static const double rounding = 0.05;

static double normalise(const double parts[4], double attitude[4]) {
    const double length = sqrt(parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3]);
    for (int i = 0; i < 4; i++) attitude[i] = parts[i] / length;
    return length;
}

bool tc_attitude_of_quaternion(const double parts[4], double attitude[4]) {
    return fabs(normalise(parts, attitude) - 1) <= rounding;
}

bool tc_attitude_of_matrix(const double matrix[9], double attitude[4]) {
    double m[3][3];
    for (int column = 0; column < 3; column++) {
        const double *top = matrix + column, length = sqrt(top[0] * top[0] + top[3] * top[3] + top[6] * top[6]);
        for (int row = 0; row < 3; row++) m[row][column] = top[3 * row] / length;
    }
    for (int row = 0; row < 3; row++) {
        const double *next = m[(row + 1) % 3], *last = m[(row + 2) % 3];
        if (!(fabs(next[0] * last[1] - last[0] * next[1] - m[row][2]) <= rounding)) return false;
    }
    if (!(fabs(m[0][0] * m[0][1] + m[1][0] * m[1][1] + m[2][0] * m[2][1]) <= rounding)) return false;
    // Each row is the quaternion times one of its parts, and the largest is the best conditioned.
    const double rows[4][4] = {
        {1 + m[0][0] + m[1][1] + m[2][2], m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], 1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0]},
        {m[0][2] - m[2][0], m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1]},
        {m[1][0] - m[0][1], m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    normalise(rows[best], attitude);
    return true;
}

void tc_compose_attitudes(const double second[4], const double first[4], double result[4]) {
    const double *a = second, *b = first;
    const double product[4] = {
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3], a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1], a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]};
    memcpy(result, product, sizeof product);
}

void tc_attitude_of_angles(const double radians[3], const int axes[3], double attitude[4]) {
    memcpy(attitude, (double[4]){1, 0, 0, 0}, sizeof(double[4]));
    for (int i = 0; i < 3; i++) {
        double turn[4] = {cos(radians[i] / 2)};
        turn[1 + axes[i]] = sin(radians[i] / 2);
        tc_compose_attitudes(attitude, turn, attitude);
    }
}
