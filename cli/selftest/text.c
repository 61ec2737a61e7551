#include <stdio.h>
#include <string.h>

#include "cli/selftest/selftest.h"

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}
static int number_of(const cJSON *object, const char *key) { return cJSON_GetObjectItem(object, key)->valueint; }
static const cJSON *first_of(const cJSON *object, const char *key) { return cJSON_GetObjectItem(object, key)->child; }

static void print_setting(const cJSON *report) {
    const char *gpu = text_of(report, "gpu");
    const cJSON *threads = first_of(report, "threads");
    printf("Trocar self-test\n\n  Version   %s (recording format %d, physics revision %d)\n",
           text_of(report, "version"), number_of(report, "format"), number_of(report, "physics"));
    printf("  Compiler  %s\n  CPU       %s\n  GPU       %s\n  System    %s\n  Date      %s\n  Threads   %d",
           text_of(report, "compiler"), text_of(report, "cpu"), gpu ? gpu : "none that this build can use",
           text_of(report, "system"), text_of(report, "date"), threads->valueint);
    if (threads->next) printf(" and %d", threads->next->valueint);
    puts("\n");
}

// The one that differs, if any thread count gave such a one. NULL if that backend did not run the case.
static const char *shown_hash(const cJSON *golden, const char *backend) {
    const char *shown = NULL;
    for (const cJSON *run = first_of(golden, "runs"); run; run = run->next)
        if (strcmp(text_of(run, "backend"), backend) == 0 && (!shown || strcmp(shown, text_of(golden, "golden")) == 0))
            shown = text_of(run, "hash");
    return shown;
}

// A column for each backend that ran. With no `golden`, it is the heading.
static void print_row(const cJSON *report, const cJSON *golden) {
    const char *cell = golden ? text_of(golden, "golden") : "Golden";
    printf("  %-20s", golden ? text_of(golden, "name") : "Scene/solver/seed");
    for (const cJSON *backend = first_of(report, "backends"); backend; backend = backend->next) {
        const char *name = text_of(backend, "name");
        if (!shown_hash(first_of(report, "cases"), name)) continue;
        printf(" %-17s", cell);
        cell = golden ? shown_hash(golden, name) : name;
        if (!cell) cell = "-";
    }
    printf(" %s\n", cell);
}

static void print_verdict(const cJSON *report) {
    int runs = 0;
    for (const cJSON *golden = first_of(report, "cases"); golden; golden = golden->next)
        runs += cJSON_GetArraySize(cJSON_GetObjectItem(golden, "runs"));
    const int differences = cJSON_GetArraySize(cJSON_GetObjectItem(report, "differences"));
    for (const cJSON *run = first_of(report, "differences"); run; run = run->next)
        printf("  %s differs on %s with --threads %d: %s\n%s", text_of(run, "case"), text_of(run, "backend"),
               number_of(run, "threads"), text_of(run, "hash"), run->next ? "" : "\n");
    if (differences > 0)
        printf("FAILED: %d of %d runs did not give the golden hash.\n", differences, runs);
    else if (cJSON_IsTrue(cJSON_GetObjectItem(report, "passed")))
        printf("PASSED: all %d runs gave the golden hash.\n", runs);
    else
        puts("INCOMPLETE: a backend could not be tested.");
}

void selftest_print(const cJSON *report) {
    print_setting(report);
    print_row(report, NULL);
    for (const cJSON *golden = first_of(report, "cases"); golden; golden = golden->next) print_row(report, golden);
    putchar('\n');
    for (const cJSON *backend = first_of(report, "backends"); backend; backend = backend->next) {
        const char *name = text_of(backend, "name"), *reason = text_of(backend, "reason");
        printf("  %-9s %s%s%s%s\n", name, text_of(backend, "result"), reason ? ": " : "", reason ? reason : "",
               strcmp(name, "double") == 0 ? " (a stand-in that runs on the CPU, and tests no GPU)" : "");
    }
    putchar('\n');
    print_verdict(report);
}
