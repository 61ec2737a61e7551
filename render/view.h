// A view's settings, listed once for their checks, their text, the command line, Lua and recordings.
#pragma once

#include <stddef.h>

#include "kernels/error.h"
#include "trocar_view.h"

typedef enum tc_setting_type {
    TC_SETTING_NUMBERS,
    TC_SETTING_WHOLE_NUMBERS,
    TC_SETTING_CHOICE,
    TC_SETTING_CHOICES, // A bit for each name.
    TC_SETTING_SWITCH
} tc_setting_type;

typedef struct tc_view_setting {
    const char *key;
    size_t offset; // In a tc_view.
    tc_setting_type type;
    int count; // Of its numbers, or of its names.
    const char *const *names;
    double least, most;
} tc_view_setting;

enum { TC_VIEW_SETTINGS = 16, TC_SETTING_TEXT_SIZE = 128 };
extern const tc_view_setting tc_view_settings[TC_VIEW_SETTINGS];

// NULL if there is none.
const tc_view_setting *tc_find_view_setting(const char *key);
// As tc_view_set reads it. Returns false if the setting is left to be chosen.
bool tc_format_view_setting(const tc_view *view, const tc_view_setting *setting, char text[TC_SETTING_TEXT_SIZE]);
tc_status tc_check_view(const tc_view *view, tc_error *error);
