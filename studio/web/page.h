// The client, which is built into the program as one file.
#pragma once

#include "kernels/error.h"

typedef struct studio_page {
    const char *html, *script_hash;
} studio_page;

tc_status studio_get_page(studio_page *page, tc_error *error);
