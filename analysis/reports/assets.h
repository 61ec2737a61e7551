// The script and the style sheet that every page carries. The build bundles them from page/, if npm has been run.
#pragma once

#include "kernels/error.h"

typedef struct tc_page_assets {
    const char *script, *style;
    const char *script_hash; // As a Content-Security-Policy names it.
} tc_page_assets;

// In a build without them, it fails and says what to do.
tc_status tc_get_page_assets(tc_page_assets *assets, tc_error *error);
