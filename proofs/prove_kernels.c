// prove SYNTAX.json RANGES.h ENGINE_SOURCE...: the build's check of the kernels. It writes RANGES.h only if they pass.
// TROCAR_PROVE=a,b in the environment checks the ranges of only those passes, and so never succeeds.
#include <stdio.h>

#include "proofs/checks/checks.h"

static bool is_listed(const char *list, const char *name) {
    char all[512], one[64];
    snprintf(all, sizeof all, ",%s,", list);
    snprintf(one, sizeof one, ",%s,", name);
    return strstr(all, one) != NULL;
}

int main(int count, char **arguments) {
    static program source;
    static findings found;
    static machine prover;
    if (count < 3 || !read_program(arguments[1], &source)) {
        fputs("usage: prove SYNTAX.json RANGES.h ENGINE_SOURCE...\n", stderr);
        return 2;
    }
    const char *only = getenv("TROCAR_PROVE");
    check_no_floats(&source, &found);
    check_one_text(&source, &found);
    check_rules(&source, &found);
    check_roles(&found, arguments + 3, count - 3);
    check_order(&found);
    open_machine(&prover, &source, &found);
    for (int pass = 0; pass < TC_PASS_COUNT; pass++) {
        if (only && !is_listed(only, tc_passes[pass].name)) continue;
        run_pass(&prover, (tc_pass_id)pass);
        check_access(&prover, (tc_pass_id)pass);
    }
    check_accumulations(&prover);
    if (!only) check_tallies(&prover);
    const source_totals totals = only ? (source_totals){0} : check_nothing_unused(&source, &found);
    if (!only) check_fields_read(&prover);
    // Any other finding may have cut a path short.
    if (!only && found.count == 0) check_all_reached(&source, &found);
    print_findings(&found);
    if (found.count > 0) {
        fprintf(stderr, "The kernels are refused: %d findings. docs/proofs.md says what each means.\n", found.count);
        return 1;
    }
    if (only) return 1;
    printf("Proved %d passes: %d operations fit their types, given %d premises.\n", TC_PASS_COUNT, totals.operations,
           totals.premises);
    if (write_stated_ranges(&prover, arguments[2])) return 0;
    perror(arguments[2]);
    return 2;
}
