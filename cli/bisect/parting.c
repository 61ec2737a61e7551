#include "cli/bisect/parting.h"

#include <string.h>

#define EMPTY_HASH "0000000000000000"

typedef struct comparer {
    const bisect_probe *probe;
    const bisect_build *builds;
    bisect_parting *parting;
    bisect_passes passes[2]; // Of the step that was last compared.
    tc_indices differing;    // Among the bad build's.
} comparer;

static bool same_pass(const bisect_pass *a, const bisect_pass *b) {
    return a->substep == b->substep && strcmp(a->name, b->name) == 0;
}

// A pass that only one build runs is passed over: what it changes shows in a later one.
static tc_status list_differing(comparer *self, tc_error *error) {
    const bisect_passes *good = &self->passes[0], *bad = &self->passes[1];
    for (int32_t i = 0, next = 0; i < bad->count; i++)
        for (int32_t k = next; k < good->count && good->items[k].substep <= bad->items[i].substep; k++) {
            if (!same_pass(&good->items[k], &bad->items[i])) continue;
            if (strcmp(good->items[k].hash, bad->items[i].hash) != 0) TC_APPEND(self->differing, error, i);
            next = k + 1;
            break;
        }
    return TC_OK;
}

static int64_t count_substeps(const bisect_passes *passes) {
    return passes->count > 0 ? passes->items[passes->count - 1].substep : 0;
}

static tc_status compare_step(comparer *self, int64_t step, bool *differs, tc_error *error) {
    bisect_parting *parting = self->parting;
    self->differing.count = 0;
    TC_TRY(bisect_list_passes(self->probe, &self->builds[0], step, &self->passes[0], error));
    const tc_status status = bisect_list_passes(self->probe, &self->builds[1], step, &self->passes[1], error);
    parting->failure = bisect_format("%s", status == TC_BAD_INPUT ? error->message : "");
    *differs = true;
    if (status == TC_BAD_INPUT) return TC_OK;
    TC_TRY(status);
    TC_TRY(list_differing(self, error));
    for (int side = 0; side < 2; side++) parting->substeps[side] = count_substeps(&self->passes[side]);
    *differs = self->differing.count > 0 || parting->substeps[0] != parting->substeps[1];
    return TC_OK;
}

// Tries `from`, and then strides ever further through the later steps in which anything was awake, and halves back.
static tc_status find_step(comparer *self, int64_t from, tc_error *error) {
    const tc_indices *awake = &self->probe->recording.awake_steps;
    bool differs;
    TC_TRY(compare_step(self, from, &differs, error));
    if (differs) {
        self->parting->step = from;
        return TC_OK;
    }
    int64_t alike = -1, unlike = awake->count;
    while (alike + 1 < awake->count && awake->items[alike + 1] <= from) alike++;
    for (int64_t stride = 1; unlike - alike > 1; stride *= 2) {
        const int64_t next = unlike == awake->count ? tc_min(alike + stride, unlike - 1) : (alike + unlike) / 2;
        TC_TRY(compare_step(self, awake->items[next], &differs, error));
        *(differs ? &unlike : &alike) = next;
    }
    if (unlike == awake->count) return TC_OK;
    self->parting->step = awake->items[unlike];
    return differs ? TC_OK : compare_step(self, self->parting->step, &differs, error);
}

static bool same_list(const cJSON *a, const cJSON *b) {
    return a && b && strcmp(tc_json_text(a, "array"), tc_json_text(b, "array")) == 0 &&
           bisect_whole_at(a, "body") == bisect_whole_at(b, "body");
}

// Each array of each body is listed by rising id, so of two lines that name different elements, the one that the other
// build lacks has the lower id, or is the one whose list goes on.
static void keep_lines(bisect_lines lines[2], const cJSON *last, bisect_difference *difference) {
    const cJSON *good = lines[0].line, *bad = lines[1].line;
    const int64_t order = same_list(good, bad) ? bisect_whole_at(good, "id") - bisect_whole_at(bad, "id")
                          : !good || (bad && same_list(bad, last)) ? 1
                                                                   : -1;
    if (order <= 0) difference->lines[0] = cJSON_Duplicate(good, true);
    if (order >= 0) difference->lines[1] = cJSON_Duplicate(bad, true);
}

