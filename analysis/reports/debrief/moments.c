// What went wrong and when, as one numbered list.
#include "analysis/reports/debrief/debrief.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Later ones that cost no points are hidden. They stay in the table, since the charts take their marks from it.
enum { MOST_LISTED = 30 };
static const double least_seconds_apart = 0.5;

int tc_moment_number(const tc_debrief *self, tc_instant at) {
    for (int i = 0; !isnan(at.time) && i < self->moments.count; i++)
        if (self->moments.items[i].at.step == at.step) return i + 1;
    for (int i = 0; !isnan(at.time) && i < self->moments.count; i++)
        if (self->moments.items[i].first_step == at.step) return i + 1;
    return 0;
}

static int compare_moments(const void *first, const void *second) {
    const tc_moment *a = first, *b = second;
    return a->at.step != b->at.step ? (a->at.step > b->at.step) - (a->at.step < b->at.step) : strcmp(a->text, b->text);
}

// Tremor takes a hand back and forth across a limit, and a trainee sees that as one error.
static bool continues(const tc_moment *moment, const tc_incident *incident) {
    const tc_incident *earlier = moment->incident;
    const bool is_spell = incident->kind == TC_INCIDENT_FORCE || incident->kind == TC_INCIDENT_OFF_LINE;
    return is_spell && incident->kind == earlier->kind && strcmp(incident->subject, earlier->subject) == 0 &&
           incident->began.time - moment->ended < least_seconds_apart;
}

static tc_status add_incident(tc_debrief *self, const tc_incident *incident, tc_error *error) {
    int index = self->moments.count - 1;
    while (index >= 0 && !continues(&self->moments.items[index], incident)) index--;
    if (index < 0) {
        index = self->moments.count;
        TC_APPEND(self->moments, error,
                  (tc_moment){.began = incident->began.time, .first_step = incident->began.step, .incident = incident});
    }
    tc_moment *moment = &self->moments.items[index];
    if (incident->value > moment->incident->value) moment->incident = incident;
    // A breach is an error from its first instant.
    moment->at = incident->kind == TC_INCIDENT_BREACH ? incident->began : moment->incident->worst;
    moment->ended = incident->began.time + incident->duration;
    tc_words worst;
    tc_describe_incident(moment->incident, worst.text);
    worst.text[0] = (char)toupper((unsigned char)worst.text[0]);
    if (++moment->spells > 1) worst = tc_words_of("%s (the worst of %d in a row)", worst.text, moment->spells);
    snprintf(moment->text, sizeof moment->text, "%s", worst.text);
    return TC_OK;
}

static bool explains(const tc_incident *incident, const tc_metric_key *key) {
    if (key->scope == TC_OF_REGION) return incident->kind == TC_INCIDENT_BREACH;
    if (key->scope == TC_OF_MEASURE) return false;
    switch (incident->kind) {
    case TC_INCIDENT_FORCE:
        return key->metric >= TC_METRIC_peak_force && key->metric <= TC_METRIC_force_spell_time;
    case TC_INCIDENT_SLIP:
        return key->metric == TC_METRIC_slips;
    case TC_INCIDENT_TORN:
        return key->metric == TC_METRIC_torn_stitches;
    case TC_INCIDENT_BREACH:
        return key->metric == TC_METRIC_breaches;
    default:
        return key->metric == TC_METRIC_line_distance;
    }
}

// Errors of one instant share its number, and each is named there.
static tc_status add_loss(tc_debrief *self, const tc_criterion *criterion, tc_reading reading, tc_error *error) {
    const tc_instant at = reading.at;
    if (tc_moment_number(self, at) == 0)
        TC_APPEND(self->moments, error,
                  (tc_moment){.at = at, .began = at.time, .ended = at.time, .first_step = at.step});
    tc_moment *moment = &self->moments.items[tc_moment_number(self, at) - 1];
    const tc_words title = tc_title_words(&criterion->key);
    if ((moment->incident && explains(moment->incident, &criterion->key)) || strstr(moment->text, title.text))
        return TC_OK;
    const size_t length = strlen(moment->text);
    tc_words limits;
    tc_describe_limits(criterion, limits.text);
    snprintf(moment->text + length, sizeof moment->text - length, "%s%.95s: %.45s (should be %.95s)",
             length > 0 ? ". " : "", title.text, tc_value_words(reading.value, tc_unit_of(&criterion->key)).text,
             limits.text);
    return TC_OK;
}

tc_status tc_list_moments(tc_debrief *self, tc_error *error) {
    const tc_result *result = self->result;
    TC_EACH(const tc_incident, incident, result->readings.incidents) {
        if (!isnan(incident->worst.time)) TC_TRY(add_incident(self, incident, error));
    }
    for (int i = 0; result->rubric && i < result->rubric->count; i++) {
        const tc_verdict *verdict = &result->grade.verdicts[i];
        if (!verdict->is_met && !isnan(verdict->reading.at.time))
            TC_TRY(add_loss(self, &result->rubric->criteria[i], verdict->reading, error));
    }
    TC_SORT(self->moments, compare_moments);
    return TC_OK;
}

void tc_put_instant(const tc_debrief *self, tc_instant at) {
    const int number = tc_moment_number(self, at);
    if (number > 0) tc_put(self->page, "<b class='pin'>%d</b> ", number);
    tc_put(self->page, "%s", tc_value_words(at.time, TC_UNIT_SECONDS).text);
}

static bool has_cost(const tc_debrief *self, int number) {
    const tc_result *result = self->result;
    for (int i = 0; result->rubric && i < result->rubric->count; i++) {
        const tc_verdict *verdict = &result->grade.verdicts[i];
        if (!verdict->is_met && tc_moment_number(self, verdict->reading.at) == number) return true;
    }
    return false;
}

void tc_put_moments(const tc_debrief *self) {
    FILE *page = self->page;
    if (self->moments.count == 0) return;
    tc_put(page, "<section>\n<h3>Errors, in order</h3>\n<table class='moments'><tbody>\n");
    int hidden = 0;
    for (int i = 0; i < self->moments.count; i++) {
        const tc_moment *moment = &self->moments.items[i];
        const bool is_listed = i < MOST_LISTED || has_cost(self, i + 1);
        hidden += !is_listed;
        tc_put(page,
               "<tr data-time='%g' data-began='%g' data-ended='%g'%s><th><b class='pin'>%d</b><td>%s"
               "<td class='words'>%s\n",
               moment->at.time, moment->began, moment->ended, is_listed ? "" : " hidden", i + 1,
               tc_value_words(moment->at.time, TC_UNIT_SECONDS).text, moment->text);
    }
    tc_put(page, "</tbody></table>\n");
    if (hidden > 0)
        tc_put(page, "<p class='note'>The charts mark %d more, which <code>trocar score --json</code> lists.</p>\n",
               hidden);
    tc_put(page, "</section>\n");
}
