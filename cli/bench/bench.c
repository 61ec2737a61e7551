// Checks the baseline, and then runs the chosen parts. Every ratio is from within one part of this one run.
#include <stdlib.h>
#include <string.h>

#include "cli/bench/baseline/baseline.h"
#include "cli/bench/parts.h"

#define PART_NAMES                                                                                                  \
    "baseline, liver, block, float, million, xpbd, cutting, contact, fabrics, shapes, procedure, scoring, import, " \
    "studio"

typedef struct choice {
    bool has_baseline;
    uint32_t parts; // A bit for each of bench_parts.
} choice;

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static tc_status choose_named(const char *list, choice *chosen, tc_error *error) {
    do {
        const size_t length = strcspn(list, ",");
        int i = 0;
        while (bench_parts[i].name && !is_word(list, length, bench_parts[i].name)) i++;
        if (bench_parts[i].name)
            chosen->parts |= 1U << i;
        else if (is_word(list, length, "baseline"))
            chosen->has_baseline = true;
        else
            return TC_REFUSE(error, "there is no part '%.*s': choose from " PART_NAMES, (int)length, list);
        list += length;
    } while (*list++);
    return TC_OK;
}

static tc_status choose(const cli_options *options, choice *chosen, tc_error *error) {
    const char *only = cli_own(options, "only");
    if (bench_is_baseline_only(options)) {
        chosen->has_baseline = true;
        return only || cli_own(options, "liver")
                   ? TC_REFUSE(error, "--only and --liver do not go with a flag that checks only the baseline")
                   : TC_OK;
    }
    if (cli_own(options, "liver")) TC_TRY(choose_named("liver", chosen, error));
    if (only) return choose_named(only, chosen, error);
    chosen->has_baseline = true;
    for (int i = 0; bench_parts[i].name; i++)
        if (!options->quick || !bench_parts[i].is_slow) chosen->parts |= 1U << i;
    return TC_OK;
}

// `passed` is about their results, and not their speeds.
static tc_status run_parts(const cli_options *options, uint32_t parts, cJSON *result, bool *passed, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.backend = options->backend;
    tc_world *world;
    TC_TRY(tc_world_create(&def, &world, error));
    bench_report report = {
        .options = options,
        .block = {BENCH_BLOCK, tc_world_get_stats(world).backend, options->threads > 0 ? options->threads : 2, false},
        .result = result,
        .targets = cJSON_AddObjectToObject(result, "targets"),
        .not_measured = cJSON_AddObjectToObject(result, "not_measured"),
        .has_one_hash = true,
        .is_accurate = true};
    tc_world_destroy(world);
    for (int i = 0; bench_parts[i].name; i++) {
        if (!(parts >> i & 1)) continue;
        if (cli_interrupted) return TC_STOP(error);
        bench_print(&report, "\n== %s\n", bench_parts[i].name);
        TC_TRY(bench_parts[i].run(&report, error));
    }
    cli_clear_progress();
    cJSON_AddBoolToObject(result, "one_hash", report.has_one_hash);
    bench_print(&report, "%s\n", report.has_one_hash ? "" : "\nRuns of one scene gave DIFFERENT HASHES.");
    *passed = report.has_one_hash && report.is_accurate;
    return TC_OK;
}

static int bench(const cli_options *options) {
    cli_catch_interrupts();
    cJSON *result = cJSON_CreateObject();
    choice chosen = {0};
    bool is_as_before = true, is_sound = true;
    tc_error error;
    tc_status status = choose(options, &chosen, &error);
    if (status == TC_OK && chosen.has_baseline) status = bench_check_baseline(options, result, &is_as_before, &error);
    if (status == TC_OK && chosen.parts) status = run_parts(options, chosen.parts, result, &is_sound, &error);
    if (status == TC_OK && chosen.has_baseline && !options->json) bench_print_verdict(result);
    if (status == TC_OK && options->json)
        cli_print_json(result);
    else
        cJSON_Delete(result);
    if (status != TC_OK) return cli_fail(options, &error);
    return is_as_before && is_sound ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static const cli_flag own_flags[] = {
    {"only", "PARTS", "Runs only these parts, named with commas between"},
    {"liver", "FILE", "Also cuts and grasps this mesh, scaled to 0.2 m and laid flat, as the generated liver is"},
    {"long", NULL, "Records all ten minutes of the procedure, not 2,000 steps, and scores 1,000 attempts, not 40"},
    BENCH_BASELINE_FLAGS,
    {NULL, NULL, NULL}};

const cli_command cli_bench = {
    "bench",
    "bench",
    "Checks results against the baseline, and measures speed and memory against the targets",
    "--backend is compared with scalar, and --threads (here 2 by default) with one.\n"
    "The status is 1 if a result differs from the baseline or is wrong, but not for a missed speed.\n"
    "The parts, of which --quick leaves out million:\n" PART_NAMES ".",
    "qbt",
    0,
    bench,
    own_flags};
