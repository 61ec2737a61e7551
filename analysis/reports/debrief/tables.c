// Every metric, with the parameters that it was measured by.
#include "analysis/reports/debrief/debrief.h"

#include <math.h>

// A wider table would not fit on paper.
enum { TOOLS_IN_A_TABLE = 4 };

static tc_words parameters_of(tc_metric metric, const tc_metric_parameters *given) {
    switch (metric) {
    case TC_METRIC_sparc:
        return tc_words_of("up to %g Hz, above %g of the peak; nearer 0 is smoother, but only between attempts with "
                           "like movements and pauses",
                           given->sparc_cutoff, given->sparc_threshold);
    case TC_METRIC_idle_share:
        return tc_words_of("at or under %g mm/s", 1000 * given->idle_speed);
    case TC_METRIC_movements:
        return tc_words_of("over %g mm/s, for more than %g s", 1000 * given->movement_speed, given->movement_time);
    case TC_METRIC_mean_force:
        return tc_words_of("while over %g N", given->contact_force);
    case TC_METRIC_force_spells:
    case TC_METRIC_force_spell_time:
        return tc_words_of("over %g N", given->force_limit);
    case TC_METRIC_line_covered:
        return tc_words_of("within %g mm", 1000 * given->line_tolerance);
    case TC_METRIC_missed_marks:
        return tc_words_of("no stitch within %g mm", 1000 * given->mark_tolerance);
    default:
        return (tc_words){""};
    }
}

typedef enum topic { MOTION, FORCE, CUTTING, STITCHING, SCENARIO, TOPICS } topic;

static topic topic_of(tc_metric metric) {
    if (metric < TC_METRIC_peak_force || metric == TC_METRIC_bimanual_dexterity) return MOTION;
    if (metric < TC_METRIC_strokes || metric == TC_METRIC_lesion_distance) return FORCE;
    return metric < TC_METRIC_stitches ? CUTTING : STITCHING;
}

// It is begun by its first row, so a topic with nothing measured has no table.
typedef struct topic_table {
    topic topic;
    bool is_begun;
} topic_table;

static void begin_table(const tc_debrief *self, topic_table *table) {
    static const char *const headings[TOPICS] = {"Motion", "Force and touch", "Cutting", "Stitching",
                                                 "The scenario's own"};
    if (table->is_begun) return;
    table->is_begun = true;
    tc_put(self->page, "<table><thead><tr><th>%s<th>", headings[table->topic]);
    if (self->reference) tc_put(self->page, "Attempt<th>Reference");
    tc_put(self->page, "</thead><tbody>\n");
}

static void put_overall(const tc_debrief *self, topic_table *table, const tc_metric_key *key) {
    FILE *page = self->page;
    const tc_readings *readings = &self->result->readings;
    const double value = tc_find_reading(readings, key).value;
    const double other = self->reference ? tc_find_reading(&self->reference->readings, key).value : NAN;
    if (isnan(value) && isnan(other)) return;
    begin_table(self, table);
    tc_put(page, "<tr><th>%s", tc_title_words(key).text);
    if (key->scope == TC_OF_ATTEMPT)
        tc_put(page, "<small>%s</small>", parameters_of(key->metric, &readings->parameters).text);
    tc_put(page, "<td>");
    tc_put_metric(page, key, value);
    if (self->reference)
        tc_put(page, "<td class='reference'>%s", isnan(other) ? "–" : tc_value_words(other, tc_unit_of(key)).text);
    tc_put(page, "\n");
}

static tc_metric_key key_of(tc_metric_scope scope, tc_metric metric, const char *subject) {
    tc_metric_key key = {scope, metric, ""};
    snprintf(key.subject, sizeof key.subject, "%s", subject);
    return key;
}

static void put_tools(FILE *page, const tc_tool_readings *const *tools, int count) {
    tc_put(page, "<table class='keep'><thead><tr><th>Metric");
    for (int i = 0; i < count; i++) tc_put(page, "<th>%s%s", tools[i]->name, tools[i]->is_held ? "" : " (not held)");
    tc_put(page, "</thead><tbody>\n");
    for (tc_metric metric = 0; metric < (tc_metric)TC_METRICS_OF_A_TOOL; metric++) {
        bool is_measured = false;
        for (int i = 0; i < count; i++) is_measured |= !isnan(tools[i]->readings[metric].value);
        if (!is_measured) continue;
        tc_put(page, "<tr><th>%s", tc_metrics[metric].title);
        for (int i = 0; i < count; i++) {
            const tc_metric_key key = key_of(TC_OF_TOOL, metric, tools[i]->name);
            tc_put(page, "<td>");
            tc_put_metric(page, &key, tools[i]->readings[metric].value);
        }
        tc_put(page, "\n");
    }
    tc_put(page, "</tbody></table>\n");
}

static void put_cell(FILE *page, double value, tc_metric_unit unit) {
    tc_put(page, "<td>%s", isnan(value) ? "–" : tc_value_words(value, unit).text);
}

