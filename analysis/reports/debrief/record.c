// What people said of the attempt, and what is needed to check its grade.
#include "analysis/reports/debrief/debrief.h"

static void put_ratings(FILE *page, const tc_result *result) {
    tc_put(page, "<section id='ratings'>\n<h2>Ratings that people gave</h2>\n"
                 "<p class='note'>They are no part of the grade.</p>\n<table class='facts'><tbody>\n");
    TC_EACH(const tc_rating, rating, result->ratings) tc_put(page, "<tr><th>%s<td>%s\n", rating->name, rating->text);
    tc_put(page, "</tbody></table>\n</section>\n");
}

static void put_recording(FILE *page, const char *name, const tc_result *result) {
    tc_put_hash(page, name, result->provenance.hash);
    if (result->provenance.is_synthetic) tc_put(page, " <span class='tag warning'>Synthetic</span>");
    tc_put(page, "\n");
}

void tc_put_record(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_result *result = self->result;
    if (result->ratings.count > 0) put_ratings(page, result);
    tc_put(page, "<section id='record'>\n<h2>For the record</h2>\n<table class='facts'><tbody>\n");
    tc_put(page, "<tr><th>Recording<td>%s ", result->title);
    put_recording(page, "hash", result);
    tc_put(page, "<tr><th>Verification<td>%s\n", tc_describe_verification(result));
    if (result->rubric) {
        tc_put(page, "<tr><th>Rubric<td>%s ", result->rubric->name);
        tc_put_hash(page, "rubric_hash", result->rubric->hash);
        tc_put(page, "\n");
    }
    if (self->reference) {
        tc_put(page, "<tr><th>Reference<td>%s ", self->is_anonymous ? "Not named" : self->reference->result->title);
        put_recording(page, "reference_hash", self->reference->result);
    }
    tc_put(page, "<tr><th>Parameters<td class='parameters'>");
#define PUT_PARAMETER(name, unit, preset) \
    tc_put(page, "<span><code>%s</code> %g %s</span> ", #name, result->readings.parameters.name, unit);
    TC_METRIC_PARAMETERS(PUT_PARAMETER)
#undef PUT_PARAMETER
    if (result->provenance.is_imported)
        tc_put(page, "<span><code>max_gap</code> %g s</span>", result->readings.max_gap);
    tc_put(page, "\n</tbody></table>\n</section>\n");
}
