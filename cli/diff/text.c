#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/diff/report.h"

enum { TABLE_ROWS = 10, MILLIMETRES = 1000 };

static void print_owner(const tc_difference *difference) {
    if (difference->name[0])
        printf("%s '%s'", difference->owner, difference->name);
    else if (strcmp(difference->owner, "world") == 0 || difference->index < 0)
        printf("the %s", difference->owner);
    else
        printf("%s %d", difference->owner, difference->index);
}

static double largest_gap(const tc_difference *difference) {
    double gap = 0;
    for (int i = 0; i < difference->count; i++) {
        const int64_t a = difference->words[0][i], b = difference->words[1][i];
        gap = fmax(gap, (double)(a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a));
    }
    return gap * difference->scale;
}

// With enough digits to show the difference, if a double has them.
static void print_values(const diff_report *self, const tc_difference *difference) {
    const char *space = difference->unit[0] ? " " : "";
    const double gap = largest_gap(difference);
    const int width = (int)fmax((double)strlen(self->sides[0]), (double)strlen(self->sides[1]));
    for (int side = 0; side < 2; side++) {
        printf("    %-*s ", width, self->sides[side]);
        for (int i = 0; difference->exists[side] && i < difference->count; i++) {
            const double value = (double)difference->words[side][i] * difference->scale;
            const int digits = (int)fmin(fmax(log10((fabs(value) + gap) / gap) + 3, 6), 17);
            if (difference->scale == 1)
                printf(" %" PRId64, difference->words[side][i]);
            else
                printf(" %.*g", digits, value);
        }
        if (difference->exists[side])
            printf("%s%s\n", space, difference->unit);
        else
            printf(" has none\n");
    }
    if (difference->exists[0] && difference->exists[1] && difference->scale != 1)
        printf("    They are %.4g%s%s apart.\n", gap, space, difference->unit);
}

static void print_element(const diff_report *self, const tc_difference *difference) {
    print_owner(difference);
    if (strcmp(difference->element, difference->owner) == 0)
        printf(", field %s", difference->array);
    else
        printf(", array %s, %s %" PRId64, difference->array, difference->element, difference->id);
    if (difference->elements > 1) printf(" (and %" PRId64 " more)", difference->elements - 1);
    printf(":\n");
    print_values(self, difference);
}

static void print_inputs(const diff_report *self) {
    const tc_diff_result *result = &self->result;
    const tc_difference *input = &result->input;
    const int side = input->exists[0] ? 0 : 1;
    printf("Inputs, step %" PRId64 ": ", input->step);
    if (!input->exists[0] || !input->exists[1]) printf("only %s has ", self->sides[side]);
    printf("the command %s for ", result->commands[side]);
    print_owner(input);
    if (input->array[0])
        printf(" differs in %s%s\n", input->array, input->count > 0 ? ":" : ".");
    else if (input->exists[0] && input->exists[1])
        printf(" stands where %s has another (%s).\n", self->sides[1], result->commands[1]);
    else
        printf(".\n");
    if (input->count > 0) print_values(self, input);
}

static void print_results(const diff_report *self) {
    const tc_diff_result *result = &self->result;
    printf("Results, step %" PRId64 ": ", result->result_step);
    if (result->result.step != result->result_step) printf("the state hashes differ.\n");
    if (result->result.step > result->result_step)
        printf("Step %" PRId64 " is the first to show values: ", result->result.step);
    if (result->result.step > 0) print_element(self, &result->result);
    if (result->pass) {
        printf("Substep %d, pass %s%s", result->substep, result->pass, result->output.step > 0 ? ": " : ".\n");
        if (result->output.step > 0) print_element(self, &result->output);
    } else if (self->is_of_backends) {
        printf("No pass differed when that step was taken again, a pass at a time: look for a race.\n");
    }
    if (result->position.step == 0) return;
    printf("Positions, step %" PRId64 ": ", result->position.step);
    print_element(self, &result->position);
}

static double number_at(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static void print_distances(const diff_report *self) {
    const int64_t gaps = cJSON_GetArraySize(self->distances) - 1;
    printf("\n%10s %10s %14s %14s\n", "Step", "Time (s)", "Largest (mm)", "RMS (mm)");
    int64_t index = 0, shown = 0;
    for (const cJSON *row = self->distances->child; row; row = row->next, index++) {
        if (index * (TABLE_ROWS - 1) < shown * gaps) continue;
        shown++;
        printf("%10.0f %10.3f %14.4g %14.4g\n", number_at(row, "step"), number_at(row, "time"),
               MILLIMETRES * number_at(row, "largest"), MILLIMETRES * number_at(row, "rms"));
    }
    const tc_distance *largest = &self->result.largest;
    if (largest->largest > 0)
        printf("The largest distance is %.4g mm, at step %" PRId64 ", in %s %d of '%s'.\n",
               MILLIMETRES * largest->largest, largest->step, largest->element, largest->id, largest->name);
}

static void print_verdict(const diff_report *self) {
    const tc_diff_result *result = &self->result;
    printf("%s and %s", self->sides[0], self->sides[1]);
    if (result->first == TC_PARTED_NEVER)
        printf(" are identical over %" PRId64 " steps.\n", result->compared_steps);
    else if (result->first == TC_PARTED_LENGTH)
        printf(" are identical over %" PRId64 " steps, and then only one goes on.\n", result->compared_steps);
    else
        printf(" part at step %" PRId64 ": the %s differ first.\n", result->step,
               result->first == TC_PARTED_INPUTS ? "inputs" : "results");
    if (result->steps[0] != result->steps[1])
        printf("They have %" PRId64 " and %" PRId64 " steps.\n", result->steps[0], result->steps[1]);
    if (result->scripts_differ) printf("Their scripts differ.\n");
    for (const cJSON *parameter = self->parameters->child; parameter; parameter = parameter->next) {
        const char *first = cJSON_GetStringValue(cJSON_GetArrayItem(parameter, 0));
        const char *second = cJSON_GetStringValue(cJSON_GetArrayItem(parameter, 1));
        printf("Parameter %s: %s and %s.\n", parameter->string, first ? first : "none", second ? second : "none");
    }
}

void diff_print_text(const diff_report *self) {
    const tc_diff_result *result = &self->result;
    print_verdict(self);
    if (result->input.step > 0) print_inputs(self);
    if (result->input.step > 0 && result->result_step == 0) printf("The results are identical all the same.\n");
    if (result->input.step == 0 && result->result_step > 0 && !self->is_of_backends)
        printf("The inputs are identical.\n");
    if (result->result_step > 0) print_results(self);
    for (int side = 0; side < 2 && self->is_of_backends; side++)
        if (result->leaves_recording[side] > 0)
            printf("%s leaves the recording at step %" PRId64 ".\n", self->sides[side], result->leaves_recording[side]);
    if (result->largest.step > 0) print_distances(self);
    if (self->picture) printf("%s shows the distance on the tissue of %s.\n", self->picture, self->sides[0]);
}
