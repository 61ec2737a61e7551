// What the writers of each format share.
#pragma once

#include "formats/draft_set.h"
#include "recorder/tables.h"
#include "trocar.h"

typedef struct tc_export_job {
    const tc_export_def *def;
    tc_export_result *result; // Its range and stride are settled before a writer starts.
    tc_checked_recording recording;
    tc_watcher watcher;
    const char *extension; // Of the output, within its path and with its dot.
    int only;              // The place of the def's `only` among the format's parts, or -1.
    tc_draft_set files;
    uint32_t written; // A bit for each part that has a file beside the output.
} tc_export_job;

// The parts of a scene, in the order of their claims to be the output itself.
typedef enum tc_scene_part { TC_PART_VOXELS, TC_PART_SURFACE, TC_PART_FABRICS, TC_PART_TOOLS, TC_PARTS } tc_scene_part;

// These end with NULL.
extern const char *const tc_scene_parts[], *const tc_csv_tables[];

static inline bool tc_wants_part(const tc_export_job *job, int part) { return job->only < 0 || job->only == part; }
void tc_warn_of_export(const tc_export_job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
// OUT-name, and then `extension`.
void tc_name_beside(const tc_export_job *job, const char *name, const char *extension, char path[PATH_MAX]);

tc_status tc_export_csv(tc_export_job *job, tc_error *error);
tc_status tc_export_lua(tc_export_job *job, tc_error *error);
tc_status tc_export_vtk_step(tc_export_job *job, tc_error *error);
// It closes the job's files, since it has to tidy their folder.
tc_status tc_export_vtk_series(tc_export_job *job, tc_error *error);
tc_status tc_export_gltf(tc_export_job *job, tc_error *error);
