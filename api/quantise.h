// The one place where the user's floating point becomes the engine's integers, and back. Each check names the value.
#pragma once

#include "engine/commands.h"
#include "trocar.h"

tc_status tc_check_number(const char *name, double value, double least, double most, tc_error *error);
// Rounds to Q`bits`.
tc_status tc_quantise(const char *name, double value, double least, double most, int bits, int64_t *result,
                      tc_error *error);
tc_status tc_quantise_vec(const char *name, tc_vec value, double least, double most, int bits, tc_xyz *result,
                          tc_error *error);
tc_status tc_quantise_position(const char *name, tc_vec value, tc_xyz *result, tc_error *error);
tc_status tc_quantise_rotation(const char *name, tc_rotation value, tc_quaternion *result, tc_error *error);
// A mesh is a sphere whose radius is its margin.
tc_status tc_quantise_solid(const tc_shape *shape, tc_solid *solid, int64_t *taper, tc_error *error);
tc_status tc_quantise_shape(const tc_shape *shape, tc_solid *solid, tc_placement *placement, tc_error *error);
// Names and other short labels: not empty, and within TC_NAME_SIZE.
tc_status tc_check_name(const char *what, const char *name, tc_error *error);

double tc_real(int64_t value, int bits);
// The number with the fewest digits that is quantised to `value`.
double tc_shortest_real(int64_t value, int bits);
tc_vec tc_real_vec(tc_xyz value, int bits);
tc_rotation tc_real_rotation(tc_quaternion value);
