// Puts a difference in a user's terms.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "engine/fabrics/fabric.h"

typedef struct quantity {
    const char *owner; // NULL for any.
    const char *fields, *unit;
    int bits;
} quantity;

// The first that suits is taken.
static const quantity quantities[] = {
    {"fabric", " velocity ", "m/s", TC_FABRIC_SPEED_BITS},
    {"body", " velocity ", "m/s", TC_VELOCITY_BITS},
    {NULL, " position size voxel radius half_size thickness margin tip heel reach gape opening length taper ", "m",
     TC_LENGTH_BITS},
    {NULL, " rotation poisson facing ", "", TC_UNIT_BITS},
    {NULL, " gravity ", "m/s^2", TC_GRAVITY_BITS},
    {NULL, " young ", "Pa", TC_PARAMETER_BITS},
    {NULL, " density ", "kg/m^3", TC_PARAMETER_BITS},
    {NULL, " toughness ", "J/m^2", TC_PARAMETER_BITS},
    {NULL, " stiffening mass_scale friction closure ", "", TC_PARAMETER_BITS},
    {NULL, " prestrain yield cap ", "", TC_PRESTRETCH_BITS},
    {"body", " damping creep recovery ", "1/s", TC_PARAMETER_BITS},
    {"world", " drag ", "1/s", TC_PARAMETER_BITS},
    {"tool", " mass ", "kg", TC_KILOGRAM_BITS},
    {"tool", " force ", "N", TC_NEWTON_BITS},
    {NULL, " strength tension puncture_force ", "N", TC_NEWTON_BITS},
};

void tc_label_field(tc_difference *difference, const char *field) {
    const char *dot = strrchr(field, '.');
    char word[TC_DIFFERENCE_TEXT_SIZE];
    snprintf(word, sizeof word, " %.64s ", dot ? dot + 1 : field);
    difference->scale = 1;
    difference->unit = "";
    for (const quantity *known = quantities; known < quantities + TC_COUNT_OF(quantities); known++) {
        if (!strstr(known->fields, word) || (known->owner && strcmp(known->owner, difference->owner) != 0)) continue;
        difference->scale = ldexp(1, -known->bits);
        difference->unit = known->unit;
        return;
    }
}

void tc_label_owner(tc_difference *difference, const tc_sim *sim) {
    const int32_t index = difference->index;
    const char *owner = difference->owner, *name = "";
    if (strcmp(owner, "body") == 0 && index >= 0 && index < sim->body_count) name = sim->bodies[index]->name;
    if (strcmp(owner, "tool") == 0 && index >= 0 && index < sim->tool_count) name = sim->tools[index].name;
    if (strcmp(owner, "fabric") == 0 && index >= 0 && index < sim->fabric_count) name = sim->fabrics[index]->name;
    snprintf(difference->name, sizeof difference->name, "%s", name);
}
