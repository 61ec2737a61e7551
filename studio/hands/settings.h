// The instruments, and their settings, listed once.
#pragma once

typedef enum studio_instrument {
    STUDIO_SCALPEL,
    STUDIO_FORCEPS,
    STUDIO_GRASPER,
    STUDIO_SCISSORS,
    STUDIO_PROBE,
    STUDIO_STITCH,
    STUDIO_NEEDLE,
    STUDIO_INSTRUMENTS // This also stands for none.
} studio_instrument;

// Ends with "none" and NULL.
extern const char *const studio_instrument_names[];

// X(key, instrument, label, unit, default, least, most)
#define STUDIO_SETTINGS(X)                                                      \
    X(depth, SCALPEL, "Depth", "m", 0.005, 0.0005, 0.15)                        \
    X(rope, SCALPEL, "Stabiliser rope", "m", 0.008, 0, 0.03)                    \
    X(straight, SCALPEL, "Straight cuts", "switch", 0, 0, 1)                    \
    X(follow, SCALPEL, "Heading follows the stroke", "switch", 1, 0, 1)         \
    X(heading, SCALPEL, "Heading", "degrees", 0, -180, 180)                     \
    X(pitch, SCALPEL, "Pitch", "degrees", 10, -60, 60)                          \
    X(roll, SCALPEL, "Roll", "degrees", 0, -60, 60)                             \
    X(radius, FORCEPS, "Radius", "m", 0.003, 0.001, 0.03)                       \
    X(forceps_keep, FORCEPS, "Keep holding", "switch", 0, 0, 1)                 \
    X(grip, GRASPER, "Grip", "N", 1, 0.05, 20)                                  \
    X(grasper_keep, GRASPER, "Keep holding", "switch", 0, 0, 1)                 \
    X(press, PROBE, "Press in by", "m", 0.004, 0.0005, 0.03)                    \
    X(tightening, STITCH, "Tighten by", "m", 0, -0.005, 0.005)                  \
    X(strength, STITCH, "Tears out at", "N", 0.5, 0.05, 20)                     \
    X(draw, NEEDLE, "Draws up to", "N", 0.3, 0.05, 5)                           \
    X(needle_radius, NEEDLE, "Radius of a new needle", "m", 0.006, 0.003, 0.02) \
    X(thread_length, NEEDLE, "Length of a new thread", "m", 0.04, 0.02, 0.3)

#define STUDIO_SETTING_ID(key, ...) STUDIO_SETTING_##key,
enum { STUDIO_SETTINGS(STUDIO_SETTING_ID) STUDIO_SETTING_COUNT };

typedef struct studio_setting {
    studio_instrument instrument;
    const char *label, *unit;
    double usual, least, most;
} studio_setting;

extern const studio_setting studio_settings[STUDIO_SETTING_COUNT];
// Ends with NULL.
extern const char *const studio_setting_keys[];
