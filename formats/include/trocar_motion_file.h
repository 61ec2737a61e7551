/// How to read a file of instrument motion. Include trocar.h for this.
#ifndef TROCAR_MOTION_FILE_H
#define TROCAR_MOTION_FILE_H

enum {
    TC_MAX_MOTION_TOOLS = 64,
    TC_MAX_MOTION_COLUMNS = 4096,
    TC_MAX_MOTION_SAMPLES = 1 << 25, ///< Of all tools together, and also of frames.
    TC_MAX_MOTION_METRES = 8000,     ///< From the origin, along each axis.
    TC_MAX_MOTION_DAYS = 100
};

/// Text may be NULL, and numbers 0, for what the file or its format says. docs/motion.md describes each.
typedef struct tc_motion_file_def {
    const char *format;     ///< "plus", "jigsaws", "ndi", "ros", "tum" or "csv".
    const char *units;      ///< "m", "cm", "mm", "um" or "in".
    const char *reference;  ///< The tool that the others are given relative to.
    const char *columns;    ///< Such as "time=1, left.position=2..4, left.quaternion=5..8".
    const char *quaternion; ///< "wxyz" or "xyzw".
    const char *euler;      ///< Such as "zyx", about the tool's own axes, or "fixed-xyz".
    const char *angles;     ///< "degrees" or "radians".
    const char *time_unit;  ///< "s", "ms", "us" or "ns".
    const char *held;       ///< The tools in the trainee's hands, with commas between them.
    double rate;            ///< Rows a second, in place of any clock.
    double max_gap;         ///< In seconds: the longest gap to bridge. 0 is 0.5.
    double axis[3];         ///< The shaft, in a tool's own frame. Zero is +z.
} tc_motion_file_def;

#endif
