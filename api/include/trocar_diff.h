/// Where two runs part, and by how much. Include trocar.h for this.
#ifndef TROCAR_DIFF_H
#define TROCAR_DIFF_H

#include "trocar.h"
#include "trocar_view.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Comparing runs. Each pair of values is for the first run and then the second.
/// @{
enum { TC_DIFFERENCE_WORDS = 48, TC_DIFFERENCE_TEXT_SIZE = 96 };

/// What parted first. Inputs are the recorded commands, and results are the states that they lead to.
typedef enum tc_parting { TC_PARTED_NEVER, TC_PARTED_INPUTS, TC_PARTED_RESULTS, TC_PARTED_LENGTH } tc_parting;

/// One element of the state, or one field of a command, as each run has it.
typedef struct tc_difference {
    int64_t step;      ///< 0 if none was found.
    const char *owner; ///< "body", "tool", "fabric", "stroke" or "world".
    int32_t index;     ///< Among the owners of that kind, from 0.
    char name[TC_DIFFERENCE_TEXT_SIZE];
    char array[TC_DIFFERENCE_TEXT_SIZE];   ///< Or the command's field. It is empty if the commands are not of a kind.
    char element[TC_DIFFERENCE_TEXT_SIZE]; ///< What `id` counts, such as "node".
    int64_t id;
    int64_t elements; ///< How many of that array differ.
    bool exists[2];
    int count;
    int64_t words[2][TC_DIFFERENCE_WORDS]; ///< Exactly as they are stored.
    double scale;                          ///< What one of those is in `unit`.
    const char *unit;                      ///< An SI unit, or "".
} tc_difference;

/// Between the same material in two runs, over every node, particle and free body that both have.
typedef struct tc_distance {
    int64_t step; ///< Of the first run.
    double time, largest, rms;
    char name[TC_DIFFERENCE_TEXT_SIZE]; ///< Of what has the largest.
    const char *element;                ///< "node", "particle" or "tool".
    int32_t id;
} tc_distance;

typedef struct tc_diff_def {
    const char *recordings[2]; ///< With no second, the first is replayed on each of the two backends.
    const char *backends[2];
    int threads;
    int64_t every;       ///< Steps from one distance to the next: 1 by default.
    int64_t step;        ///< The last at which to measure one.
    const char *picture; ///< If it is not NULL, a PNG of the first run's tissue then, coloured by distance.
    tc_view view;
    /// From the step at which the results part. Until then the distance is zero.
    void (*on_distance)(void *context, const tc_distance *distance);
    /// For the seed and each parameter that differs. A value is NULL if that run lacks it.
    void (*on_parameter)(void *context, const char *name, const char *first, const char *second);
    tc_progress_callback *on_step;
    tc_message_callback *on_warning;
    void *context;
} tc_diff_def;

typedef struct tc_diff_result {
    tc_parting first;
    int64_t step; ///< At which that parted.
    int64_t steps[2], compared_steps;
    bool scripts_differ;

    tc_difference input;
    char commands[2][TC_DIFFERENCE_TEXT_SIZE]; ///< Their kinds. One is empty if only the other run has that command.

    int64_t result_step, position_step; ///< The first whose state differs, and whose positions do. 0 is never.
    /// Of `result_step`; or of a later checkpoint, if this build does not replay one of the recordings.
    tc_difference result;
    tc_difference position; ///< Of `position_step`, if that is later.

    const char *pass; ///< The first whose output differs between backends, or NULL.
    int32_t substep;
    tc_difference output;        ///< Of that pass.
    int64_t leaves_recording[2]; ///< The first step at which a replay was seen not to match its recording, or 0.

    tc_distance largest, last; ///< Their steps are 0 if none was measured.
} tc_diff_result;

tc_diff_def tc_default_diff_def(void);
/// A difference is a result, not a failure. A recording that was altered is refused.
tc_status tc_diff(const tc_diff_def *def, tc_diff_result *result, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
