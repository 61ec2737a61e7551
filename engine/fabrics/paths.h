// Shares a fabric's links among paths that are as long and straight as can be, because each is solved exactly.
#pragma once

#include "engine/fabrics/weave.h"

tc_status tc_find_paths(const tc_fabric *fabric, tc_weave *weave, tc_error *error);
