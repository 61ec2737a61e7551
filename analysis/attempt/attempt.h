// What a trainee did, as a recording's tables tell it, in SI units. Times are seconds from the start of the task.
// Places in tissue are at rest: where that material was when the tissue was made.
#pragma once

#include <string.h>

#include "formats/rubric/rubric.h"
#include "recorder/reader.h"
#include "trocar.h"

typedef TC_LIST(tc_vec) tc_vecs;

// When something happened. The time is NaN for what belongs to the whole attempt.
typedef struct tc_instant {
    double time;
    int64_t step;
} tc_instant;

typedef struct tc_tip_sample {
    double time;
    tc_vec tip;
    tc_rotation rotation;
    int32_t step;
    bool is_after_break; // It is the first, or follows a restore or a gap that was too long to bridge.
} tc_tip_sample;

// The mean over the step that ends then.
typedef struct tc_force_sample {
    tc_instant at;
    double force;
} tc_force_sample;

typedef struct tc_instrument {
    char name[TC_NAME_SIZE], kind[TC_NAME_SIZE];
    tc_vec tip, axis; // In its own frame.
    bool is_held;     // By the trainee, so it counts toward the attempt's totals.
    bool is_free, has_rotation;
    int32_t number;     // Among the recording's tools,
    int64_t first_step; // after this step.
    double interval;    // The usual one between its samples.
    TC_LIST(tc_tip_sample) samples;
    TC_LIST(tc_force_sample) forces; // None for imported motion.
} tc_instrument;

// The stretch of a blade that was in tissue, at a moment when it cut or stabbed.
typedef struct tc_cut_sample {
    tc_instant at;
    int32_t stroke; // An index, or -1 if it cut too little to count.
    int32_t tool, body;
    uint64_t regions;    // A bit for each that it is in.
    bool is_at_surface;  // Its upper end is, and not deep in a wound.
    tc_vec upper, lower; // The end at the surface, or else by the task's `up`.
} tc_cut_sample;

typedef struct tc_region_area {
    char name[TC_NAME_SIZE];
    int32_t stroke; // An index.
    int32_t region; // Of that stroke's body.
    double area;
} tc_region_area;

typedef struct tc_made_stroke {
    char tool[TC_NAME_SIZE];
    int32_t tool_number, body;
    tc_instant began, ended;
    double length, depth, area;
    tc_vec start, end, centre;
} tc_made_stroke;

typedef struct tc_made_stitch {
    int32_t id;
    tc_instant placed, peaked, ended;
    tc_vec ends[2];
    double peak_tension, tension;
    char fate[TC_NAME_SIZE]; // "holding", or the cause of its release.
} tc_made_stitch;

static inline bool tc_still_holds(const tc_made_stitch *stitch) { return strcmp(stitch->fate, "holding") == 0; }

typedef enum tc_structure_kind {
    TC_STRUCTURE_SHAPE,
    TC_STRUCTURE_INCLUSION,
    TC_STRUCTURE_LAYER,
    TC_STRUCTURE_TISSUE,
    TC_STRUCTURE_FABRIC
} tc_structure_kind;

// Something that a task names. Only a shape and an inclusion have a shape.
typedef struct tc_structure {
    char name[TC_NAME_SIZE];
    tc_structure_kind kind;
    int32_t index;    // Of its fabric, or of the body that it is or is in.
    uint64_t regions; // Of a layer or a tissue, as a cut sample has them.
    bool has_shape, is_ellipsoid;
    // A box of `half_size` swollen by `radius`, or the ellipsoid that fills that.
    tc_vec half_size, at;
    double radius;
    tc_vec axes[3]; // Its own, in the world.
} tc_structure;

typedef struct tc_targets {
    char name[TC_LABEL_SIZE]; // Empty if the recording has no task.
    tc_vec up;
    tc_vecs line, marks;
    TC_LIST(tc_structure) avoid;
    tc_structure lesion; // Its name is empty if there is none.
    char *rubric;        // JSON, or NULL.
} tc_targets;

typedef struct tc_measured {
    char name[TC_NAME_SIZE];
    tc_instant at;
    double value;
} tc_measured;

// What the recording says of itself.
typedef struct tc_provenance {
    uint64_t hash;
    char created[TC_NAME_SIZE];
    int64_t physics;
    bool is_imported;
    bool is_synthetic; // A script stood in for the trainee.
    bool is_complete;  // Its run was neither cut short nor ended by an error.
    int restores;
    char trainee[TC_LABEL_SIZE], attempt[TC_LABEL_SIZE]; // Its parameters of those names, or empty.
} tc_provenance;

typedef struct tc_attempt {
    tc_provenance provenance;
    tc_targets task;
    int64_t first_step, last_step;
    double duration;
    double tick;    // What its clock counts in, if it has one.
    double max_gap; // The longest in imported motion that is bridged.
    TC_LIST(tc_instrument) instruments;
    TC_LIST(tc_made_stroke) strokes;
    TC_LIST(tc_region_area) areas;
    TC_LIST(tc_measured) regions; // Only their names: every tissue, layer and inclusion.
    TC_LIST(tc_cut_sample) cuts;
    TC_LIST(tc_made_stitch) stitches;
    TC_LIST(tc_measured) slips;    // By the name of the tool.
    TC_LIST(tc_measured) snips;    // The value is the number of the fabric that was cut.
    TC_LIST(tc_measured) measures; // The last value of each.
    bool has_strokes, has_details; // Older formats lack strokes, or the places of cuts and stitches.

    // As things were left. The numbers are NaN where the recording does not say.
    tc_measured pieces, healthy_removed, lesion_removed, gap;
    tc_vec gap_place;
    tc_instant last_pressed;
    tc_vec last_press; // In the world.
} tc_attempt;

// It does not check the hash chain. Free the attempt even after a failure. Messages do not name the file.
tc_status tc_read_attempt(const char *path, tc_attempt *attempt, tc_error *error);
void tc_attempt_free(tc_attempt *attempt);
