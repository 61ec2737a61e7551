// A recording's grade, marks and forces, as the page's `Reviewed`.
#pragma once

#include <cjson/cJSON.h>

#include "studio/review/viewer.h"

// It also finds the viewer's steps and first step.
tc_status studio_summarise(studio_viewer *viewer, cJSON *object, tc_error *error);
