#include "api/commands/fields.h"

#include <string.h>

#include "api/quantities.h"
#include "engine/fabrics/fabric.h"
#include "formats/names.h"

const char *const tc_thing_names[] = {"tissue", "tool", "fabric", "tie", "flow", "snapshot"};

#define SOLVER_NAME(name) #name,
#define TRAIT_NAME(name, bits, least, most, usual) #name,
static const char *const solvers[] = {TC_SOLVERS(SOLVER_NAME)};
static const char *const traits[] = {TC_TRAITS(TRAIT_NAME)};
static const char *const bodies[] = {[TC_BODY_BOX] = "box", [TC_BODY_ELLIPSOID] = "ellipsoid", [TC_BODY_MESH] = "mesh"};
static const char *const solids[] = {
    [TC_SOLID_SPHERE] = "sphere", [TC_SOLID_CAPSULE] = "capsule", [TC_SOLID_BOX] = "box", [TC_SOLID_PLANE] = "plane"};
static const char *const fabrics[] = {[TC_FABRIC_STRAND] = "strand",
                                      [TC_FABRIC_SHEET] = "sheet",
                                      [TC_FABRIC_NEEDLE] = "needle",
                                      [TC_FABRIC_MESH] = "mesh"};
static const char *const holders[] = {[TC_HELD_BY_NOTHING] = "nothing",
                                      [TC_HELD_BY_ROOT] = "root",
                                      [TC_HELD_BY_WORLD] = "world",
                                      [TC_HELD_BY_TOOL] = "tool"};
static const char *const zones[] = {[TC_FLOW_DIRECTIONAL] = "everywhere",
                                    [TC_FLOW_SPHERE] = "sphere",
                                    [TC_FLOW_BOX] = "box",
                                    [TC_FLOW_RADIAL] = "radial"};

static bool is(const tc_field_info *field, const char *name) { return strcmp(field->name, name) == 0; }

static tc_spelling choice_of(const tc_field_info *field, const char *const *choices, size_t count) {
    TC_ASSERT(field->least == 0 && field->most + 1 == (int64_t)count);
    return (tc_spelling){TC_SPELT_AS_CHOICE, .choices = choices};
}
#define CHOICE_OF(field, choices) choice_of(field, choices, TC_COUNT_OF(choices))

static tc_thing_kind thing_in(const tc_field_info *field) {
    if (is(field, "body") || strstr(field->name, "_body")) return TC_THING_TISSUE;
    if (is(field, "tool") || is(field, "anchor")) return TC_THING_TOOL;
    if (is(field, "fabric")) return TC_THING_FABRIC;
    if (is(field, "tie")) return TC_THING_TIE;
    if (is(field, "flow")) return TC_THING_FLOW;
    return is(field, "id") ? TC_THING_SNAPSHOT : TC_NO_THING;
}

tc_spelling tc_spelling_of(const tc_command *command, const tc_field_info *field) {
    if (thing_in(field) != TC_NO_THING) return (tc_spelling){TC_SPELT_AS_THING, .thing = thing_in(field)};
    if (is(field, "solver")) return CHOICE_OF(field, solvers);
    if (is(field, "trait")) return CHOICE_OF(field, traits);
    if (is(field, "solid")) return CHOICE_OF(field, solids);
    if (is(field, "kind")) return CHOICE_OF(field, fabrics);
    if (is(field, "holder")) return CHOICE_OF(field, holders);
    if (is(field, "shape"))
        return command->kind == TC_COMMAND_set_flow ? CHOICE_OF(field, zones) : CHOICE_OF(field, bodies);
    if (is(field, "colour")) return (tc_spelling){.form = TC_SPELT_AS_COLOUR};
    if (is(field, "curve"))
        return (tc_spelling){TC_SPELT_AS_CURVE, .bits = tc_trait_kinds[command->set_trait.trait].bits};
    if (field->least == 0 && field->most == 1) return (tc_spelling){.form = TC_SPELT_AS_SWITCH};
    const tc_quantity *quantity = tc_find_quantity(NULL, tc_command_kinds[command->kind].name, field->name);
    TC_ASSERT(quantity);
    return (tc_spelling){field->count == 4 ? TC_SPELT_AS_ROTATION : TC_SPELT_AS_NUMBERS, .bits = quantity->bits};
}

int64_t tc_unsaid_value(const tc_field_info *field, int index) {
    if (field->count == 4) return index == 0 ? TC_ONE(TC_UNIT_BITS) : 0;
    return field->least == -1 ? -1 : 0;
}

tc_status tc_find_command_kind(const char *name, tc_command_kind *kind, tc_error *error) {
    if (!name) return TC_REFUSE(error, "a command needs a kind");
    const char *names[TC_COMMAND_KINDS];
    for (*kind = 0; *kind < TC_COMMAND_KINDS; ++*kind) {
        names[*kind] = tc_command_kinds[*kind].name;
        if (strcmp(names[*kind], name) == 0) return TC_OK;
    }
    return TC_REFUSE(error, "there is no command '%.60s': did you mean '%s'?", name,
                     tc_nearest_name(name, names, TC_COMMAND_KINDS, NULL));
}

tc_thing_kind tc_thing_made_by(tc_command_kind kind) {
    switch (kind) {
    case TC_COMMAND_add_tissue:
        return TC_THING_TISSUE;
    case TC_COMMAND_add_pin:
    case TC_COMMAND_add_probe:
    case TC_COMMAND_add_forceps:
    case TC_COMMAND_add_scalpel:
    case TC_COMMAND_add_scissors:
    case TC_COMMAND_add_grasper:
    case TC_COMMAND_add_frame:
        return TC_THING_TOOL;
    case TC_COMMAND_add_fabric:
        return TC_THING_FABRIC;
    case TC_COMMAND_add_stitch:
    case TC_COMMAND_add_attachment:
        return TC_THING_TIE;
    case TC_COMMAND_set_flow:
        return TC_THING_FLOW;
    case TC_COMMAND_snapshot:
        return TC_THING_SNAPSHOT;
    default:
        return TC_NO_THING;
    }
}

bool tc_takes_name(tc_command_kind kind) {
    return tc_thing_made_by(kind) <= TC_THING_FABRIC || kind == TC_COMMAND_add_layer ||
           kind == TC_COMMAND_add_inclusion;
}
