// The size of the force on an instrument, step by step.
#include "analysis/metrics/parts.h"

// In usual intervals, since a step that a person worked may have taken longer. It is exactly 1 for one that did not.
static double weight_of(const tc_instrument *instrument, int32_t index) {
    const tc_force_sample *sample = &instrument->forces.items[index];
    if (index == 0 || sample->at.step != sample[-1].at.step + 1 || !(instrument->interval > 0)) return 1;
    const double weight = (sample->at.time - sample[-1].at.time) / instrument->interval;
    return fabs(weight - 1) < 1e-6 ? 1 : weight;
}

tc_status tc_measure_force(const tc_instrument *instrument, tc_reading own[TC_METRICS_OF_A_TOOL], tc_readings *readings,
                           tc_error *error) {
    if (instrument->forces.count == 0) return TC_OK;
    const tc_metric_parameters *parameters = &readings->parameters;
    own[TC_METRIC_force_spells].value = own[TC_METRIC_force_spell_time].value = 0;
    tc_mean in_contact = {0};
    double sum = 0;
    tc_incident spell = {TC_INCIDENT_FORCE, .value = 0};
    double steps_over = 0;
    for (int32_t i = 0; i < instrument->forces.count; i++) {
        const tc_force_sample *sample = &instrument->forces.items[i];
        tc_keep_most(&own[TC_METRIC_peak_force], sample->force, sample->force > 0 ? sample->at : TC_NEVER);
        const double weight = weight_of(instrument, i);
        sum += sample->force * weight;
        if (sample->force > parameters->contact_force) tc_weigh(&in_contact, sample->force, weight);
        if (sample->force <= parameters->force_limit) continue;
        if (steps_over == 0)
            spell.began = (tc_instant){sample->at.time - weight * instrument->interval, sample->at.step};
        steps_over += weight;
        if (sample->force > spell.value) spell.worst = sample->at;
        spell.value = fmax(spell.value, sample->force);
        if (i + 1 < instrument->forces.count && sample[1].force > parameters->force_limit) continue;
        spell.duration = steps_over * instrument->interval;
        tc_add_up(&own[TC_METRIC_force_spells], 1, spell.began);
        tc_add_up(&own[TC_METRIC_force_spell_time], spell.duration, spell.began);
        if (instrument->is_held) TC_TRY(tc_add_incident(readings, spell, instrument->name, error));
        spell.value = steps_over = 0;
    }
    own[TC_METRIC_mean_force].value = in_contact.weight > 0 ? tc_mean_of(in_contact) : 0;
    own[TC_METRIC_impulse].value = sum * instrument->interval;
    return TC_OK;
}
