#include "cli/bench/report.h"

#include <stdarg.h>
#include <stdio.h>

void bench_print(const bench_report *report, const char *format, ...) {
    if (report->options->json) return;
    cli_clear_progress();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    fflush(stdout);
}

void bench_target(const bench_report *report, const char *key, const char *label, double value, bench_bound side,
                  double target) {
    const bool is_met = side == AT_LEAST ? value >= target : value <= target;
    cJSON *entry = cJSON_AddObjectToObject(report->targets, key);
    cli_add_number(entry, "value", value);
    cli_add_number(entry, side == AT_LEAST ? "at_least" : "at_most", target);
    cJSON_AddBoolToObject(entry, "met", is_met);
    bench_print(report, "%-52s %8.3g  %-8s %-5g %s\n", label, value, side == AT_LEAST ? "at least" : "at most", target,
                is_met ? "met" : "MISSED");
}

void bench_check(bench_report *report, const char *key, const char *label, double error, double tolerance) {
    bench_target(report, key, label, error, AT_MOST, tolerance);
    report->is_accurate &= error <= tolerance;
}

void bench_skip(const bench_report *report, const char *key, const char *label, const char *reason) {
    cJSON_AddStringToObject(report->not_measured, key, reason);
    bench_print(report, "%-52s not measured: %s\n", label, reason);
}
