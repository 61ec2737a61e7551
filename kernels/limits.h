// The limits on a world that the passes' number formats rely on. The engine refuses to pass them.
#pragma once

enum {
    TC_MAX_BODIES = 256,
    TC_MAX_TOOLS = 256,
    TC_MAX_PIECES = 1024,
    TC_MAX_FABRICS = 1024,      // Strands, sheets, needles and moving meshes, removed ones included.
    TC_MAX_PARTICLES = 1 << 20, // In the world.
    TC_MAX_RIGID_PARTICLES = 256,
    TC_MAX_FLOWS = 64,
    TC_MAX_FABRIC_CONTACTS = 1 << 22, // That might touch in one round.
    TC_MAX_DISTANCES = 1 << 27,       // Cells in the fields of a world's tools.
    TC_MAX_SUBSTEPS = 1 << 16,        // In a step.
    TC_MIN_SUBSTEP_RATE = 1 << 8,     // Substeps in a second.
    TC_MAX_SUBSTEP_RATE = 1 << 23
};

#define TC_WORLD_EDGE (2 * TC_ONE(TC_LENGTH_BITS))
#define TC_MIN_VOXEL (TC_ONE(TC_LENGTH_BITS) / 100000)
#define TC_MAX_VOXEL (TC_ONE(TC_LENGTH_BITS) / 2)

// Slots, points, bonds and the like in a world.
#define TC_MOST_ITEMS (1 << 26)
#define TC_INDEX_RANGE TC_UP_TO(TC_MOST_ITEMS - 1)
#define TC_TOOL_RANGE TC_UP_TO(TC_MAX_TOOLS - 1)
#define TC_BODY_RANGE TC_UP_TO(TC_MAX_BODIES - 1)
#define TC_PIECE_RANGE TC_UP_TO(TC_MAX_PIECES - 1)
#define TC_FRICTION_RANGE TC_UP_TO(100 << 16)
