// Writes the stated ranges as a table, so that an audited build checks the very ones that the proof started from.
#include <stdio.h>

#include "proofs/checks/checks.h"

static void write_field(FILE *file, int array, const cell_field *held) {
    const bounds range = bounds_meet(held->stated.range, (bounds){-INT64_MAX, INT64_MAX});
    if (contains(held->stated.range, held->type->range) || held->type->bytes > (int)sizeof(int64_t)) return;
    fprintf(file, "    {%d, %d, %d, %lld, %lld, \"%s%s\"},\n", array, held->byte, held->type->bytes,
            (long long)range.low, (long long)range.high, tc_arrays[array].name, held->path);
}

bool write_stated_ranges(const machine *ran, const char *file_name) {
    FILE *file = fopen(file_name, "w");
    if (!file) return false;
    fputs("static const stated_field stated_fields[] = {\n", file);
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int cell = 0; cell < ran->arrays[array].type->cells; cell++)
            write_field(file, array, &ran->arrays[array].fields[cell]);
    fputs("};\nstatic const int32_t stated_counts[] = {\n", file);
    for (int domain = 0; domain < TC_DOMAINS; domain++)
        fprintf(file, "    %d,\n", (int)count_of_domain(ran->program, (tc_domain)domain).high);
    fputs("};\n", file);
    return fclose(file) == 0;
}
