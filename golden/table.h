// The one table of golden hashes, which every compiler, processor, backend and thread count must give.
#pragma once

#include "golden/scenes.h"

typedef struct golden_case {
    const char *name;
    golden_setting setting;
    uint64_t hash;
} golden_case;

enum { GOLDEN_CASES = 18 };
extern const golden_case golden_table[GOLDEN_CASES];
