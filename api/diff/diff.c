// Replays two runs side by side, from where their results part.
#include "api/diff/diff.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/state/state.h"
#include "formats/png_file.h"
#include "recorder/checkpoints/loading.h"
#include "render/view.h"

typedef struct comparison {
    const tc_diff_def *def;
    tc_diff_result *result;
    bool is_of_backends;
    tc_replayer runs[2];
    int64_t rates[2];
    bool has_worlds; // Both are as they were in their runs, at one moment.
} comparison;

tc_diff_def tc_default_diff_def(void) {
    return (tc_diff_def){.every = 1, .step = TC_LAST_STEP, .view = tc_default_view()};
}

static void warn(const comparison *self, const char *message) {
    if (self->def->on_warning) self->def->on_warning(self->def->context, message);
}

// A recording that this build does not reproduce is known only at its checkpoints.
static bool is_foreign(const comparison *self, int side) {
    return !self->is_of_backends && self->result->leaves_recording[side] > 0;
}

static tc_status replay_to(comparison *self, int side, int64_t step, tc_error *error) {
    tc_replayer *run = &self->runs[side];
    int64_t *left = &self->result->leaves_recording[side];
    // The step itself is always simulated, which shows whether this build does reproduce it.
    if (!self->is_of_backends && step > run->sim->steps + 1) TC_TRY(tc_replayer_seek(run, step - 1, error));
    while (run->sim->steps < step && !is_foreign(self, side)) {
        const tc_status status = tc_replayer_step(run, error);
        // The chains have been checked, so this is a command that this build cannot apply.
        const bool is_refused = status == TC_DAMAGED && !self->is_of_backends;
        if (!is_refused) TC_TRY(status);
        if (*left == 0 && (is_refused || run->difference)) *left = run->sim->steps + is_refused;
    }
    return TC_OK;
}

static tc_status is_known(const comparison *self, const int64_t steps[2], bool *known, tc_error *error) {
    *known = true;
    for (int side = 0; side < 2 && *known; side++) {
        int64_t found = steps[side];
        if (is_foreign(self, side)) TC_TRY(tc_checkpoint_by(self->runs[side].reader, steps[side], &found, error));
        *known = found == steps[side];
    }
    return TC_OK;
}

// Other physics may hash its state in another way, and then its checkpoints can be read but not loaded.
static tc_status reach(comparison *self, const int64_t steps[2], bool *known, tc_error *error) {
    TC_TRY(is_known(self, steps, known, error));
    if (!*known) return TC_OK;
    for (int side = 0; side < 2; side++) TC_TRY(replay_to(self, side, steps[side], error));
    TC_TRY(is_known(self, steps, known, error));
    self->has_worlds = *known;
    for (int side = 0; side < 2 && *known; side++) {
        tc_replayer *run = &self->runs[side];
        const tc_status status =
            is_foreign(self, side) ? tc_load_checkpoint(run->reader, steps[side], run->sim, error) : TC_OK;
        if (status != TC_DAMAGED) TC_TRY(status);
        self->has_worlds &= status == TC_OK;
    }
    return TC_OK;
}

static tc_status find_element(comparison *self, const int64_t steps[2], tc_difference *difference, tc_error *error) {
    tc_state_image images[2] = {0};
    tc_status status = TC_OK;
    for (int side = 0; side < 2 && status == TC_OK; side++)
        status = is_foreign(self, side) ? tc_read_checkpoint(self->runs[side].reader, steps[side], &images[side], error)
                                        : tc_save_state(self->runs[side].sim, &images[side], error);
    if (status == TC_OK) status = tc_compare_images(images, steps[0], difference, error);
    if (difference->step > 0) tc_label_owner(difference, self->runs[difference->exists[0] ? 0 : 1].sim);
    for (int side = 0; side < 2; side++) tc_state_image_free(&images[side]);
    return status;
}

static tc_status take_distance(const comparison *self, tc_error *error) {
    tc_diff_result *result = self->result;
    TC_TRY(tc_measure_distance(self->runs[0].sim, self->runs[1].sim, &result->last, error));
    if (result->largest.step == 0 || result->last.largest > result->largest.largest) result->largest = result->last;
    if (self->def->on_distance) self->def->on_distance(self->def->context, &result->last);
    return TC_OK;
}

static void compare_hashes(const comparison *self) {
    const tc_sim *first = self->runs[0].sim, *second = self->runs[1].sim;
    tc_diff_result *result = self->result;
    if (result->result_step == 0 && first->state_hash != second->state_hash) result->result_step = first->steps;
    if (result->position_step == 0 && first->position_hash != second->position_hash)
        result->position_step = first->steps;
}

// Runs with different rates are compared at the times at which both end a step.
static bool is_shared(const comparison *self, int64_t step) { return step * self->rates[1] % self->rates[0] == 0; }

static tc_status compare_moment(comparison *self, int64_t step, bool is_last, tc_error *error) {
    tc_diff_result *result = self->result;
    const int64_t steps[2] = {step, step * self->rates[1] / self->rates[0]};
    const bool is_due = is_last || step % self->def->every == 0 || step == result->position_step ||
                        result->last.step == 0 || is_foreign(self, 0) || is_foreign(self, 1);
    if (!is_due && !self->is_of_backends) return TC_OK;
    bool known;
    TC_TRY(reach(self, steps, &known, error));
    if (self->is_of_backends) compare_hashes(self);
    const bool has_parted = result->result_step > 0 && step >= result->result_step;
    if (known && has_parted && result->result.step == 0)
        TC_TRY(find_element(self, steps, &result->result, error));
    else if (known && step == result->position_step)
        TC_TRY(find_element(self, steps, &result->position, error));
    return known && self->has_worlds && has_parted && is_due ? take_distance(self, error) : TC_OK;
}

