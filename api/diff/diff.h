// The stages of a comparison. Each fills in its part of the result.
#pragma once

#include "engine/state/image.h"
#include "recorder/replayer.h"
#include "render/figures/fields.h"
#include "trocar.h"

// rows.c: all that two recordings show with no simulation.
tc_status tc_compare_rows(const tc_diff_def *def, tc_diff_result *result, tc_error *error);

// elements.c: leaves `difference` as it is if the images are alike. Otherwise it sets all but the owner's name.
tc_status tc_compare_images(const tc_state_image images[2], int64_t step, tc_difference *difference, tc_error *error);

// passes.c: takes the result's step again on each backend, a pass at a time.
tc_status tc_compare_passes(const tc_diff_def *def, tc_diff_result *result, tc_error *error);

// distances.c
tc_status tc_measure_distance(const tc_sim *first, const tc_sim *second, tc_distance *distance, tc_error *error);
// For each node of one body of the first world. It is negative for one that the second lacks, or beyond a cut.
void tc_measure_nodes(const tc_sim *first, const tc_body *body, const tc_sim *second, double *metres);

// picture.c
#define TC_DISTANCE_TITLE "Distance (mm)"
// From the world `second`, as a renderer's own field.
tc_status tc_measure_distance_field(void *second, const tc_sim *sim, const tc_body *body, tc_field *field,
                                    tc_error *error);
tc_status tc_draw_distance(const tc_diff_def *def, const tc_sim *first, const tc_sim *second, tc_error *error);

// labels.c
// Sets the scale and unit for a field of that name, which may have a path. One that is not known keeps its words.
// `command` is the kind of command that has it, or NULL.
void tc_label_field(tc_difference *difference, const char *command, const char *field);
void tc_label_owner(tc_difference *difference, const tc_sim *sim);
