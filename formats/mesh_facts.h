// What a mesh file holds, in its own unit.
#pragma once

#include "engine/lattice/repair.h"
#include "formats/triangles.h"

typedef struct tc_mesh_facts {
    int32_t triangles, vertices; // After welding.
    double size[3], volume;
    const char *likely_units;
    tc_mesh_health health;
} tc_mesh_facts;

tc_status tc_inspect_mesh_file(const char *path, tc_mesh_facts *facts, tc_error *error);
// The unit in which a mesh of this length would be the size of an organ or an instrument.
const char *tc_likely_units(double longest);
