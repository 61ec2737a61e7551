// Strands, needles, sheets and moving meshes.
#pragma once

#include "engine/fabrics/fabric.h"
#include "render/camera.h"
#include "render/stage.h"

void tc_frame_fabrics(tc_framing *framing, const tc_sim *sim);
tc_status tc_stage_fabrics(tc_stage *stage, const tc_sim *sim, const tc_camera *camera, tc_error *error);
// Its colour and finish.
tc_face tc_face_of_fabric(const tc_fabric *fabric);

// A sheet or a moving mesh, which look the same from anywhere.
static inline bool tc_is_cloth(const tc_fabric *fabric) {
    return fabric->kind == TC_FABRIC_SHEET || fabric->kind == TC_FABRIC_MESH;
}
tc_status tc_stage_cloth(tc_stage *stage, const tc_fabric *fabric, tc_error *error);

// strands.c
// `face` is the thread's.
tc_status tc_add_strand(tc_stage *stage, tc_face face, const tc_fabric *fabric, const tc_camera *camera,
                        tc_error *error);
// Where the run of joined segments that starts at `first` ends. A run is all steel or all thread.
int32_t tc_end_of_run(const tc_fabric *fabric, int32_t first);

static inline bool tc_is_steel(const tc_fabric *fabric, int32_t segment) {
    return fabric->segments.items[segment].ends[1] < fabric->needle.rigid;
}

static inline tc_float3 tc_particle_place(const tc_fabric *fabric, int64_t particle) {
    return tc_metres(fabric->particles.items[particle].position);
}

static inline float tc_particle_radius(const tc_fabric *fabric, int64_t particle) {
    return tc_float_of(fabric->traits.items[particle].radius, TC_LENGTH_BITS);
}
