// What the camera sees of a stage, a band of rows at a time so that threads share nothing that they write.
#pragma once

#include "render/camera.h"
#include "render/raster/scan.h"
#include "render/stage.h"

enum { TC_BAND_ROWS = 8, TC_SAMPLES = 8 };

typedef struct tc_band_range {
    int16_t first, end;
} tc_band_range;

typedef struct tc_projection {
    const tc_stage *stage;
    const tc_camera *camera;
    int bands;
    tc_float3 *vertices; // Their nearness is zero if they are too close to draw.
    tc_float3 (*line_ends)[2];
    tc_band_range *face_bands, *line_bands;
} tc_projection;

// An id is an index plus one. A line's is negated where a face hides it.
typedef struct tc_band {
    tc_canvas faces, lines;
} tc_band;

// A place on a face.
typedef struct tc_hit {
    const tc_face *face;
    tc_vertex at;     // Its normal is on the side that is seen.
    tc_float3 to_eye; // Of unit length.
    float pixel;      // The width of one there, in metres.
} tc_hit;

// Free it even after a failure.
tc_status tc_project_stage(const tc_stage *stage, const tc_camera *camera, tc_projection *projection, tc_error *error);
void tc_projection_free(tc_projection *projection);

// Finds the nearest face at the first `samples` of each pixel. Returns false, with nothing to free, if memory is short.
bool tc_scan_band(const tc_projection *projection, int index, int samples, tc_band *band);
void tc_scan_lines(const tc_projection *projection, tc_band *band);
void tc_band_free(tc_band *band);

// The sample has a face.
tc_hit tc_hit_at(const tc_projection *projection, const tc_band *band, int sample, int x, int y);
