// What is wrong with the kernels. There is one finding of each kind for each place in the source.
#pragma once

#include "proofs/syntax/tree.h"

enum { MOST_FINDINGS = 1000 };

typedef struct finding {
    const node *at; // NULL if it is about the lists of passes and arrays.
    const char *format;
    char text[400];
} finding;

typedef struct findings {
    int count;
    finding items[MOST_FINDINGS];
} findings;

void add_finding(findings *self, const node *at, const char *format, ...) __attribute__((format(printf, 3, 4)));
// As a compiler's errors.
void print_findings(const findings *self);
