#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "cli/selftest/selftest.h"
#include "recorder/schema.h"

enum { TEXT_SIZE = 512 };

// From the first line that starts with `key`, as `key : value` or `key="value"`. With none, `value` stays as it is.
static void read_value(const char *path, const char *key, char value[TEXT_SIZE]) {
    FILE *file = fopen(path, "r");
    if (!file) return;
    for (char line[TEXT_SIZE]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) != 0) continue;
        const char *rest = line + strlen(key);
        rest += strspn(rest, " \t:=\"");
        snprintf(value, TEXT_SIZE, "%.*s", (int)strcspn(rest, "\"\n"), rest);
        break;
    }
    fclose(file);
}

static void add_processor(cJSON *report) {
    // An arm64 processor gives numbers in place of a name.
    char maker[TEXT_SIZE] = "unknown", part[TEXT_SIZE] = "unknown", name[3 * TEXT_SIZE];
    read_value("/proc/cpuinfo", "CPU implementer", maker);
    read_value("/proc/cpuinfo", "CPU part", part);
    snprintf(name, sizeof name, "implementer %s, part %s", maker, part);
    read_value("/proc/cpuinfo", "model name", name);
    cJSON_AddStringToObject(report, "cpu", name);
}

static void add_system(cJSON *report) {
    struct utsname kernel = {0};
    uname(&kernel);
    char release[TEXT_SIZE] = "Linux", text[2 * TEXT_SIZE];
    read_value("/etc/os-release", "PRETTY_NAME", release);
    snprintf(text, sizeof text, "%s, kernel %s, %s", release, kernel.release, kernel.machine);
    cJSON_AddStringToObject(report, "system", text);
}

void selftest_describe_setting(cJSON *report) {
    char text[TEXT_SIZE];
    cJSON_AddStringToObject(report, "version", tc_version());
    cJSON_AddNumberToObject(report, "physics", TC_PHYSICS_REVISION);
    cJSON_AddNumberToObject(report, "format", TC_FORMAT_VERSION);
    cJSON_AddStringToObject(report, "compiler", TC_COMPILER);
    add_processor(report);
    const bool has_gpu = tc_describe_gpu(text, sizeof text, NULL) == TC_OK;
    cJSON_AddItemToObject(report, "gpu", has_gpu ? cJSON_CreateString(text) : cJSON_CreateNull());
    add_system(report);
    const time_t now = time(NULL);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    cJSON_AddStringToObject(report, "date", text);
}
