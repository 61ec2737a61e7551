// Suggestions for mistyped names.
#pragma once

// Of `count` names, the one most like `word`, or NULL if there are none. `distance` counts edits, and may be NULL.
const char *tc_nearest_name(const char *word, const char *const *names, int count, int *distance);
// Of two, of which the second may be NULL.
const char *tc_nearer_name(const char *word, const char *first, const char *second);
