// Lines that only the studio draws: flow zones, and the particles and axes of strands.
#pragma once

#include "render/stage.h"

tc_status studio_stage_guides(tc_stage *stage, const tc_sim *sim, unsigned layers, tc_error *error);
// `normal` is of unit length.
tc_status studio_add_circle(tc_stage *stage, tc_line style, tc_float3 centre, tc_float3 normal, float radius,
                            tc_error *error);
