// The parts of the self-test's report, which is made as JSON.
#pragma once

#include "cli/cli.h"

// The program, the machine and the date.
void selftest_describe_setting(cJSON *report);
void selftest_print(const cJSON *report);
