// What a recording holds, read from its tables with no simulation. Values are in SI units.
#pragma once

#include "recorder/reader.h"

typedef struct tc_body_summary {
    char name[TC_NAME_SIZE];
    int64_t voxels, nodes;
} tc_body_summary;

typedef struct tc_tool_summary {
    char name[TC_NAME_SIZE], kind[TC_NAME_SIZE];
    double path_length, peak_force;
    double position[3]; // At the end.
} tc_tool_summary;

// As it was made.
typedef struct tc_fabric_summary {
    char name[TC_NAME_SIZE];
    const char *kind;
    int32_t particles;
} tc_fabric_summary;

typedef struct tc_summary {
    tc_header header;
    int64_t seed, checkpoints, commands, strokes, warnings, failed_expectations;
    uint64_t hash;
    int body_count, tool_count, fabric_count;
    tc_body_summary bodies[TC_MAX_BODIES];
    tc_tool_summary tools[TC_MAX_TOOLS];
    tc_fabric_summary fabrics[TC_MAX_FABRICS];
} tc_summary;

// Checks the hash chain on the way. `visit` sees each row of parameters and measures. Messages start with the path.
tc_status tc_summarise(const char *path, tc_summary *summary, tc_row_visitor *visit, void *context, tc_error *error);
