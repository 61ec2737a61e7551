// The checks besides the ranges, which the machine makes as it runs.
#pragma once

#include "proofs/machine/machine.h"

// After the machine has run that pass: what it did against what it declares.
void check_access(const machine *ran, tc_pass_id pass);
// After it has run them all.
void check_accumulations(const machine *ran);
void check_tallies(const machine *ran);
void check_fields_read(const machine *ran);

// These need only the declarations. `host` is the files that may read the passes' output.
void check_roles(findings *found, char *const *host, int host_count);
void check_order(findings *found);
// The pattern is an extended regular expression, for one line.
bool file_matches(const char *file_name, const char *pattern);

// Before the machine runs.
void check_no_floats(const program *source, findings *found);
void check_one_text(const program *source, findings *found);
void check_rules(const program *source, findings *found);

typedef struct source_totals {
    int operations, premises;
} source_totals;
// After it has run every pass.
source_totals check_nothing_unused(const program *source, findings *found);
void check_all_reached(const program *source, findings *found);

// For kernels/audit.c. Returns false if the file cannot be written.
bool write_stated_ranges(const machine *ran, const char *file_name);
