#include "studio/hands/settings.h"

#include <stddef.h>

const char *const studio_instrument_names[] = {"scalpel", "forceps", "grasper", "scissors", "probe",
                                               "stitch",  "needle",  "none",    NULL};

#define DESCRIBE(key, instrument, ...) {STUDIO_##instrument, __VA_ARGS__},
const studio_setting studio_settings[STUDIO_SETTING_COUNT] = {STUDIO_SETTINGS(DESCRIBE)};

#define NAME(key, ...) #key,
const char *const studio_setting_keys[] = {STUDIO_SETTINGS(NAME) NULL};
