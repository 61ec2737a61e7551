// The settings of a whole fabric: each key, the field of set_fabric that it fills, and the form of its value.
#include <stdio.h>
#include <string.h>

#include "api/fabrics/styles.h"
#include "api/vectors.h"
#include "formats/colours.h"

// A limit is a number, or false, which the command has as zero.
typedef enum form { SWITCH, NUMBER, LIMIT, POSITION, DIRECTION, LAYER, LAYERS, TOOL, COLOUR } form;

typedef struct setting {
    const char *key;
    size_t offset;
    form form;
    int bits;
    bool is_for_needles;
} setting;

#define FIELD(name) offsetof(tc_command, set_fabric.name)

static const setting known[] = {{"contact_layer", FIELD(layer), LAYER, 0, false},
                                {"collides_with", FIELD(passes), LAYERS, 0, false},
                                {"tool_contact", FIELD(meets_tools), SWITCH, 0, false},
                                {"tissue_contact", FIELD(meets_tissue), SWITCH, 0, false},
                                {"fabric_contact", FIELD(meets_fabrics), SWITCH, 0, false},
                                {"self_contact", FIELD(meets_itself), SWITCH, 0, false},
                                {"edges", FIELD(by_edge), SWITCH, 0, false},
                                {"straight", FIELD(is_straight), SWITCH, 0, false},
                                {"sleep", FIELD(may_sleep), SWITCH, 0, false},
                                {"pause_distance", FIELD(pause_distance), LIMIT, TC_LENGTH_BITS, false},
                                {"pause_point", FIELD(pause_point), POSITION, TC_LENGTH_BITS, false},
                                {"time_scale", FIELD(time_scale), NUMBER, TC_PARAMETER_BITS, false},
                                {"settling_time", FIELD(settling_time), NUMBER, TC_PARAMETER_BITS, false},
                                {"normal", FIELD(normal), DIRECTION, TC_UNIT_BITS, false},
                                {"anchor", FIELD(anchor), TOOL, 0, false},
                                {"smoothing", FIELD(smoothing), NUMBER, TC_PARAMETER_BITS, false},
                                {"world_speed_limit", FIELD(world_speed_limit), LIMIT, TC_PARAMETER_BITS, false},
                                {"world_turn_limit", FIELD(world_turn_limit), LIMIT, TC_PARAMETER_BITS, false},
                                {"local_speed_limit", FIELD(local_speed_limit), LIMIT, TC_PARAMETER_BITS, false},
                                {"local_turn_limit", FIELD(local_turn_limit), LIMIT, TC_PARAMETER_BITS, false},
                                {"teleport_distance", FIELD(teleport_distance), LIMIT, TC_LENGTH_BITS, false},
                                {"teleport_angle", FIELD(teleport_angle), LIMIT, TC_PARAMETER_BITS, false},
                                {"teleport_resets", FIELD(teleport_resets), SWITCH, 0, false},
                                {"puncture_force", FIELD(puncture_force), NUMBER, TC_NEWTON_BITS, true},
                                {"track_grip", FIELD(track_grip), NUMBER, TC_PARAMETER_BITS, true},
                                {"stopper", FIELD(has_stopper), SWITCH, 0, true},
                                {"colour", FIELD(colour), COLOUR, 0, false}};

const char *tc_setting_key(int index) {
    return index >= 0 && index < (int)TC_COUNT_OF(known) ? known[index].key : NULL;
}

static const tc_field_info *field_of(const setting *kind) {
    const tc_field_info *field = tc_command_kinds[TC_COMMAND_set_fabric].fields;
    while (field->offset != kind->offset) field++;
    return field;
}

static bool is_off(const tc_property *property) {
    return property->type == TC_PROPERTY_SWITCH && property->number == 0;
}

static bool is_triple(const tc_property *property) {
    return property->type == TC_PROPERTY_LIST && property->count == 3 && property->list;
}

static tc_status read_vector(const setting *kind, const tc_property *property, tc_xyz *result, tc_error *error) {
    if (!is_triple(property)) return TC_REFUSE(error, "%s must be three numbers", kind->key);
    tc_vec value = {property->list[0], property->list[1], property->list[2]};
    if (kind->form == POSITION) return tc_quantise_position(kind->key, value, result, error);
    const double length = tc_vec_length(value);
    if (!isnormal(length)) return TC_REFUSE(error, "%s must be a direction, with a length", kind->key);
    // One that is already of unit length is left alone, so that a saved preset loads to the same bits.
    if (fabs(length - 1) > 1e-8 || fmax(fabs(value.x), fmax(fabs(value.y), fabs(value.z))) > 1)
        value = (tc_vec){value.x / length, value.y / length, value.z / length};
    return tc_quantise_vec(kind->key, value, -1, 1, kind->bits, result, error);
}

// Layers count from 1.
static tc_status read_layer(const char *key, double number, int64_t *layer, tc_error *error) {
    if (!(number >= 1 && number <= TC_CONTACT_LAYERS) || number != floor(number))
        return TC_REFUSE(error, "%s: a layer is a whole number from 1 to %d", key, TC_CONTACT_LAYERS);
    *layer = (int64_t)number - 1;
    return TC_OK;
}

