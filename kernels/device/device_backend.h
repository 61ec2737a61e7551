// Runs each step as one graph on a device. State stays there: a step uploads its inputs and downloads what is hashed.
#pragma once

#include "kernels/backend.h"
#include "kernels/device/device.h"

tc_status tc_device_backend_create(const char *name, tc_device_opener *open, int threads, tc_backend **backend,
                                   tc_error *error);
