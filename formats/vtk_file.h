// VTK's unstructured grids, and ParaView's lists of them over time. A failed write shows in the stream's error flag.
#pragma once

#include <stdio.h>

#include "engine/list.h"

enum { TC_VTK_LINE = 3, TC_VTK_TRIANGLE = 5, TC_VTK_HEXAHEDRON = 12, TC_VTK_MOST_FIELDS = 12 };

typedef struct tc_vtk_field {
    const char *name;
    int components;
    bool is_of_cells, is_integer;
} tc_vtk_field;

typedef union tc_vtk_word {
    float real;
    int32_t integer;
} tc_vtk_word;
typedef TC_LIST(tc_vtk_word) tc_vtk_words;

// It is empty once it has its fields, which end with one that has no name.
typedef struct tc_vtk_grid {
    const tc_vtk_field *fields;
    double time;
    tc_vtk_words points, values[TC_VTK_MOST_FIELDS];
    tc_indices corners, ends;
    TC_LIST(uint8_t) types;
} tc_vtk_grid;

static inline int32_t tc_vtk_point_count(const tc_vtk_grid *grid) { return grid->points.count / 3; }
// The row is its position, and then the components of each field of points.
tc_status tc_vtk_add_point(tc_vtk_grid *grid, const double *row, tc_error *error);
// The row is the components of each field of cells.
tc_status tc_vtk_add_cell(tc_vtk_grid *grid, uint8_t type, const int32_t *corners, const double *row, tc_error *error);
void tc_vtk_grid_free(tc_vtk_grid *grid);

tc_status tc_write_vtu(const tc_vtk_grid *grid, FILE *stream, tc_error *error);
void tc_write_legacy_vtk(const tc_vtk_grid *grid, FILE *stream);

void tc_begin_pvd(FILE *stream);
// `file` is a path from the list's own folder, in UTF-8.
void tc_add_to_pvd(FILE *stream, double time, const char *file);
void tc_end_pvd(FILE *stream);
