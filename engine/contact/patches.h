// Gathers a boundary's facets and points into patches, so that a search can pass over most of them at a glance.
#pragma once

#include "engine/sim.h"

tc_status tc_gather_patches(tc_body *body, tc_error *error);
