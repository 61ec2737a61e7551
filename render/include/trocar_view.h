/// What a picture shows, and from where. Include trocar.h for this.
#ifndef TROCAR_VIEW_H
#define TROCAR_VIEW_H

#include <stdbool.h>

#include "trocar_status.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum { TC_MIN_PICTURE_SIDE = 16, TC_MAX_PICTURE_SIDE = 4096 };

/// The front is seen from +z, and the right from +x.
typedef enum tc_viewpoint {
    TC_VIEW_ISO,
    TC_VIEW_ISO_LEFT,
    TC_VIEW_ISO_BACK,
    TC_VIEW_FRONT,
    TC_VIEW_BACK,
    TC_VIEW_LEFT,
    TC_VIEW_RIGHT,
    TC_VIEW_TOP,
    TC_VIEW_BOTTOM
} tc_viewpoint;

typedef enum tc_colouring {
    TC_COLOUR_TISSUE,
    TC_COLOUR_PIECE,
    TC_COLOUR_STRAIN,
    TC_COLOUR_STRESS,
    TC_COLOUR_SPEED,
    TC_COLOUR_FILL
} tc_colouring;

typedef enum tc_debug_layer {
    TC_SHOW_LATTICE = 1,
    TC_SHOW_NODES = 2,
    TC_SHOW_BROKEN_EDGES = 4,
    TC_SHOW_FORCES = 8,
    TC_SHOW_SWEEP = 16,
    TC_SHOW_BOUNDS = 32
} tc_debug_layer;

typedef enum tc_background { TC_BACKGROUND_DARK, TC_BACKGROUND_LIGHT } tc_background;

/// A number that is NAN by default is chosen to suit the tissue.
typedef struct tc_view {
    tc_viewpoint viewpoint;
    double azimuth, elevation; ///< Degrees from +z toward +x, and upward, in place of the viewpoint's own.
    double eye[3];             ///< In place of all three of those.
    double target[3], up[3];
    double fov;  ///< Degrees from the bottom of the picture to its top,
    double zoom; ///< before it is magnified this much.
    int size[2]; ///< Width and height, in pixels.
    tc_colouring colour;
    double range[2]; ///< Of the colour bar, in SI units.
    unsigned layers; ///< Any of tc_debug_layer.
    tc_background background;
    bool surface, instruments, legend;
} tc_view;

tc_view tc_default_view(void);
/// Sets a field from text, as the command line does: ("view", "top"), ("eye", "0,0.1,0.3"), ("layers", "nodes,sweep").
tc_status tc_view_set(tc_view *view, const char *key, const char *text, tc_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
