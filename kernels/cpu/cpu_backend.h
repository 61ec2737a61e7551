// Runs one lane layer's passes on the host's threads.
#pragma once

#include "kernels/backend.h"

tc_status tc_cpu_backend_create(const char *name, tc_pass_function *const *passes, int threads, tc_backend **backend,
                                tc_error *error);