static void compare_lines(bisect_lines lines[2], bisect_difference *difference) {
    cJSON *last = NULL;
    int64_t alike = 0;
    for (; cJSON_Compare(lines[0].line, lines[1].line, true); alike++) {
        cJSON_Delete(last);
        last = lines[0].line;
        lines[0].line = NULL;
        for (int side = 0; side < 2; side++) bisect_next_line(&lines[side]);
    }
    keep_lines(lines, last, difference);
    cJSON_Delete(last);
    for (int side = 0; side < 2; side++)
        for (difference->line_counts[side] = alike; lines[side].line; bisect_next_line(&lines[side]))
            difference->line_counts[side]++;
}

static void clear(bisect_difference *difference) {
    for (int side = 0; side < 2; side++) cJSON_Delete(difference->lines[side]);
    *difference = (bisect_difference){0};
}

static tc_status compare_pass(const comparer *self, const bisect_pass *pass, bisect_difference *difference,
                              tc_error *error) {
    bisect_lines lines[2] = {{0}};
    tc_status status = TC_OK;
    for (int side = 0; side < 2 && status == TC_OK; side++)
        status = bisect_open_values(self->probe, &self->builds[side], self->parting->step, pass, &lines[side], error);
    clear(difference);
    difference->pass = *pass;
    if (status == TC_OK) compare_lines(lines, difference);
    for (int side = 0; side < 2; side++) bisect_close_lines(&lines[side]);
    return status;
}

const cJSON *bisect_line_of(const bisect_difference *difference) {
    return difference->lines[0] ? difference->lines[0] : difference->lines[1];
}

static bool is_in_node(const bisect_difference *difference) {
    return strcmp(tc_json_text(bisect_line_of(difference), "element"), "node") == 0;
}

const bisect_difference *bisect_first_node(const bisect_parting *parting) {
    return is_in_node(&parting->first) ? &parting->first : is_in_node(&parting->node) ? &parting->node : NULL;
}

// Each look costs two replays, so each kind of pass gets one.
static tc_status find_node(comparer *self, tc_error *error) {
    const bisect_pass *passes = self->passes[1].items;
    const int32_t *differing = self->differing.items;
    for (int32_t i = 1; i < self->differing.count && !bisect_first_node(self->parting); i++) {
        int32_t earliest = 0;
        while (strcmp(passes[differing[earliest]].name, passes[differing[i]].name) != 0) earliest++;
        if (earliest == i) TC_TRY(compare_pass(self, &passes[differing[i]], &self->parting->node, error));
    }
    return TC_OK;
}

static bisect_text list_unseen(const bisect_passes *passes, int32_t first) {
    bisect_text names = {""};
    for (int32_t i = first - 1; i >= 0 && strcmp(passes->items[i].hash, EMPTY_HASH) == 0; i--)
        names = bisect_format("%s%s%s", passes->items[i].name, names.text[0] ? ", " : "", names.text);
    return names;
}

static tc_status compare_builds(comparer *self, tc_error *error) {
    bisect_parting *parting = self->parting;
    bisect_divergence good, bad;
    TC_TRY(bisect_replay(self->probe, &self->builds[0], &good, error));
    const tc_status status = bisect_replay(self->probe, &self->builds[1], &bad, error);
    if (status != TC_BAD_INPUT) TC_TRY(status);
    if (status == TC_OK && good.step == 0 && bad.step == 0) return TC_OK;
    const bisect_divergence *earlier =
        status != TC_OK || bad.step == 0 || (good.step > 0 && good.step < bad.step) ? &good : &bad;
    if (status == TC_OK && !bisect_same_divergence(&good, &bad)) parting->divergence = *earlier;
    TC_TRY(find_step(self, status == TC_OK ? earlier->step : 1, error));
    if (parting->step == 0 || self->differing.count == 0) return TC_OK;
    const int32_t first = self->differing.items[0];
    parting->unseen = list_unseen(&self->passes[1], first);
    TC_TRY(compare_pass(self, &self->passes[1].items[first], &parting->first, error));
    return find_node(self, error);
}

tc_status bisect_find_parting(const bisect_probe *probe, const bisect_build builds[2], bisect_parting *parting,
                              tc_error *error) {
    comparer self = {.probe = probe, .builds = builds, .parting = parting};
    const tc_status status = compare_builds(&self, error);
    for (int side = 0; side < 2; side++) free(self.passes[side].items);
    free(self.differing.items);
    return status;
}

void bisect_free_parting(bisect_parting *parting) {
    clear(&parting->first);
    clear(&parting->node);
}
