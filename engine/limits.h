// What a world can hold, besides kernels/limits.h. Each limit is refused with a message, never passed.
#pragma once

#include "kernels/records.h"

enum {
    TC_MAX_TIES = 4096, // Stitches and attachments, released ones included.
    TC_CONTACT_LAYERS = 32,
    TC_MAX_SNAPSHOTS = 4096,        // That have not been discarded.
    TC_MAX_RESOLUTION = 512,        // Voxels along one axis.
    TC_MAX_LATTICE_CELLS = 1 << 24, // Voxels in a body's bounding box.
    TC_MAX_VOXELS = 1 << 22,        // Filled voxels in the world.
    TC_MAX_COPIES = 1 << 22,        // Of voxels, added by cuts, in the world.
    TC_MAX_REGIONS = 64,            // In a body: itself, its layers and its inclusions.
    TC_MAX_CONTRAST = 10000,        // Between their moduli.
    TC_MAX_TRIANGLES = 1 << 23,
    TC_MAX_RATE = 10000,
    TC_MAX_REST_SUBSTEPS = 1 << 14, // In a step, for unstrained tissue.
    TC_NAME_SIZE = 64
};
