#include "formats/rubric/metrics.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/names.h"

#define DESCRIBE(name, unit, title) {#name, title, TC_UNIT_##unit},
const tc_metric_info tc_metrics[TC_METRICS] = {TC_TOOL_METRICS(DESCRIBE) TC_ATTEMPT_METRICS(DESCRIBE)};

static const char *const prefixes[] = {
    [TC_OF_ATTEMPT] = "", [TC_OF_TOOL] = "tools.", [TC_OF_REGION] = "areas.", [TC_OF_MEASURE] = "measures."};

static tc_status find_metric(const char *name, int count, tc_metric *metric, tc_error *error) {
    const char *names[TC_METRICS];
    for (int i = 0; i < count; i++) {
        names[i] = tc_metrics[i].name;
        *metric = (tc_metric)i;
        if (strcasecmp(names[i], name) == 0) return TC_OK;
    }
    return TC_REFUSE(error, "%s no metric '%.80s': did you mean '%s'? 'trocar score --metrics' lists them",
                     count == TC_METRICS ? "there is" : "a tool has", name, tc_nearest_name(name, names, count, NULL));
}

tc_status tc_parse_metric(const char *name, tc_metric_key *key, tc_error *error) {
    *key = (tc_metric_key){.scope = TC_OF_MEASURE};
    while (strncasecmp(name, prefixes[key->scope], strlen(prefixes[key->scope])) != 0) key->scope--;
    if (key->scope == TC_OF_ATTEMPT) return find_metric(name, TC_METRICS, &key->metric, error);
    const char *subject = name + strlen(prefixes[key->scope]);
    const char *end = key->scope == TC_OF_TOOL ? strrchr(subject, '.') : strchr(subject, '\0');
    if (!end) return TC_REFUSE(error, "a tool's metric is written tools.NAME.METRIC, not '%.80s'", name);
    if (end == subject || end - subject >= TC_SUBJECT_SIZE)
        return TC_REFUSE(error, "in '%.80s', the name must have from 1 to %d bytes", name, TC_SUBJECT_SIZE - 1);
    memcpy(key->subject, subject, (size_t)(end - subject));
    return key->scope == TC_OF_TOOL ? find_metric(end + 1, TC_METRICS_OF_A_TOOL, &key->metric, error) : TC_OK;
}

void tc_name_metric(const tc_metric_key *key, char name[TC_METRIC_NAME_SIZE]) {
    snprintf(name, TC_METRIC_NAME_SIZE, "%s%s%s%s", prefixes[key->scope], key->subject,
             key->scope == TC_OF_TOOL ? "." : "", key->scope <= TC_OF_TOOL ? tc_metrics[key->metric].name : "");
}

void tc_title_metric(const tc_metric_key *key, char title[TC_METRIC_NAME_SIZE]) {
    const char *own = key->scope == TC_OF_REGION ? tc_metrics[TC_METRIC_cut_area].title : tc_metrics[key->metric].title;
    if (key->scope == TC_OF_ATTEMPT || key->scope == TC_OF_MEASURE)
        snprintf(title, TC_METRIC_NAME_SIZE, "%s", key->scope == TC_OF_ATTEMPT ? own : key->subject);
    else
        snprintf(title, TC_METRIC_NAME_SIZE, "%s (%s)", own, key->subject);
}

tc_metric_unit tc_unit_of(const tc_metric_key *key) {
    if (key->scope == TC_OF_MEASURE) return TC_UNIT_NUMBER;
    return key->scope == TC_OF_REGION ? TC_UNIT_SQUARE_METRES : tc_metrics[key->metric].unit;
}

tc_display_unit tc_display_unit_of(tc_metric_unit unit) {
    static const tc_display_unit units[] = {[TC_UNIT_NUMBER] = {"", 1},
                                            [TC_UNIT_COUNT] = {"", 1},
                                            [TC_UNIT_SHARE] = {"%", 100},
                                            [TC_UNIT_SECONDS] = {"s", 1},
                                            [TC_UNIT_METRES] = {"mm", 1e3},
                                            [TC_UNIT_SQUARE_METRES] = {"mm²", 1e6},
                                            [TC_UNIT_CUBIC_METRES] = {"mm³", 1e9},
                                            [TC_UNIT_RADIANS] = {"°", 180 / M_PI},
                                            [TC_UNIT_NEWTONS] = {"N", 1},
                                            [TC_UNIT_NEWTON_SECONDS] = {"N s", 1}};
    return units[unit];
}

void tc_format_value(double value, tc_metric_unit unit, char text[TC_VALUE_TEXT_SIZE]) {
    const tc_display_unit display = tc_display_unit_of(unit);
    const bool has_space = display.symbol[0] != '\0' && unit != TC_UNIT_SHARE && unit != TC_UNIT_RADIANS;
    double shown = value * display.scale;
    // What is left of a zero after rounding means nothing in these units.
    if (unit != TC_UNIT_NUMBER && fabs(shown) < 1e-4) shown = 0;
    const int digits = fabs(shown) >= 999.5 && fabs(shown) < 1e15 ? snprintf(NULL, 0, "%.0f", fabs(shown)) : 3;
    if (isnan(value))
        snprintf(text, TC_VALUE_TEXT_SIZE, "not measured");
    else
        snprintf(text, TC_VALUE_TEXT_SIZE, "%.*g%s%s", digits, shown, has_space ? " " : "", display.symbol);
}
