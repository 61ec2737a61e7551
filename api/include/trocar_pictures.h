/// Pictures of worlds and recordings, and surfaces to draw for yourself. Include trocar.h for this.
#ifndef TROCAR_PICTURES_H
#define TROCAR_PICTURES_H

#include "trocar.h"
#include "trocar_view.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Pictures. None changes the world or its hashes, and none replaces a file that is not a PNG.
/// @{

/// Draws the world as it is now. `view` may be NULL for the default.
tc_status tc_save_picture(tc_world *world, const char *path, const tc_view *view, tc_error *error);
/// Likewise, to NAME.png beside the recording, or in the working folder if there is none. The name and the view are
/// recorded, so that tc_render can draw it again.
tc_status tc_capture(tc_world *world, const char *name, const tc_view *view, tc_error *error);

typedef struct tc_render_def {
    const char *output; ///< In a sequence, P.png stands for P-0000.png, P-0001.png and so on.
    tc_view view;
    int64_t step;        ///< After which to draw: the last by default. 0 is just before the first.
    int64_t every;       ///< If it is not 0, a sequence: every so many steps
    int64_t first;       ///< from this one up to `step`, all with one camera and one range of colours.
    const char *capture; ///< If it is not NULL, the moment of that capture in place of a step.
    const char *backend;
    int threads;
    tc_progress_callback *on_step;
    tc_message_callback *on_warning;
    tc_message_callback *on_picture; ///< Given each file's path, once it is written.
    void *context;
} tc_render_def;

typedef struct tc_render_result {
    int64_t pictures;
    int64_t step;             ///< Of the last picture.
    int64_t first_divergence; ///< The first step that differs from the recording, or 0.
    const char *backend;
    double seconds; ///< Wall time spent drawing and writing.
} tc_render_result;

tc_render_def tc_default_render_def(void);
/// The view of the last capture of that name in a recording.
tc_status tc_get_captured_view(const char *recording, const char *name, tc_view *view, tc_error *error);
/// Replays a recording and draws it. A divergence is a warning, not a failure.
tc_status tc_render(const char *recording, const tc_render_def *def, tc_render_result *result, tc_error *error);
/// @}

/// @name Surfaces
/// @{
typedef struct tc_tissue_vertex {
    tc_vec position, normal;
    tc_vec rest;        ///< Where that material was when the tissue was made.
    const char *region; ///< The name of its layer or inclusion, or else of the tissue.
    uint32_t colour;    ///< Of that region, as 0xRRGGBB in sRGB.
} tc_tissue_vertex;

typedef struct tc_tissue_triangle {
    int32_t vertex[3]; ///< Anticlockwise from outside.
    int32_t piece;     ///< Its stable id.
    bool is_wall;      ///< Of a cut, and not of the original surface.
} tc_tissue_triangle;

/// Each piece's part is closed, but a crease has a vertex on each side, at the same position.
typedef struct tc_tissue_surface {
    tc_tissue_vertex *vertices;
    tc_tissue_triangle *triangles;
    int32_t vertex_count, triangle_count;
    int64_t revision; ///< While this stays the same, only positions and normals change.
} tc_tissue_surface;

/// The surface as it is now. It is the caller's to free, and may outlive the world.
tc_status tc_tissue_get_surface(tc_world *world, tc_tissue tissue, tc_tissue_surface *surface, tc_error *error);
void tc_tissue_surface_free(tc_tissue_surface *surface);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
