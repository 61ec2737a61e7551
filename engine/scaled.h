// What only the host does with a tc_scaled.
#pragma once

#include "kernels/maths/scaled.h"

// The divisor is positive.
tc_scaled tc_scaled_div(tc_scaled a, tc_scaled b);
// Good to 30 bits. The value is not negative.
tc_scaled tc_scaled_root(tc_scaled a);
