// Where a tool meets tissue, and how stiff an elastic half-space would be there.
#pragma once

#include "engine/sim.h"
#include "trocar.h"

typedef struct tc_contact_patch {
    tc_force_kind kind;
    tc_vec centre;
    tc_vec normal;        // From the tissue into the tool. A holder has none.
    double gap;           // Zero unless the tool is short of the surface.
    double along, across; // The stiffness along the normal and across it, in N/m.
    double friction;
    bool slips; // Nearly all of its points do.
} tc_contact_patch;

// `wrench` is the last step's. A collider that touches nothing looks for a surface within `reach`.
tc_contact_patch tc_find_patch(const tc_sim *sim, int32_t tool, const tc_wrench *wrench, double reach);
