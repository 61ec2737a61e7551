#include "render/view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const viewpoints[] = {"iso",  "iso_left", "iso_back", "front", "back",
                                         "left", "right",    "top",      "bottom"};
static const char *const colourings[] = {"tissue", "piece", "strain", "stress", "speed", "fill"};
static const char *const layers[] = {"lattice", "nodes", "broken_edges", "forces", "sweep", "bounds"};
static const char *const backgrounds[] = {"dark", "light"};
static const char *const switches[] = {"off", "on"};

#define NUMBERS(field, count, least, most) \
#field, offsetof(tc_view, field), TC_SETTING_NUMBERS, count, NULL, least, most
#define NAMES(key, field, type, names) key, offsetof(tc_view, field), type, TC_COUNT_OF(names), names, 0, 0

const tc_view_setting tc_view_settings[TC_VIEW_SETTINGS] = {
    {NAMES("view", viewpoint, TC_SETTING_CHOICE, viewpoints)},
    {NUMBERS(azimuth, 1, -360, 360)},
    {NUMBERS(elevation, 1, -90, 90)},
    {NUMBERS(eye, 3, -100, 100)},
    {NUMBERS(target, 3, -100, 100)},
    {NUMBERS(up, 3, -100, 100)},
    {NUMBERS(fov, 1, 1, 120)},
    {NUMBERS(zoom, 1, 0.05, 50)},
    {"size", offsetof(tc_view, size), TC_SETTING_WHOLE_NUMBERS, 2, NULL, TC_MIN_PICTURE_SIDE, TC_MAX_PICTURE_SIDE},
    {NAMES("colour", colour, TC_SETTING_CHOICE, colourings)},
    {NUMBERS(range, 2, 0, 1e12)},
    {NAMES("layers", layers, TC_SETTING_CHOICES, layers)},
    {NAMES("background", background, TC_SETTING_CHOICE, backgrounds)},
    {NAMES("surface", surface, TC_SETTING_SWITCH, switches)},
    {NAMES("instruments", instruments, TC_SETTING_SWITCH, switches)},
    {NAMES("legend", legend, TC_SETTING_SWITCH, switches)},
};

tc_view tc_default_view(void) {
    return (tc_view){.azimuth = NAN,
                     .elevation = NAN,
                     .eye = {NAN, NAN, NAN},
                     .target = {NAN, NAN, NAN},
                     .up = {NAN, NAN, NAN},
                     .fov = 24,
                     .zoom = 1,
                     .size = {1280, 720},
                     .range = {NAN, NAN},
                     .surface = true,
                     .instruments = true,
                     .legend = true};
}

const tc_view_setting *tc_find_view_setting(const char *key) {
    for (int i = 0; i < TC_VIEW_SETTINGS; i++)
        if (strcmp(tc_view_settings[i].key, key) == 0) return &tc_view_settings[i];
    return NULL;
}

// Its number `index`, or else its name's index or its names' bits.
static double value_of(const tc_view *view, const tc_view_setting *setting, int index) {
    const void *field = (const char *)view + setting->offset;
    if (setting->type == TC_SETTING_NUMBERS) return ((const double *)field)[index];
    if (setting->type == TC_SETTING_SWITCH) return *(const bool *)field;
    return ((const int *)field)[index];
}

static void set_value(tc_view *view, const tc_view_setting *setting, int index, double value) {
    void *field = (char *)view + setting->offset;
    if (setting->type == TC_SETTING_NUMBERS)
        ((double *)field)[index] = value;
    else if (setting->type == TC_SETTING_SWITCH)
        *(bool *)field = value != 0;
    else
        ((int *)field)[index] = (int)value;
}

static bool is_left_open(const tc_view *view, const tc_view_setting *setting) {
    const tc_view defaults = tc_default_view();
    bool is_open = isnan(value_of(&defaults, setting, 0));
    for (int i = 0; is_open && i < setting->count; i++) is_open = isnan(value_of(view, setting, i));
    return is_open;
}

static tc_status check_number(const tc_view_setting *setting, double value, tc_error *error) {
    if (value >= setting->least && value <= setting->most) return TC_OK;
    return TC_REFUSE(error, "%s must be from %g to %g, not %g", setting->key, setting->least, setting->most, value);
}

