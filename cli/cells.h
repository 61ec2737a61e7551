#pragma once

#include "cli/cli.h"
#include "recorder/reader.h"

// The value of a parameter or a measure, as JSON. A recording holds a boolean as an integer.
static inline cJSON *cli_value_of(const tc_cell *cell) {
    if (cell->type == TC_CELL_REAL) return cli_number(cell->real);
    return cell->type == TC_CELL_INTEGER ? cJSON_CreateBool(cell->integer != 0)
                                         : cJSON_CreateString(tc_cell_text(cell));
}
