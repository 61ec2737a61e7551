#include "cli/motion.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "formats/json_values.h"

static tc_status read_axis(const char *text, double axis[3], tc_error *error) {
    const char *at = text;
    for (int i = 0; i < 3 && at; i++) {
        char *end;
        axis[i] = strtod(at, &end);
        at = end > at && *end == (i < 2 ? ',' : '\0') ? end + 1 : NULL;
    }
    if (at && (axis[0] != 0 || axis[1] != 0 || axis[2] != 0)) return TC_OK;
    return TC_REFUSE(error, "--axis takes a direction such as 0,0,1, not '%s'", text);
}

tc_status cli_read_motion_flags(const cli_options *options, tc_motion_file_def *def, tc_error *error) {
    *def = tc_default_motion_file_def();
    def->format = cli_own(options, "format");
    def->units = cli_own(options, "units");
    def->reference = cli_own(options, "reference");
    def->columns = cli_own(options, "columns");
    def->quaternion = cli_own(options, "quaternion");
    def->euler = cli_own(options, "euler");
    def->angles = cli_own(options, "angles");
    def->time_unit = cli_own(options, "time-unit");
    def->held = cli_own(options, "held");
    TC_TRY(cli_own_positive(options, "rate", &def->rate, error));
    TC_TRY(cli_own_positive(options, "max-gap", &def->max_gap, error));
    return cli_own(options, "axis") ? read_axis(cli_own(options, "axis"), def->axis, error) : TC_OK;
}

static void add_tool(const tc_trial_tool *tool, cJSON *entry) {
    cJSON_AddStringToObject(entry, "name", tool->name);
    cJSON_AddStringToObject(entry, "kind", "tracked");
    cli_add_number(entry, "samples", (double)tool->samples);
    cli_add_number(entry, "lost", (double)tool->lost);
    cli_add_number(entry, "frozen", (double)tool->frozen);
    cli_add_number(entry, "bridged", (double)tool->bridged);
    cli_add_number(entry, "split", (double)tool->split);
    cli_add_number(entry, "path_length", tool->path_length);
    cJSON_AddBoolToObject(entry, "has_rotation", tool->has_rotation);
    cJSON_AddBoolToObject(entry, "held", tool->held);
}

static void print_tools(const tc_trial *trial) {
    const tc_trial_facts facts = tc_trial_get_facts(trial);
    printf("  %s motion: %" PRId64 " frames over %.6g s, about %" PRId64 " a second%s%s\n", facts.format, facts.frames,
           facts.duration, facts.rate, facts.reference ? ", relative to " : "", facts.reference ? facts.reference : "");
    printf("  %-24s %9s %7s %7s %7s %6s %12s\n", "tool", "samples", "lost", "frozen", "bridged", "split", "path (mm)");
    tc_trial_tool tool;
    for (int i = 0; tc_trial_get_tool(trial, i, &tool); i++)
        printf("  %-24s %9" PRId64 " %7" PRId64 " %7" PRId64 " %7" PRId64 " %6" PRId64 " %12.3f%s%s\n", tool.name,
               tool.samples, tool.lost, tool.frozen, tool.bridged, tool.split, tool.path_length * 1e3,
               tool.held ? "  held" : "", tool.has_rotation ? "" : "  positions only");
    fflush(stdout);
}

void cli_report_trial(const cli_options *options, const tc_trial *trial, cJSON *report) {
    const tc_trial_facts facts = tc_trial_get_facts(trial);
    cJSON_AddStringToObject(report, "motion_format", facts.format);
    if (facts.reference) cJSON_AddStringToObject(report, "reference", facts.reference);
    cli_add_number(report, "frames", (double)facts.frames);
    cli_add_number(report, "time", facts.duration);
    cli_add_number(report, "rate", (double)facts.rate);
    cli_add_number(report, "max_gap", facts.max_gap);
    cJSON *tools = cJSON_AddArrayToObject(report, "tools"), *warnings = cJSON_AddArrayToObject(report, "warnings");
    tc_trial_tool tool;
    for (int i = 0; tc_trial_get_tool(trial, i, &tool); i++) add_tool(&tool, tc_append_object(tools));
    if (!options->json) print_tools(trial);
    for (int i = 0; tc_trial_get_warning(trial, i); i++) cli_warn(warnings, tc_trial_get_warning(trial, i));
}
