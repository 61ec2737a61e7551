// The rows of a table, among the blank lines, comments, titles and repeated headers that loggers leave.
#pragma once

#include "formats/motion/columns.h"

tc_status tc_read_motion_rows(const tc_table_survey *survey, const tc_column_roles *roles, const tc_row_layout *layout,
                              tc_cells *cells, tc_tracking *tracking, tc_error *error);
