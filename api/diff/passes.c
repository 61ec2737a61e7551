// Each look at the step replays from the start, since a checkpoint would lay the tissue out afresh, and a backend's
// fault may depend on that.
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "engine/trace.h"

_Static_assert((int)TC_MAX_TRACE_WORDS <= (int)TC_DIFFERENCE_WORDS, "a difference must hold a traced element");

typedef struct inquiry {
    const tc_diff_def *def;
    tc_diff_result *result;
    const tc_sim *sim;
    tc_status status;
    tc_error *error;

    TC_LIST(uint64_t) hashes; // After each pass on the first backend.
    int32_t passes_seen, parting;
    TC_LIST(int64_t) words; // That the second backend had after the pass at which they part.
    int32_t words_seen;
} inquiry;

static tc_status keep_hash(inquiry *self, uint64_t hash) {
    TC_APPEND(self->hashes, self->error, hash);
    return TC_OK;
}

static void list_hashes(void *context, tc_launch launch) {
    inquiry *self = context;
    if (self->status == TC_OK) self->status = keep_hash(self, tc_trace_hash(self->sim, launch.pass));
}

static void keep_words(void *context, const tc_trace_entry *entry) {
    inquiry *self = context;
    if (self->status == TC_OK) self->status = TC_RESERVE(self->words, entry->count, self->error);
    for (int i = 0; self->status == TC_OK && i < entry->count; i++)
        self->words.items[self->words.count++] = entry->words[i];
}

static void find_pass(void *context, tc_launch launch) {
    inquiry *self = context;
    const int32_t index = self->passes_seen++;
    if (self->result->pass) return;
    if (index < self->hashes.count && self->hashes.items[index] == tc_trace_hash(self->sim, launch.pass)) return;
    self->parting = index;
    self->result->pass = tc_passes[launch.pass].name;
    self->result->substep = launch.substep;
    tc_trace_visit(self->sim, launch.pass, keep_words, self);
}

static void compare_words(void *context, const tc_trace_entry *entry) {
    inquiry *self = context;
    tc_difference *output = &self->result->output;
    const size_t size = (size_t)entry->count * sizeof *entry->words;
    if (entry->count > self->words.count - self->words_seen) return;
    const int64_t *second = self->words.items + self->words_seen;
    self->words_seen += entry->count;
    if (memcmp(entry->words, second, size) == 0) return;
    if (output->step > 0) {
        output->elements += strcmp(output->array, entry->array) == 0;
        return;
    }
    const bool is_tool = strcmp(entry->element, "tool") == 0;
    *output = (tc_difference){.step = self->result->result_step,
                              .owner = entry->body >= 0 ? "body"
                                       : is_tool        ? "tool"
                                                        : "world",
                              .index = is_tool ? entry->id : entry->body,
                              .id = entry->id,
                              .elements = 1,
                              .exists = {true, true},
                              .count = entry->count,
                              .scale = 1,
                              .unit = ""};
    snprintf(output->array, sizeof output->array, "%s", entry->array);
    snprintf(output->element, sizeof output->element, "%s", entry->element);
    memcpy(output->words[0], entry->words, size);
    memcpy(output->words[1], second, size);
    tc_label_owner(output, self->sim);
}

static void find_element(void *context, tc_launch launch) {
    inquiry *self = context;
    if (self->passes_seen++ == self->parting) tc_trace_visit(self->sim, launch.pass, compare_words, self);
}

static tc_status observe_step(inquiry *self, int side, tc_pass_observer *observer) {
    const tc_diff_def *def = self->def;
    const int64_t step = self->result->result_step;
    tc_replayer replayer;
    tc_status status = tc_replayer_open(&replayer, def->recordings[0], def->backends[side], def->threads, self->error);
    self->sim = replayer.sim;
    self->passes_seen = 0;
    while (status == TC_OK && replayer.sim->steps < step) {
        replayer.sim->observer = replayer.sim->steps + 1 == step ? observer : NULL;
        replayer.sim->observer_context = self;
        status = tc_replayer_step(&replayer, self->error);
        if (status == TC_OK && def->on_step && !def->on_step(def->context, replayer.sim->steps, step))
            status = TC_STOP(self->error);
    }
    tc_replayer_close(&replayer);
    return status == TC_OK ? self->status : status;
}

tc_status tc_compare_passes(const tc_diff_def *def, tc_diff_result *result, tc_error *error) {
    inquiry self = {.def = def, .result = result, .error = error};
    tc_status status = observe_step(&self, 0, list_hashes);
    if (status == TC_OK) status = observe_step(&self, 1, find_pass);
    if (status == TC_OK && result->pass) status = observe_step(&self, 0, find_element);
    free(self.hashes.items);
    free(self.words.items);
    return status;
}
