// The metrics that a rubric may name, listed once. Their values are in SI units.
#pragma once

#include "kernels/error.h"

typedef enum tc_metric_unit {
    TC_UNIT_NUMBER,
    TC_UNIT_COUNT,
    TC_UNIT_SHARE, // From 0 to 1.
    TC_UNIT_SECONDS,
    TC_UNIT_METRES,
    TC_UNIT_SQUARE_METRES,
    TC_UNIT_CUBIC_METRES,
    TC_UNIT_RADIANS,
    TC_UNIT_NEWTONS,
    TC_UNIT_NEWTON_SECONDS
} tc_metric_unit;

// X(name, unit, title). Each tool has these, and so has the attempt as a whole.
#define TC_TOOL_METRICS(X)                               \
    X(time, SECONDS, "Time")                             \
    X(path_length, METRES, "Path length")                \
    X(rotation, RADIANS, "Rotation")                     \
    X(sparc, NUMBER, "Smoothness (SPARC)")               \
    X(ldlj, NUMBER, "Log dimensionless jerk")            \
    X(economy_of_volume, NUMBER, "Economy of volume")    \
    X(idle_share, SHARE, "Idle share")                   \
    X(movements, COUNT, "Movements")                     \
    X(depth_perception, METRES, "Travel along the axis") \
    X(untracked_time, SECONDS, "Time untracked")         \
    X(peak_force, NEWTONS, "Peak force")                 \
    X(mean_force, NEWTONS, "Mean force in contact")      \
    X(impulse, NEWTON_SECONDS, "Impulse")                \
    X(force_spells, COUNT, "Spells over the limit")      \
    X(force_spell_time, SECONDS, "Time over the limit")

#define TC_ATTEMPT_METRICS(X)                                    \
    X(bimanual_dexterity, NUMBER, "Bimanual dexterity")          \
    X(slips, COUNT, "Slips")                                     \
    X(strokes, COUNT, "Strokes")                                 \
    X(cut_length, METRES, "Length cut")                          \
    X(cut_depth, METRES, "Depth of the cut")                     \
    X(cut_area, SQUARE_METRES, "Area cut")                       \
    X(pieces, COUNT, "Pieces")                                   \
    X(line_distance, METRES, "Furthest from the line")           \
    X(mean_line_distance, METRES, "Mean distance from the line") \
    X(line_covered, SHARE, "Share of the line cut")              \
    X(breaches, COUNT, "Structures breached")                    \
    X(clearance, METRES, "Clearance from structures")            \
    X(margin, METRES, "Margin")                                  \
    X(lesion_removed, SHARE, "Share of the lesion removed")      \
    X(healthy_removed, CUBIC_METRES, "Healthy tissue removed")   \
    X(lesion_distance, METRES, "Last press from the lesion")     \
    X(stitches, COUNT, "Stitches holding")                       \
    X(torn_stitches, COUNT, "Stitches torn out")                 \
    X(mark_distance, METRES, "Furthest from a mark")             \
    X(mean_mark_distance, METRES, "Mean distance from a mark")   \
    X(missed_marks, COUNT, "Marks missed")                       \
    X(least_spacing, METRES, "Closest spacing")                  \
    X(most_spacing, METRES, "Widest spacing")                    \
    X(least_bite, METRES, "Smallest bite")                       \
    X(most_bite, METRES, "Largest bite")                         \
    X(peak_tension, NEWTONS, "Peak tension")                     \
    X(tension, NEWTONS, "Tension left")                          \
    X(gap, METRES, "Gap left")

#define TC_METRIC_ID(name, unit, title) TC_METRIC_##name,
typedef enum tc_metric { TC_TOOL_METRICS(TC_METRIC_ID) TC_ATTEMPT_METRICS(TC_METRIC_ID) TC_METRICS } tc_metric;
enum { TC_METRICS_OF_A_TOOL = TC_METRIC_bimanual_dexterity };

typedef struct tc_metric_info {
    const char *name, *title;
    tc_metric_unit unit;
} tc_metric_info;

extern const tc_metric_info tc_metrics[TC_METRICS];

// As "time", "tools.NAME.time", "areas.REGION" or "measures.NAME".
typedef enum tc_metric_scope { TC_OF_ATTEMPT, TC_OF_TOOL, TC_OF_REGION, TC_OF_MEASURE } tc_metric_scope;
enum { TC_SUBJECT_SIZE = 64, TC_METRIC_NAME_SIZE = 96 };

typedef struct tc_metric_key {
    tc_metric_scope scope;
    tc_metric metric;              // Of an attempt or a tool.
    char subject[TC_SUBJECT_SIZE]; // The tool, region or measure.
} tc_metric_key;

tc_status tc_parse_metric(const char *name, tc_metric_key *key, tc_error *error);
void tc_name_metric(const tc_metric_key *key, char name[TC_METRIC_NAME_SIZE]);
// For people, as "Path length (knife)".
void tc_title_metric(const tc_metric_key *key, char title[TC_METRIC_NAME_SIZE]);
tc_metric_unit tc_unit_of(const tc_metric_key *key);

// How people read a unit: lengths in millimetres, shares in per cent. A value times `scale` is in `symbol`s.
typedef struct tc_display_unit {
    const char *symbol;
    double scale;
} tc_display_unit;

enum { TC_VALUE_TEXT_SIZE = 48 };
tc_display_unit tc_display_unit_of(tc_metric_unit unit);
// As "4.25 mm", or "not measured" for NaN.
void tc_format_value(double value, tc_metric_unit unit, char text[TC_VALUE_TEXT_SIZE]);
