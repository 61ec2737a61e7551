#include "scripting/views.h"

#include <string.h>

#include "render/view.h"
#include "scripting/script.h"

tc_status tc_view_set_typed(tc_view *view, const char *key, const char *text, tc_error *error) {
    tc_error refusal;
    if (tc_view_set(view, key, text, &refusal) == TC_OK) return TC_OK;
    const tc_view_setting *setting = tc_find_view_setting(key);
    while (setting && setting->names && *text) {
        const size_t length = strcspn(text, ",");
        char word[TC_SETTING_TEXT_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        const char *nearest = tc_nearest_name(word, setting->names, setting->count, NULL);
        if (strcmp(nearest, word) != 0) return TC_REFUSE(error, "%s: did you mean '%s'?", refusal.message, nearest);
        text += length + (text[length] == ',');
    }
    return TC_REFUSE(error, "%s", refusal.message);
}
