// An attempt's metrics. They use only arithmetic that IEEE 754 defines to the bit, so every machine gives the same.
#pragma once

#include "analysis/attempt/attempt.h"

// The value is NaN if the attempt gives no way to measure it.
typedef struct tc_reading {
    double value;
    tc_instant at; // When it was at its worst, or first went wrong.
} tc_reading;

typedef struct tc_tool_readings {
    char name[TC_NAME_SIZE], kind[TC_NAME_SIZE];
    bool is_held;
    double sample_rate;
    tc_reading readings[TC_METRICS_OF_A_TOOL];
} tc_tool_readings;

typedef struct tc_stroke_readings {
    tc_made_stroke made;
    double line_distance; // At its furthest.
} tc_stroke_readings;

typedef struct tc_stitch_readings {
    tc_made_stitch made;
    double mark_distances[2], bites[2]; // Of each end: from the nearest mark, and from the line.
    double spacing;                     // From the next that holds, along the wound.
} tc_stitch_readings;

typedef enum tc_incident_kind {
    TC_INCIDENT_FORCE,    // A spell over the limit. The value is its peak.
    TC_INCIDENT_SLIP,     // The value is the last force.
    TC_INCIDENT_TORN,     // The value is the stitch's peak tension.
    TC_INCIDENT_BREACH,   // Of a structure to avoid, or of the lesion. It has no value.
    TC_INCIDENT_OFF_LINE, // The value is the furthest that the cut went.
    TC_INCIDENT_KINDS
} tc_incident_kind;

// Something that went wrong.
typedef struct tc_incident {
    tc_incident_kind kind;
    char subject[TC_NAME_SIZE]; // The tool, stitch or structure.
    tc_instant began, worst;
    double duration, value;
} tc_incident;

typedef struct tc_readings {
    tc_metric_parameters parameters;
    double max_gap;
    tc_reading overall[TC_METRICS];
    TC_LIST(tc_tool_readings) tools;
    TC_LIST(tc_measured) areas, measures; // An area is the total cut in a region.
    TC_LIST(tc_measured) regions;         // Only their names, whether they were cut or not.
    TC_LIST(tc_stroke_readings) strokes;
    TC_LIST(tc_region_area) stroke_areas;
    TC_LIST(tc_stitch_readings) stitches;
    TC_LIST(tc_incident) incidents; // In order of time.
} tc_readings;

// Free the readings even after a failure.
tc_status tc_measure_attempt(const tc_attempt *attempt, const tc_metric_parameters *parameters, tc_readings *readings,
                             tc_error *error);
void tc_readings_free(tc_readings *readings);
tc_reading tc_find_reading(const tc_readings *readings, const tc_metric_key *key);
// For a key that names a tool, a region or a measure: the one that is most like it, or NULL if there are none.
const char *tc_nearest_subject(const tc_readings *readings, const tc_metric_key *key);
// Visits all that were measured.
typedef tc_status tc_reading_visitor(void *context, const tc_metric_key *key, tc_reading reading, tc_error *error);
tc_status tc_visit_readings(const tc_readings *readings, tc_reading_visitor *visit, void *context, tc_error *error);

const char *tc_incident_name(tc_incident_kind kind);
// As "the knife bore up to 6.2 N, over the limit, for 0.4 s".
void tc_describe_incident(const tc_incident *incident, char text[TC_LABEL_SIZE]);
