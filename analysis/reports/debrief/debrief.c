#include "analysis/reports/debrief/debrief.h"

#include <stdlib.h>

tc_status tc_prepare_debrief(tc_debrief *self, const tc_result *result, tc_reference *reference, tc_error *error) {
    self->result = result;
    const tc_status status = tc_read_attempt(result->path, &self->attempt, error);
    if (status != TC_OK) tc_locate(error, result->title);
    TC_TRY(status);
    if (self->def->references) TC_TRY(tc_choose_reference(self->def, result, reference, error));
    self->reference = reference->result ? reference : NULL;
    return tc_list_moments(self, error);
}

void tc_debrief_free(tc_debrief *self) {
    tc_attempt_free(&self->attempt);
    free(self->moments.items);
}

static void put_tags(FILE *page, const tc_provenance *provenance) {
    if (provenance->is_synthetic)
        tc_put(page, "<p class='note'><span class='tag warning'>Synthetic</span> A script stood in for the trainee: "
                     "nobody made this attempt.</p>\n");
    if (provenance->is_imported)
        tc_put(page, "<p class='note'><span class='tag'>Imported motion</span> It holds the instruments' movements, "
                     "with no tissue or forces.</p>\n");
    if (!provenance->is_complete)
        tc_put(page, "<p class='note'><span class='tag warning'>Unfinished</span> The recording was cut short, or "
                     "ended with an error.</p>\n");
    if (provenance->restores > 0)
        tc_put(page, "<p class='note'><span class='tag warning'>Rewound</span> It went back to a snapshot %s.</p>\n",
               tc_count_words(provenance->restores, "time").text);
}

static void put_heading(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_result *result = self->result;
    const char *name = result->task[0] ? result->task : result->title;
    tc_begin_page(page, self->assets,
                  tc_words_of("Debrief: %s%s%s", name, *result->trainee ? ", " : "", result->trainee).text);
    tc_put(page, "<header><p class='eyebrow'>Trocar debrief</p><h1>%s</h1>\n<p class='byline'>", name);
    if (result->trainee[0]) tc_put(page, "<strong id='trainee'>%s</strong> ", result->trainee);
    if (result->attempt[0]) tc_put(page, "<span>Attempt %s</span> ", result->attempt);
    // The date of an attempt can be enough to tell whose it was.
    if (!self->is_anonymous) tc_put(page, "<span>%s</span> ", tc_words_of("%.10s", result->provenance.created).text);
    tc_put(page, "<span>%s</span></p>\n", tc_value_words(self->attempt.duration, TC_UNIT_SECONDS).text);
    put_tags(page, &result->provenance);
    tc_put(page, "</header>\n");
}

tc_status tc_put_debrief(const tc_debrief *self, tc_error *error) {
    put_heading(self);
    tc_put_grade(self);
    tc_put_caution(self->page);
    if (self->result->rubric) tc_put_reasons(self);
    tc_put_plans(self);
    tc_put_depth(self);
    TC_TRY(tc_put_timelines(self, error));
    tc_put_moments(self);
    if (self->def->has_pictures) TC_TRY(tc_put_pictures(self, error));
    tc_put_metrics(self);
    tc_put_record(self);
    tc_end_page(self->page, self->assets);
    return TC_OK;
}
