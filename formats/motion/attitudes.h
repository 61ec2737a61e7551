// The ways that files write a rotation, to a quaternion of unit length: w, x, y, z.
#pragma once

#include <stdbool.h>

// These return false if the numbers are too far from a rotation to be one that was rounded.
bool tc_attitude_of_quaternion(const double parts[4], double attitude[4]);
// Row by row. It may scale each axis.
bool tc_attitude_of_matrix(const double matrix[9], double attitude[4]);
// Turns about each of the tool's own axes in order: 0 is x.
void tc_attitude_of_angles(const double radians[3], const int axes[3], double attitude[4]);
// `first`, and then `second`. The result may be either of them.
void tc_compose_attitudes(const double second[4], const double first[4], double result[4]);
