// What a world can hold. Each limit is refused with a message, never passed.
#pragma once

#include "kernels/records.h"

enum {
    TC_MAX_BODIES = 256,
    TC_MAX_TOOLS = 256,
    TC_MAX_PIECES = 1024,
    TC_MAX_TIES = 4096, // Stitches and attachments, released ones included.
    TC_CONTACT_LAYERS = 32,
    TC_MAX_FABRICS = 1024,      // Strands, sheets, needles and moving meshes, removed ones included.
    TC_MAX_PARTICLES = 1 << 20, // In the world.
    TC_MAX_RIGID_PARTICLES = 256,
    TC_MAX_FLOWS = 64,
    TC_MAX_SNAPSHOTS = 4096,          // That have not been discarded.
    TC_MAX_FABRIC_CONTACTS = 1 << 22, // That might touch in one round.
    TC_MAX_DISTANCES = 1 << 27,       // Cells in the fields of a world's tools.
    TC_MAX_RESOLUTION = 512,          // Voxels along one axis.
    TC_MAX_LATTICE_CELLS = 1 << 24,   // Voxels in a body's bounding box.
    TC_MAX_VOXELS = 1 << 22,          // Filled voxels in the world.
    TC_MAX_COPIES = 1 << 22,          // Of voxels, added by cuts, in the world.
    TC_MAX_REGIONS = 64,              // In a body: itself, its layers and its inclusions.
    TC_MAX_CONTRAST = 10000,          // Between their moduli.
    TC_MAX_TRIANGLES = 1 << 23,
    TC_MAX_RATE = 10000,
    TC_MAX_REST_SUBSTEPS = 1 << 14, // In a step, for unstrained tissue.
    TC_MAX_SUBSTEPS = 1 << 16,
    TC_MIN_SUBSTEP_RATE = 1 << 8, // Substeps in a second.
    TC_MAX_SUBSTEP_RATE = 1 << 23,
    TC_NAME_SIZE = 64
};

#define TC_WORLD_EDGE (2 * TC_ONE(TC_LENGTH_BITS))
#define TC_MIN_VOXEL (TC_ONE(TC_LENGTH_BITS) / 100000)
#define TC_MAX_VOXEL (TC_ONE(TC_LENGTH_BITS) / 2)
