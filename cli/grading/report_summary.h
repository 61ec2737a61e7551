// What `trocar report` says of the pages that it has written.
#pragma once

#include "analysis/reports/report.h"
#include "cli/cli.h"

void cli_add_report_summary(cJSON *summary, const tc_report_def *def, const tc_groups *groups, bool is_cohort);
void cli_print_report_summary(const tc_report_def *def, const tc_groups *groups, bool is_cohort);
