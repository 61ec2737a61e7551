// A view's settings as people type them, in a scenario or on the command line.
#pragma once

#include "trocar.h"

// As tc_view_set, but a wrong name is answered with the nearest right one.
tc_status tc_view_set_typed(tc_view *view, const char *key, const char *text, tc_error *error);