static void put_strokes(FILE *page, const tc_readings *readings) {
    tc_put(page, "<h3>Each stroke</h3>\n<table id='strokes'><thead><tr><th>Stroke<th>From<th>To<th>Length<th>Depth"
                 "<th>Area<th>Furthest from the line</thead><tbody>\n");
    TC_EACH(const tc_stroke_readings, stroke, readings->strokes) {
        tc_put(page, "<tr><th>%d <span class='note'>%s</span>", (int)(stroke - readings->strokes.items) + 1,
               stroke->made.tool);
        put_cell(page, stroke->made.began.time, TC_UNIT_SECONDS);
        put_cell(page, stroke->made.ended.time, TC_UNIT_SECONDS);
        put_cell(page, stroke->made.length, TC_UNIT_METRES);
        put_cell(page, stroke->made.depth, TC_UNIT_METRES);
        put_cell(page, stroke->made.area, TC_UNIT_SQUARE_METRES);
        put_cell(page, stroke->line_distance, TC_UNIT_METRES);
        tc_put(page, "\n");
    }
    tc_put(page, "</tbody></table>\n");
}

static void put_stitches(FILE *page, const tc_readings *readings) {
    tc_put(page, "<h3>Each stitch</h3>\n<table id='stitches'><thead><tr><th>Stitch<th>Placed<th colspan='2'>From the "
                 "marks<th colspan='2'>Bites<th>Spacing<th>Peak tension<th>Tension left</thead><tbody>\n");
    TC_EACH(const tc_stitch_readings, stitch, readings->stitches) {
        tc_put(page, "<tr><th>%d <span class='note'>%s</span>", (int)(stitch - readings->stitches.items) + 1,
               stitch->made.fate);
        put_cell(page, stitch->made.placed.time, TC_UNIT_SECONDS);
        for (int end = 0; end < 2; end++) put_cell(page, stitch->mark_distances[end], TC_UNIT_METRES);
        for (int end = 0; end < 2; end++) put_cell(page, stitch->bites[end], TC_UNIT_METRES);
        put_cell(page, stitch->spacing, TC_UNIT_METRES);
        put_cell(page, stitch->made.peak_tension, TC_UNIT_NEWTONS);
        put_cell(page, stitch->made.tension, TC_UNIT_NEWTONS);
        tc_put(page, "\n");
    }
    tc_put(page, "</tbody></table>\n");
}

static bool has_work(const tc_readings *readings, topic which) {
    if (which == STITCHING) return readings->stitches.count > 0;
    return which != CUTTING || readings->strokes.count > 0 || readings->overall[TC_METRIC_cut_depth].value > 0;
}

static void put_topic(const tc_debrief *self, topic which) {
    const tc_readings *readings = &self->result->readings;
    if (!has_work(readings, which) && !(self->reference && has_work(&self->reference->readings, which))) return;
    topic_table table = {.topic = which};
    for (tc_metric metric = 0; metric < TC_METRICS; metric++)
        if (topic_of(metric) == which) put_overall(self, &table, &(tc_metric_key){.metric = metric});
    TC_EACH(const tc_measured, area, readings->areas) {
        const tc_metric_key key = key_of(TC_OF_REGION, 0, area->name);
        if (which == CUTTING) put_overall(self, &table, &key);
    }
    TC_EACH(const tc_measured, measure, readings->measures) {
        const tc_metric_key key = key_of(TC_OF_MEASURE, 0, measure->name);
        if (which == SCENARIO) put_overall(self, &table, &key);
    }
    if (table.is_begun) tc_put(self->page, "</tbody></table>\n");
}

void tc_put_metrics(const tc_debrief *self) {
    FILE *page = self->page;
    const tc_readings *readings = &self->result->readings;
    tc_put(page, "<section id='metrics'>\n<h2>All the metrics</h2>\n<div class='topics'>\n");
    for (topic which = 0; which < TOPICS; which++) put_topic(self, which);
    tc_put(page, "</div>\n");
    // One that neither moved nor bore anything only set the scene.
    const tc_tool_readings *used[TC_MAX_TOOLS];
    int tools = 0;
    TC_EACH(const tc_tool_readings, tool, readings->tools) {
        if (tools < TC_MAX_TOOLS && (tool->is_held || tool->readings[TC_METRIC_path_length].value > 0 ||
                                     tool->readings[TC_METRIC_peak_force].value > 0))
            used[tools++] = tool;
    }
    // A lone instrument's figures are those above.
    const bool has_more = tools > 1 || (tools == 1 && !used[0]->is_held);
    if (has_more) tc_put(page, "<h3>Each instrument</h3>\n");
    for (int first = 0; has_more && first < tools; first += TOOLS_IN_A_TABLE)
        put_tools(page, &used[first], (int)tc_min(tools - first, TOOLS_IN_A_TABLE));
    if (readings->strokes.count > 0) put_strokes(page, readings);
    if (readings->stitches.count > 0) put_stitches(page, readings);
    tc_put(page, "</section>\n");
}
