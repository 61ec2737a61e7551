// All of an attempt's metrics, and its totals over the instruments that the trainee holds.
#include <stdio.h>
#include <string.h>

#include "analysis/metrics/parts.h"
#include "formats/names.h"

static tc_status measure_tool(const tc_attempt *attempt, const tc_instrument *instrument, tc_readings *readings,
                              tc_error *error) {
    tc_tool_readings tool = {.is_held = instrument->is_held,
                             .sample_rate = instrument->interval > 0 ? 1 / instrument->interval : NAN};
    memcpy(tool.name, instrument->name, sizeof tool.name);
    memcpy(tool.kind, instrument->kind, sizeof tool.kind);
    for (int i = 0; i < TC_METRICS_OF_A_TOOL; i++) tool.readings[i] = TC_UNMEASURED;
    TC_TRY(tc_measure_motion(attempt, instrument, &readings->parameters, tool.readings, error));
    TC_TRY(tc_measure_force(instrument, tool.readings, readings, error));
    TC_APPEND(readings->tools, error, tool);
    return TC_OK;
}

// A hand that hardly moves, or hardly touches, says little about smoothness or force.
static tc_reading total_of(const tc_readings *readings, tc_metric metric) {
    const bool is_mean = metric == TC_METRIC_sparc || metric == TC_METRIC_ldlj || metric == TC_METRIC_idle_share ||
                         metric == TC_METRIC_economy_of_volume || metric == TC_METRIC_mean_force;
    const tc_metric weight = metric == TC_METRIC_mean_force ? TC_METRIC_impulse : TC_METRIC_path_length;
    tc_reading total = TC_UNMEASURED;
    tc_mean mean = {0};
    TC_EACH(const tc_tool_readings, tool, readings->tools) {
        if (!tool->is_held) continue;
        const tc_reading own = tool->readings[metric];
        tc_weigh(&mean, own.value, tool->readings[weight].value);
        if (is_mean || metric == TC_METRIC_peak_force || metric == TC_METRIC_untracked_time)
            tc_keep_most(&total, own.value, own.at);
        else
            tc_add_up(&total, own.value, own.at);
    }
    return is_mean && mean.weight > 0 ? tc_overall(tc_mean_of(mean)) : total;
}

// The hands are the two instruments that go furthest.
static double bimanual_dexterity(const tc_attempt *attempt, const tc_readings *readings) {
    int32_t hands[2] = {-1, -1};
    for (int hand = 0; hand < 2; hand++) {
        double furthest = 0;
        for (int32_t i = 0; i < readings->tools.count; i++) {
            const double length = readings->tools.items[i].readings[TC_METRIC_path_length].value;
            if (!readings->tools.items[i].is_held || (hand == 1 && i == hands[0]) || !(length > furthest)) continue;
            furthest = length;
            hands[hand] = i;
        }
    }
    const tc_instrument *instruments = attempt->instruments.items;
    return hands[1] < 0 ? NAN : tc_bimanual_dexterity(&instruments[hands[0]], &instruments[hands[1]]);
}

static tc_status count_slips(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    if (!attempt->provenance.is_imported) readings->overall[TC_METRIC_slips].value = 0;
    TC_EACH(const tc_measured, slip, attempt->slips) {
        tc_add_up(&readings->overall[TC_METRIC_slips], 1, slip->at);
        TC_TRY(tc_add_incident(readings,
                               (tc_incident){TC_INCIDENT_SLIP, .began = slip->at, slip->at, .value = slip->value},
                               slip->name, error));
    }
    return TC_OK;
}

static int compare_incidents(const void *a, const void *b) {
    const tc_incident *first = a, *second = b;
    if (first->began.time != second->began.time) return first->began.time < second->began.time ? -1 : 1;
    if (first->kind != second->kind) return (int)first->kind - (int)second->kind;
    const int order = strcmp(first->subject, second->subject);
    return order != 0 ? order : (first->value > second->value) - (first->value < second->value);
}

