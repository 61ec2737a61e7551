// The facets of one cell: the shell and the walls of cuts within it, flattened into a few planes for each copy.
#pragma once

#include "engine/sim.h"

// A triangle of surface within the cell. It is kept from cell to cell only to save allocating.
typedef struct tc_scrap {
    tc_xyz corners[3];
    int plane;
} tc_scrap;
typedef TC_LIST(tc_scrap) tc_scraps;

// Appends them to the boundary's. The body must have its shell.
tc_status tc_add_facets(const tc_body *body, int32_t cell, tc_scraps *scratch, tc_boundary *boundary, tc_error *error);