static tc_status read_layers(const tc_property *property, int64_t *passes, tc_error *error) {
    if (property->type != TC_PROPERTY_LIST || (property->count > 0 && !property->list))
        return TC_REFUSE(error, "%s must be a list of layers", property->key);
    *passes = UINT32_MAX;
    for (int i = 0; i < property->count; i++) {
        int64_t layer;
        TC_TRY(read_layer(property->key, property->list[i], &layer, error));
        *passes &= ~TC_ONE(layer);
    }
    return TC_OK;
}

// The command has one more than 0xRRGGBB.
static tc_status read_colour(const tc_property *property, int64_t *colour, tc_error *error) {
    const char *text = property->type == TC_PROPERTY_TEXT && property->text ? property->text : "";
    const int32_t bytes =
        is_triple(property) ? tc_colour_of_parts(property->list) : tc_colour_of_text(text, strlen(text));
    if (bytes < 0) return TC_REFUSE(error, "colour must be \"#rrggbb\", or red, green and blue from 0 to 1");
    *colour = bytes + 1;
    return TC_OK;
}

static tc_status read_value(const tc_world *world, const setting *kind, const tc_property *property, tc_xyz *value,
                            tc_error *error) {
    const bool is_number = property->type == TC_PROPERTY_NUMBER;
    switch (kind->form) {
    case SWITCH:
        value->e[0] = property->number != 0;
        return property->type == TC_PROPERTY_SWITCH ? TC_OK : TC_REFUSE(error, "%s must be true or false", kind->key);
    case POSITION:
    case DIRECTION:
        return read_vector(kind, property, value, error);
    case LAYER:
        return read_layer(kind->key, is_number ? property->number : 0, value->e, error);
    case LAYERS:
        return read_layers(property, value->e, error);
    case COLOUR:
        return read_colour(property, value->e, error);
    case TOOL:
        value->e[0] = is_off(property) ? -1 : property->tool.id - 1;
        if (is_off(property)) return TC_OK;
        if (property->type != TC_PROPERTY_TOOL) return TC_REFUSE(error, "%s must be a tool, or false", kind->key);
        return tc_world_check_usable(world, property->tool, error);
    case LIMIT:
        if (is_off(property)) return TC_OK;
        if (!is_number || property->number == 0)
            return TC_REFUSE(error, "%s must be more than 0, or false for no limit", kind->key);
        break;
    case NUMBER:
        if (!is_number) return TC_REFUSE(error, "%s must be a number", kind->key);
    }
    const tc_field_info *field = field_of(kind);
    return tc_quantise_within(kind->key, property->number, field->least, field->most, kind->bits, value->e, error);
}

tc_status tc_quantise_setting(const tc_world *world, int index, const tc_property *property, tc_command *settings,
                              tc_error *error) {
    tc_xyz value = {{0}};
    TC_TRY(read_value(world, &known[index], property, &value, error));
    const tc_field_info *field = field_of(&known[index]);
    for (int i = 0; i < field->count; i++) tc_command_set_value(settings, field, i, value.e[i]);
    return TC_OK;
}

static cJSON *describe(const setting *kind, const tc_command *settings) {
    const tc_field_info *field = field_of(kind);
    const int64_t value = tc_command_value(settings, field, 0);
    double list[TC_CONTACT_LAYERS];
    int count = 0;
    if (kind->form == SWITCH || (kind->form == LIMIT && value == 0)) return cJSON_CreateBool(value != 0);
    if (kind->form == LAYER) return cJSON_CreateNumber((double)value + 1);
    if (kind->form == COLOUR) {
        char text[16];
        snprintf(text, sizeof text, "#%06x", (unsigned)value - 1);
        return cJSON_CreateString(text);
    }
    if (kind->form == LAYERS) {
        for (int layer = 0; layer < TC_CONTACT_LAYERS; layer++)
            if (!(value >> layer & 1)) list[count++] = layer + 1;
        return cJSON_CreateDoubleArray(list, count);
    }
    if (field->count == 1) return cJSON_CreateNumber(tc_shortest_real(value, kind->bits));
    for (; count < field->count; count++)
        list[count] = tc_shortest_real(tc_command_value(settings, field, count), kind->bits);
    return cJSON_CreateDoubleArray(list, count);
}

bool tc_describe_settings(const tc_command *settings, bool is_needle, cJSON *object) {
    for (const setting *kind = known; kind < known + TC_COUNT_OF(known); kind++) {
        const bool is_unset = (kind->form == COLOUR && settings->set_fabric.colour == 0) ||
                              (kind->form == DIRECTION && tc_xyz_peak(settings->set_fabric.normal) == 0);
        if (kind->form == TOOL || is_unset || (kind->is_for_needles && !is_needle)) continue;
        if (!cJSON_AddItemToObjectCS(object, kind->key, describe(kind, settings))) return false;
    }
    return true;
}