tc_status tc_measure_attempt(const tc_attempt *attempt, const tc_metric_parameters *parameters, tc_readings *readings,
                             tc_error *error) {
    *readings = (tc_readings){.parameters = *parameters, .max_gap = attempt->max_gap};
    for (int i = 0; i < TC_METRICS; i++) readings->overall[i] = TC_UNMEASURED;
    TC_EACH(const tc_instrument, each, attempt->instruments) TC_TRY(measure_tool(attempt, each, readings, error));
    for (int i = 0; i < TC_METRICS_OF_A_TOOL; i++) readings->overall[i] = total_of(readings, (tc_metric)i);
    readings->overall[TC_METRIC_time] = tc_overall(attempt->duration);
    readings->overall[TC_METRIC_bimanual_dexterity].value = bimanual_dexterity(attempt, readings);
    TC_EACH(const tc_measured, measure, attempt->measures) TC_APPEND(readings->measures, error, *measure);
    TC_TRY(count_slips(attempt, readings, error));
    TC_TRY(tc_measure_strokes(attempt, readings, error));
    TC_TRY(tc_measure_line(attempt, readings, error));
    TC_TRY(tc_measure_structures(attempt, readings, error));
    TC_TRY(tc_measure_stitches(attempt, readings, error));
    TC_SORT(readings->incidents, compare_incidents);
    return TC_OK;
}

void tc_readings_free(tc_readings *readings) {
    void *blocks[] = {readings->tools.items,        readings->areas.items,    readings->measures.items,
                      readings->strokes.items,      readings->stitches.items, readings->incidents.items,
                      readings->stroke_areas.items, readings->regions.items};
    for (size_t i = 0; i < TC_COUNT_OF(blocks); i++) free(blocks[i]);
    *readings = (tc_readings){0};
}

tc_reading tc_find_reading(const tc_readings *readings, const tc_metric_key *key) {
    if (key->scope == TC_OF_ATTEMPT) return readings->overall[key->metric];
    if (key->scope == TC_OF_TOOL) {
        TC_EACH(const tc_tool_readings, tool, readings->tools) {
            if (strcmp(tool->name, key->subject) == 0) return tool->readings[key->metric];
        }
        return TC_UNMEASURED;
    }
    const bool is_area = key->scope == TC_OF_REGION;
    const tc_measured *named = is_area ? readings->areas.items : readings->measures.items;
    for (int32_t i = 0; i < (is_area ? readings->areas.count : readings->measures.count); i++)
        if (strcmp(named[i].name, key->subject) == 0) return (tc_reading){named[i].value, named[i].at};
    const char *region = is_area ? tc_nearest_subject(readings, key) : NULL;
    return region && strcmp(region, key->subject) == 0 ? tc_overall(0) : TC_UNMEASURED;
}

const char *tc_nearest_subject(const tc_readings *readings, const tc_metric_key *key) {
    const char *nearest = NULL;
    if (key->scope == TC_OF_TOOL)
        TC_EACH(const tc_tool_readings, tool, readings->tools)
            nearest = tc_nearer_name(key->subject, tool->name, nearest);
    if (key->scope == TC_OF_REGION)
        TC_EACH(const tc_measured, each, readings->regions) nearest = tc_nearer_name(key->subject, each->name, nearest);
    if (key->scope == TC_OF_MEASURE)
        TC_EACH(const tc_measured, each, readings->measures)
            nearest = tc_nearer_name(key->subject, each->name, nearest);
    return nearest;
}

static tc_status visit_named(tc_metric_key key, const char *subject, tc_reading reading, tc_reading_visitor *visit,
                             void *context, tc_error *error) {
    snprintf(key.subject, sizeof key.subject, "%s", subject);
    return isnan(reading.value) ? TC_OK : visit(context, &key, reading, error);
}

tc_status tc_visit_readings(const tc_readings *readings, tc_reading_visitor *visit, void *context, tc_error *error) {
    for (tc_metric i = 0; i < TC_METRICS; i++)
        TC_TRY(visit_named((tc_metric_key){.metric = i}, "", readings->overall[i], visit, context, error));
    TC_EACH(const tc_measured, area, readings->areas) {
        TC_TRY(visit_named((tc_metric_key){.scope = TC_OF_REGION}, area->name, (tc_reading){area->value, area->at},
                           visit, context, error));
    }
    TC_EACH(const tc_measured, measure, readings->measures) {
        TC_TRY(visit_named((tc_metric_key){.scope = TC_OF_MEASURE}, measure->name,
                           (tc_reading){measure->value, measure->at}, visit, context, error));
    }
    TC_EACH(const tc_tool_readings, tool, readings->tools) {
        for (int i = 0; i < TC_METRICS_OF_A_TOOL; i++)
            TC_TRY(visit_named((tc_metric_key){TC_OF_TOOL, .metric = (tc_metric)i}, tool->name, tool->readings[i],
                               visit, context, error));
    }
    return TC_OK;
}
