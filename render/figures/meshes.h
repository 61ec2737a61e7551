// A probe's own triangles, shaded smoothly but for their creases.
#pragma once

#include "render/stage.h"

// In the tool's frame, without the margin.
static inline tc_float3 tc_form_vertex(const tc_tool_form *form, int32_t vertex) {
    return tc_metres(form->corner) + tc_float3_of(tc_mesh_vertex(&form->mesh, vertex), TC_MESH_BITS);
}

// A margin moves each vertex out by that much.
tc_status tc_add_mesh(tc_stage *stage, tc_face face, const tc_axes *axes, const tc_tool_form *form, tc_error *error);
