// Fits what a cut has changed into the spare room of a body's layout, so that its cost is that of the cut.
#pragma once

#include "engine/tissue/placing.h"

// Until it has a place of its own, a new node or copy has that of the one that it came from.
typedef struct tc_changes {
    tc_indices cells; // Those whose copies have changed, in order.
    tc_indices sites; // Their corners, likewise.
    tc_cell_box box;  // Around those cells, and any new points.
    int32_t first_new_node, first_new_copy;
} tc_changes;

// The body's pieces must be as they were. If the room runs out, it lays the body out afresh.
tc_status tc_patch_layout(tc_sim *sim, tc_body *body, const tc_changes *changes, tc_error *error);
