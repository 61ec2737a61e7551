#include <stdio.h>

#include "analysis/metrics/parts.h"

tc_status tc_add_incident(tc_readings *readings, tc_incident incident, const char *subject, tc_error *error) {
    snprintf(incident.subject, sizeof incident.subject, "%s", subject);
    TC_APPEND(readings->incidents, error, incident);
    return TC_OK;
}

const char *tc_incident_name(tc_incident_kind kind) {
    static const char *const names[TC_INCIDENT_KINDS] = {[TC_INCIDENT_FORCE] = "force",
                                                         [TC_INCIDENT_SLIP] = "slip",
                                                         [TC_INCIDENT_TORN] = "torn",
                                                         [TC_INCIDENT_BREACH] = "breach",
                                                         [TC_INCIDENT_OFF_LINE] = "off_line"};
    return names[kind];
}

void tc_describe_incident(const tc_incident *incident, char text[TC_LABEL_SIZE]) {
    char value[TC_VALUE_TEXT_SIZE], duration[TC_VALUE_TEXT_SIZE];
    tc_format_value(incident->value, incident->kind == TC_INCIDENT_OFF_LINE ? TC_UNIT_METRES : TC_UNIT_NEWTONS, value);
    tc_format_value(incident->duration, TC_UNIT_SECONDS, duration);
    const char *subject = incident->subject;
    if (incident->kind == TC_INCIDENT_FORCE)
        snprintf(text, TC_LABEL_SIZE, "%s was over the force limit for %s, with up to %s", subject, duration, value);
    else if (incident->kind == TC_INCIDENT_SLIP)
        snprintf(text, TC_LABEL_SIZE, "%s slipped, at %s", subject, value);
    else if (incident->kind == TC_INCIDENT_TORN)
        snprintf(text, TC_LABEL_SIZE, "%s tore out, at %s", subject, value);
    else if (incident->kind == TC_INCIDENT_BREACH)
        snprintf(text, TC_LABEL_SIZE, "the blade cut into %s", subject);
    else
        snprintf(text, TC_LABEL_SIZE, "%s strayed up to %s from the line", subject, value);
}
