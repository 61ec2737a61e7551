// Puts a difference in a user's terms.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "api/quantities.h"
#include "engine/fabrics/fabric.h"

void tc_label_field(tc_difference *difference, const char *command, const char *field) {
    const char *dot = strrchr(field, '.');
    const tc_quantity *known = tc_find_quantity(difference->owner, command, dot ? dot + 1 : field);
    difference->scale = known ? ldexp(1, -known->bits) : 1;
    difference->unit = known ? known->unit : "";
}

void tc_label_owner(tc_difference *difference, const tc_sim *sim) {
    const int32_t index = difference->index;
    const char *owner = difference->owner, *name = "";
    if (strcmp(owner, "body") == 0 && index >= 0 && index < sim->body_count) name = sim->bodies[index]->name;
    if (strcmp(owner, "tool") == 0 && index >= 0 && index < sim->tool_count) name = sim->tools[index].name;
    if (strcmp(owner, "fabric") == 0 && index >= 0 && index < sim->fabric_count) name = sim->fabrics[index]->name;
    snprintf(difference->name, sizeof difference->name, "%s", name);
}
