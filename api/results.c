// Measures, expectations and parameters: what a scenario says about itself.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/world.h"

tc_status tc_measure(tc_world *world, const char *name, double value, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_check_name("a measure's name", name, error));
    if (!isfinite(value)) return TC_REFUSE(error, "'%s' is %s", name, isnan(value) ? "NaN (not a number)" : "infinite");
    tc_named_value *measures = world->measures.items, *measure = NULL;
    for (int32_t i = 0; i < world->measures.count && !measure; i++)
        if (strcmp(measures[i].name, name) == 0) measure = &measures[i];
    if (!measure && world->measures.count == TC_MAX_MEASURES)
        return TC_REFUSE(error, "a run may have %d names of measures: one name can be measured any number of times",
                         TC_MAX_MEASURES);
    if (!measure) {
        TC_TRY(TC_RESERVE(world->measures, 1, error));
        measure = &world->measures.items[world->measures.count++];
    }
    snprintf(measure->name, sizeof measure->name, "%s", name);
    measure->value = value;
    if (world->writer) tc_write_measure(world->writer, name, value, &world->halt);
    return tc_world_check_running(world, error);
}

bool tc_get_measure(const tc_world *world, int index, const char **name, double *value) {
    if (index < 0 || index >= world->measures.count) return false;
    const tc_named_value *measure = &world->measures.items[index];
    *name = measure->name;
    *value = measure->value;
    return true;
}

tc_status tc_expect(tc_world *world, bool ok, const char *message, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    world->failed_expectations += !ok;
    if (!ok && world->def.on_failed_expectation)
        world->def.on_failed_expectation(world->def.context, message ? message : "");
    if (world->writer) tc_write_event(world->writer, ok ? "expect_passed" : "expect_failed", -1, message, &world->halt);
    return tc_world_check_running(world, error);
}

tc_status tc_expect_near(tc_world *world, const char *name, double value, double expected, double tolerance, bool *ok,
                         tc_error *error) {
    TC_TRY(tc_check_number("the expected value", expected, -DBL_MAX, DBL_MAX, error));
    TC_TRY(tc_check_number("the tolerance", tolerance, 0, 1e6, error));
    TC_TRY(tc_measure(world, name, value, error));
    const bool is_near = fabs(value - expected) <= tolerance * fabs(expected);
    if (ok) *ok = is_near;
    char message[TC_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s is %.6g, and should be within %g%% of %.6g", name, value, 100 * tolerance,
             expected);
    return tc_expect(world, is_near, message, error);
}

static tc_status note(tc_world *world, const char *parameter, tc_cell value, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_check_name("a parameter's name", parameter, error));
    if (world->writer) tc_write_parameter(world->writer, parameter, value, &world->halt);
    return tc_world_check_running(world, error);
}

tc_status tc_note_number(tc_world *world, const char *parameter, double value, tc_error *error) {
    if (isnan(value)) return TC_REFUSE(error, "a parameter is NaN (not a number)");
    return note(world, parameter, tc_real_cell(value), error);
}

tc_status tc_note_boolean(tc_world *world, const char *parameter, bool value, tc_error *error) {
    return note(world, parameter, tc_integer_cell(value), error);
}
tc_status tc_note_text(tc_world *world, const char *parameter, const char *value, tc_error *error) {
    return note(world, parameter, tc_text_cell(value), error);
}
