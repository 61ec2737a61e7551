/// Recordings to other programs' files, and from JSON or instrument motion. Include trocar.h for this.
#ifndef TROCAR_EXPORTS_H
#define TROCAR_EXPORTS_H

#include "trocar.h"
#include "trocar_motion_file.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    TC_USUAL_FRAMES = 600,   ///< Unless `every` is given, VTK and glTF take at most this many strides.
    TC_MAX_KEYFRAMES = 4096, ///< In a glTF file.
    TC_MAX_VTK_FRAMES = 100000,
    TC_MAX_SCENARIO_BYTES = 16 << 20 ///< Of a Lua scenario.
};

typedef struct tc_export_def {
    /// Its extension is the format: .json, .csv, .lua, .pvd, .vtu, .vtk, .glb or .gltf. Other files may go beside it.
    const char *output;
    const char *only; ///< The one CSV table, or the one part of a scene, to write. NULL is all of them.
    /// The range of steps, and the stride through it. 0 is just before the first step, and -1 leaves each to the
    /// format.
    int64_t first, last, every;
    bool overwrite;
    const char *backend; ///< For VTK and glTF, which replay the recording.
    int threads;
    tc_progress_callback *on_step;
    tc_message_callback *on_warning;
    tc_message_callback *on_file; ///< Given the path of each file but the frames of a series, once all are in place.
    void *context;
} tc_export_def;

typedef struct tc_export_result {
    const char *format; ///< "json", "csv", "lua", "vtk" or "gltf".
    uint64_t hash;      ///< Of the recording.
    int64_t steps;      ///< That it has.
    int64_t first, last, every;
    int64_t frames;           ///< 0 if nothing was replayed.
    int64_t from;             ///< The step of the checkpoint that the replay started at, or 0.
    int64_t first_divergence; ///< The first step of that replay to differ from the recording, or 0.
} tc_export_result;

tc_export_def tc_default_export_def(void);
/// Writes all its files or none. A divergence is a warning, not a failure.
tc_status tc_export(const char *recording, const tc_export_def *def, tc_export_result *result, tc_error *error);

typedef struct tc_import_def {
    const char *output;
    const char *format; ///< "json" or a motion file's, or NULL to go by the file's extension.
    bool overwrite;
    tc_progress_callback *on_step;
    void *context;
    tc_motion_file_def motion;
    struct tc_trial **trial; ///< If it is not NULL, it is given a motion file's trial, which the caller must close.
} tc_import_def;

typedef struct tc_import_result {
    uint64_t hash;
    int64_t steps;
    bool finished;
} tc_import_result;

tc_import_def tc_default_import_def(void);
/// Makes a recording from a motion file, or from JSON whose hash chain holds. It is written whole or not at all.
tc_status tc_import(const char *path, const tc_import_def *def, tc_import_result *result, tc_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
