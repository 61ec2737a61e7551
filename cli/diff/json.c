#include <inttypes.h>
#include <stdio.h>

#include "cli/diff/report.h"

static void add_steps(cJSON *object, const char *key, const int64_t steps[2]) {
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray((double[]){(double)steps[0], (double)steps[1]}, 2));
}

// A word can pass 2^53, so it is written as text.
static void add_values(cJSON *object, const tc_difference *difference) {
    cJSON *values = cJSON_AddArrayToObject(object, "values"), *words = cJSON_AddArrayToObject(object, "words");
    for (int side = 0; side < 2; side++) {
        cJSON *(*create)(void) = difference->exists[side] ? cJSON_CreateArray : cJSON_CreateNull;
        cJSON *own_values = create(), *own_words = create();
        cJSON_AddItemToArray(values, own_values);
        cJSON_AddItemToArray(words, own_words);
        for (int i = 0; difference->exists[side] && i < difference->count; i++) {
            char word[24];
            snprintf(word, sizeof word, "%" PRId64, difference->words[side][i]);
            cJSON_AddItemToArray(own_words, cJSON_CreateString(word));
            cJSON_AddItemToArray(own_values, cli_number((double)difference->words[side][i] * difference->scale));
        }
    }
    cJSON_AddStringToObject(object, "unit", difference->unit);
}

static void add_owner(cJSON *object, const tc_difference *difference) {
    cJSON_AddStringToObject(object, "owner", difference->owner);
    if (difference->name[0]) cJSON_AddStringToObject(object, difference->owner, difference->name);
    if (difference->index >= 0) cli_add_number(object, "index", difference->index);
}

static void add_element(cJSON *object, const tc_difference *difference) {
    if (difference->step == 0) return;
    add_owner(object, difference);
    cJSON_AddStringToObject(object, "array", difference->array);
    cJSON_AddStringToObject(object, "element", difference->element);
    cli_add_number(object, "id", (double)difference->id);
    cli_add_number(object, "elements", (double)difference->elements);
    add_values(object, difference);
}

static void add_inputs(cJSON *json, const tc_diff_result *result) {
    cJSON *inputs = cJSON_AddObjectToObject(json, "inputs");
    cli_add_number(inputs, "step", (double)result->input.step);
    cJSON *commands = cJSON_AddArrayToObject(inputs, "commands");
    for (int side = 0; side < 2; side++)
        cJSON_AddItemToArray(commands, result->input.exists[side] ? cJSON_CreateString(result->commands[side])
                                                                  : cJSON_CreateNull());
    add_owner(inputs, &result->input);
    if (result->input.array[0]) cJSON_AddStringToObject(inputs, "field", result->input.array);
    if (result->input.count > 0) add_values(inputs, &result->input);
}

static void add_results(cJSON *json, const tc_diff_result *result) {
    cJSON *results = cJSON_AddObjectToObject(json, "results");
    cli_add_number(results, "step", (double)result->result_step);
    if (result->position_step > 0) {
        cJSON *positions = cJSON_AddObjectToObject(json, "positions");
        cli_add_number(positions, "step", (double)result->position_step);
        add_element(positions, result->result.step == result->position_step ? &result->result : &result->position);
    }
    if (result->result.step > 0) cli_add_number(results, "values_step", (double)result->result.step);
    add_element(results, &result->result);
    if (!result->pass) return;
    cJSON *pass = cJSON_AddObjectToObject(json, "pass");
    cJSON_AddStringToObject(pass, "name", result->pass);
    cli_add_number(pass, "substep", result->substep);
    add_element(pass, &result->output);
}

static void add_distance(cJSON *json, const diff_report *self) {
    const tc_distance *largest = &self->result.largest;
    cJSON *distance = cJSON_AddObjectToObject(json, "distance");
    cli_add_number(distance, "largest", largest->largest);
    cli_add_number(distance, "step", (double)largest->step);
    cJSON_AddStringToObject(distance, "name", largest->name);
    cJSON_AddStringToObject(distance, "element", largest->element);
    cli_add_number(distance, "id", largest->id);
    cli_add_number(distance, "last", self->result.last.largest);
    cJSON_AddItemReferenceToObject(distance, "series", self->distances);
}

void diff_print_json(const diff_report *self) {
    static const char *const partings[] = {
        [TC_PARTED_INPUTS] = "inputs", [TC_PARTED_RESULTS] = "results", [TC_PARTED_LENGTH] = "length"};
    const tc_diff_result *result = &self->result;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, self->is_of_backends ? "backends" : "recordings",
                          cJSON_CreateStringArray(self->sides, 2));
    add_steps(json, "steps", result->steps);
    cJSON_AddBoolToObject(json, "identical", result->first == TC_PARTED_NEVER);
    if (result->first != TC_PARTED_NEVER) {
        cJSON *first = cJSON_AddObjectToObject(json, "first_divergence");
        cli_add_number(first, "step", (double)result->step);
        cJSON_AddStringToObject(first, "what", partings[result->first]);
    }
    cJSON_AddItemReferenceToObject(json, "parameters", self->parameters);
    cJSON_AddBoolToObject(json, "scripts_differ", result->scripts_differ);
    if (result->input.step > 0) add_inputs(json, result);
    if (result->result_step > 0) add_results(json, result);
    if (result->largest.step > 0) add_distance(json, self);
    add_steps(json, "leaves_recording", result->leaves_recording);
    if (self->picture) cJSON_AddStringToObject(json, "picture", self->picture);
    cJSON_AddItemReferenceToObject(json, "warnings", self->warnings);
    cli_print_json(json);
}