static tc_status read_numbers(tc_view *view, const tc_view_setting *setting, const char *text, tc_error *error) {
    static const char *const forms[] = {"a number", "two numbers with a comma between",
                                        "three numbers with commas between"};
    const bool is_size = setting->type == TC_SETTING_WHOLE_NUMBERS;
    const char *next = text;
    for (int i = 0; i < setting->count; i++) {
        char *end;
        const double value = is_size ? (double)strtol(next, &end, 10) : strtod(next, &end);
        const bool ends_well = i + 1 == setting->count ? *end == '\0' : *end == ',' || (is_size && *end == 'x');
        if (end == next || !ends_well)
            return TC_REFUSE(error, "%s takes %s, not '%s'", setting->key,
                             is_size ? "a whole width and height" : forms[setting->count - 1], text);
        TC_TRY(check_number(setting, value, error));
        set_value(view, setting, i, value);
        next = end + 1;
    }
    return TC_OK;
}

static void append(char text[TC_SETTING_TEXT_SIZE], const char *separator, const char *item) {
    const size_t length = strlen(text);
    snprintf(text + length, TC_SETTING_TEXT_SIZE - length, "%s%s", length > 0 ? separator : "", item);
}

static tc_status find_name(const tc_view_setting *setting, const char *name, size_t length, int *index,
                           tc_error *error) {
    char known[TC_SETTING_TEXT_SIZE] = "";
    for (*index = 0; *index < setting->count; (*index)++) {
        if (strlen(setting->names[*index]) == length && strncmp(setting->names[*index], name, length) == 0)
            return TC_OK;
        append(known, *index + 1 < setting->count ? ", " : " or ", setting->names[*index]);
    }
    return TC_REFUSE(error, "%s takes %s, not '%.*s'", setting->key, known, (int)length, name);
}

static tc_status read_names(tc_view *view, const tc_view_setting *setting, const char *text, tc_error *error) {
    int value = 0;
    if (setting->type != TC_SETTING_CHOICES) TC_TRY(find_name(setting, text, strlen(text), &value, error));
    while (setting->type == TC_SETTING_CHOICES && *text) {
        const size_t length = strcspn(text, ",");
        int index;
        TC_TRY(find_name(setting, text, length, &index, error));
        value |= 1 << index;
        text += length + (text[length] == ',');
    }
    set_value(view, setting, 0, value);
    return TC_OK;
}

tc_status tc_view_set(tc_view *view, const char *key, const char *text, tc_error *error) {
    const tc_view_setting *setting = tc_find_view_setting(key);
    if (!setting) return TC_REFUSE(error, "a view has no setting '%s'", key);
    tc_view changed = *view;
    TC_TRY((setting->names ? read_names : read_numbers)(&changed, setting, text, error));
    *view = changed;
    return TC_OK;
}

bool tc_format_view_setting(const tc_view *view, const tc_view_setting *setting, char text[TC_SETTING_TEXT_SIZE]) {
    text[0] = '\0';
    if (is_left_open(view, setting)) return false;
    for (int i = 0; i < setting->count; i++) {
        if (setting->names) {
            const int value = (int)value_of(view, setting, 0);
            if (setting->type == TC_SETTING_CHOICES ? value >> i & 1 : value == i) append(text, ",", setting->names[i]);
            continue;
        }
        char number[32];
        snprintf(number, sizeof number, "%.15g", value_of(view, setting, i));
        append(text, ",", number);
    }
    return true;
}

tc_status tc_check_view(const tc_view *view, tc_error *error) {
    for (const tc_view_setting *setting = tc_view_settings; setting < tc_view_settings + TC_VIEW_SETTINGS; setting++) {
        const double first = value_of(view, setting, 0);
        const int end = setting->type == TC_SETTING_CHOICES ? 1 << setting->count : setting->count;
        if (setting->names && (first < 0 || first >= end)) return TC_REFUSE(error, "there is no such %s", setting->key);
        if (setting->names || is_left_open(view, setting)) continue;
        for (int i = 0; i < setting->count; i++) TC_TRY(check_number(setting, value_of(view, setting, i), error));
    }
    if (view->range[0] >= view->range[1]) return TC_REFUSE(error, "range must run from a lower value to a higher one");
    if (!isnan(view->range[0]) && view->colour < TC_COLOUR_STRAIN)
        return TC_REFUSE(error, "range needs a colour of strain, stress, speed or fill");
    if (!isnan(view->eye[0]) && !(isnan(view->azimuth) && isnan(view->elevation)))
        return TC_REFUSE(error, "give eye, or azimuth and elevation, not both");
    return TC_OK;
}
