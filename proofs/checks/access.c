// The passes' declarations, against what they do and against the roles of the arrays.
#include <regex.h>
#include <stdio.h>

#include "kernels/access.h"
#include "proofs/checks/checks.h"

static void compare(const machine *ran, int array, const node *first, bool is_declared, const char *verb) {
    if (first && !is_declared)
        add_finding(ran->findings, NULL, "%s:%d: pass %s %s %s, which kernels/access.c does not declare", first->file,
                    first->line, ran->pass, verb, tc_arrays[array].name);
    if (!first && is_declared)
        add_finding(ran->findings, NULL, "kernels/access.c declares that pass %s %s %s, and it never does", ran->pass,
                    verb, tc_arrays[array].name);
}

void check_access(const machine *ran, tc_pass_id pass) {
    const tc_access *declared = &tc_accesses[pass];
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const scene_array *used = &ran->arrays[array];
        const bool is_made = tc_set_has(declared->makes, array);
        compare(ran, array, used->read, is_made || tc_set_has(declared->reads, array), "reads");
        compare(ran, array, used->written, is_made || tc_set_has(declared->writes, array), "writes");
        compare(ran, array, used->accumulated, tc_set_has(declared->accumulates, array), "accumulates");
    }
}

void check_accumulations(const machine *ran) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int cell = 0; cell < ran->arrays[array].type->cells; cell++) {
            const scene_array *used = &ran->arrays[array];
            const cell_field *held = &used->fields[cell];
            if (__builtin_popcount(used->uses[cell] & (ADDED_TO | RAISED | PREPENDED)) > 1)
                add_finding(ran->findings, NULL, "%s%s is accumulated in two ways, which do not commute",
                            tc_arrays[array].name, held->path);
            const bounds start = used->sums[cell].fresh, total = bounds_add(start, used->sums[cell].change);
            if (held->stated.terms > 0 && !contains(held->stated.range, total))
                add_finding(ran->findings, NULL, "the sum %s%s starts from %s, and so may overflow",
                            tc_arrays[array].name, held->path, describe_bounds(start).text);
        }
}

void check_fields_read(const machine *ran) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const scene_array *used = &ran->arrays[array];
        for (int cell = 0; tc_arrays[array].role == TC_SCRATCH && cell < used->type->cells; cell++)
            if (used->uses[cell] && !(used->uses[cell] & READ))
                add_finding(ran->findings, NULL, "%s%s is written and never read", tc_arrays[array].name,
                            used->fields[cell].path);
    }
}

bool file_matches(const char *file_name, const char *pattern) {
    regex_t compiled;
    TC_ASSERT(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB | REG_NEWLINE) == 0);
    FILE *file = fopen(file_name, "r");
    char *text = NULL;
    size_t size;
    const bool is_found = file && getdelim(&text, &size, 0, file) > 0 && regexec(&compiled, text, 0, NULL, 0) == 0;
    free(text);
    if (file) fclose(file);
    regfree(&compiled);
    return is_found;
}

static bool is_used_by_host(int array, char *const *host, int host_count) {
    char pattern[96];
    snprintf(pattern, sizeof pattern, "scene(\\.|->)%s\\b", tc_arrays[array].name);
    for (int i = 0; i < host_count; i++)
        if (file_matches(host[i], pattern)) return true;
    return false;
}

void check_tallies(const machine *ran) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        if (tc_arrays[array].role == TC_TALLY && !ran->arrays[array].is_emptied)
            add_finding(ran->findings, NULL, "no pass empties the tally %s, which is not hashed or checkpointed",
                        tc_arrays[array].name);
}

void check_roles(findings *found, char *const *host, int host_count) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const tc_array_info *info = &tc_arrays[array];
        bool is_read = false;
        for (int pass = 0; pass < TC_PASS_COUNT; pass++) {
            const tc_access *access = &tc_accesses[pass];
            const bool is_made = tc_set_has(access->makes, array);
            is_read |= is_made || tc_set_has(access->reads, array);
            if ((is_made || tc_set_has(access->writes, array) || tc_set_has(access->accumulates, array)) &&
                info->role & (TC_STRUCTURE | TC_INPUT))
                add_finding(found, NULL, "pass %s changes %s, which is not state, and so is not hashed or checkpointed",
                            tc_passes[pass].name, info->name);
        }
        // The host keeps none of these for itself, so only the list's own hash and checkpoint can carry them on.
        const bool is_by_body = info->domain == TC_NODES || info->domain == TC_POINTS || info->domain == TC_GRAINS;
        if (is_by_body && info->role == TC_OUTPUT)
            add_finding(found, NULL, "%s is output, which is not hashed or checkpointed: make it state", info->name);
        if (!is_read && !(info->role == TC_OUTPUT && is_used_by_host(array, host, host_count)))
            add_finding(found, NULL, "%s is written and never read, or is not used at all", info->name);
    }
}
