// Strands, needles, sheets and moving meshes.
#pragma once

#include "engine/fabrics/fabric.h"
#include "render/camera.h"
#include "render/stage.h"

void tc_frame_fabrics(tc_framing *framing, const tc_sim *sim);
tc_status tc_stage_fabrics(tc_stage *stage, const tc_sim *sim, const tc_camera *camera, tc_error *error);

// strands.c
// `face` is the thread's.
tc_status tc_add_strand(tc_stage *stage, tc_face face, const tc_fabric *fabric, const tc_camera *camera,
                        tc_error *error);

static inline tc_float3 tc_particle_place(const tc_fabric *fabric, int64_t particle) {
    return tc_metres(fabric->particles.items[particle].position);
}

static inline float tc_particle_radius(const tc_fabric *fabric, int64_t particle) {
    return tc_float_of(fabric->traits.items[particle].radius, TC_LENGTH_BITS);
}