static tc_status choose_last(const comparison *self, int64_t *last, tc_error *error) {
    const int64_t *steps = self->result->steps, asked = self->def->step;
    *last = tc_min(steps[0], steps[1] * self->rates[0] / self->rates[1]);
    if (asked != TC_LAST_STEP && (asked < 1 || asked > *last))
        return TC_REFUSE(error, "there is no step %" PRId64 " to compare: both runs have steps 1 to %" PRId64, asked,
                         *last);
    if (asked != TC_LAST_STEP) *last = asked;
    while (!is_shared(self, *last)) --*last;
    return TC_OK;
}

static tc_status follow(comparison *self, tc_error *error) {
    const tc_diff_def *def = self->def;
    tc_diff_result *result = self->result;
    int64_t last;
    TC_TRY(choose_last(self, &last, error));
    result->compared_steps = self->is_of_backends ? last : tc_min(result->steps[0], result->steps[1]);
    int64_t first = self->is_of_backends ? 1 : result->result_step;
    if (first == 0 || first > last) first = def->picture ? tc_max(last, 1) : last + 1;
    for (int64_t step = first; step <= last; step++) {
        const tc_status status = is_shared(self, step) ? compare_moment(self, step, step == last, error) : TC_OK;
        // A backend that has gone astray may come to a command that no longer suits its world.
        if (status == TC_DAMAGED && self->is_of_backends && result->result_step > 0) {
            self->has_worlds = false;
            break;
        }
        TC_TRY(status);
        if (def->on_step && !def->on_step(def->context, step, last)) return TC_STOP(error);
    }
    for (int side = 0; side < 2; side++) {
        char message[TC_MESSAGE_SIZE];
        snprintf(message, sizeof message,
                 "this build does not reproduce %s, so it is compared only at its checkpoints: 'trocar bisect' finds "
                 "the pass and node at which two builds part",
                 def->recordings[side]);
        if (is_foreign(self, side)) warn(self, message);
    }
    if (!def->picture) return TC_OK;
    if (!self->has_worlds) return TC_REFUSE(error, "there is nothing to draw: no step of both runs could be loaded");
    return tc_draw_distance(def, self->runs[0].sim, self->runs[1].sim, error);
}

static tc_status pass_over(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)context, (void)table, (void)row, (void)error;
    return TC_OK;
}

static tc_status check_chain(const char *path, tc_error *error) {
    tc_reader *reader = NULL;
    tc_status status = tc_reader_open(path, &reader, error);
    if (status == TC_OK) status = tc_read_all(reader, pass_over, NULL, error);
    tc_reader_close(reader);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}

static tc_status compare(comparison *self, tc_error *error) {
    const tc_diff_def *def = self->def;
    tc_diff_result *result = self->result;
    TC_TRY(self->is_of_backends ? check_chain(def->recordings[0], error) : tc_compare_rows(def, result, error));
    for (int side = 0; side < 2; side++) {
        const char *path = def->recordings[self->is_of_backends ? 0 : side];
        TC_TRY(tc_replayer_open(&self->runs[side], path, def->backends[side], def->threads, error));
        const tc_header *header = tc_reader_header(self->runs[side].reader);
        result->steps[side] = header->steps;
        self->rates[side] = tc_min(header->rate, TC_MAX_RATE);
    }
    TC_TRY(follow(self, error));
    return self->is_of_backends && result->result_step > 0 ? tc_compare_passes(def, result, error) : TC_OK;
}

static void judge(tc_diff_result *result) {
    const int64_t input = result->input.step, output = result->result_step;
    if (input > 0 && (output == 0 || input <= output))
        result->first = TC_PARTED_INPUTS, result->step = input;
    else if (output > 0)
        result->first = TC_PARTED_RESULTS, result->step = output;
    else if (result->steps[0] != result->steps[1])
        result->first = TC_PARTED_LENGTH, result->step = tc_min(result->steps[0], result->steps[1]) + 1;
}

tc_status tc_diff(const tc_diff_def *def, tc_diff_result *result, tc_error *error) {
    *result = (tc_diff_result){0};
    if (!def->recordings[0]) return TC_REFUSE(error, "a recording is needed");
    if (def->every < 1) return TC_REFUSE(error, "every must be at least 1");
    // Any colouring that has a bar would do: the picture brings its own values.
    tc_diff_def checked = *def;
    checked.view.colour = TC_COLOUR_SPEED;
    if (def->picture) {
        TC_TRY(tc_check_png_name(def->picture, error));
        TC_TRY(tc_check_png_path(def->picture, error));
        TC_TRY(tc_check_view(&checked.view, error));
    }
    comparison self = {.def = &checked, .result = result, .is_of_backends = !def->recordings[1]};
    const tc_status status = compare(&self, error);
    for (int side = 0; side < 2; side++) tc_replayer_close(&self.runs[side]);
    judge(result);
    return status;
}
