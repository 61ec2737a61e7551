#include "formats/motion/units.h"

#include <math.h>

static const tc_named_unit units[] = {
    {"m", "m metre metres meter meters", TC_OF_LENGTH, 1},
    {"cm", "cm centimetres centimeters", TC_OF_LENGTH, 1e-2},
    {"mm", "mm millimetres millimeters", TC_OF_LENGTH, 1e-3},
    {"um", "um µm μm micron microns micrometres micrometers", TC_OF_LENGTH, 1e-6},
    {"in", "in inch inches", TC_OF_LENGTH, 0.0254},
    {"min", "minutes", TC_OF_TIME, 60e9},
    {"s", "s sec secs second seconds", TC_OF_TIME, 1e9},
    {"ms", "ms msec millis milliseconds", TC_OF_TIME, 1e6},
    {"us", "us µs μs usec micros microseconds", TC_OF_TIME, 1e3},
    {"ns", "ns nsec nanos nanoseconds", TC_OF_TIME, 1},
    {"degrees", "deg degree degrees °", TC_OF_ANGLE, M_PI / 180},
    {"radians", "rad radian radians", TC_OF_ANGLE, 1},
};

const tc_named_unit *tc_find_unit(tc_slice name) {
    for (const tc_named_unit *unit = units; unit < units + TC_COUNT_OF(units); unit++)
        if (tc_slice_among(name, unit->spellings)) return unit;
    return NULL;
}

const char *tc_unit_advice(tc_dimension quantity) {
    return quantity == TC_OF_LENGTH ? "--units m, cm, mm, um or in"
           : quantity == TC_OF_TIME ? "--time-unit s, ms, us or ns"
                                    : "--angles degrees or radians";
}

tc_status tc_choose_unit(const char *name, tc_dimension quantity, const tc_named_unit **unit, tc_error *error) {
    *unit = name ? tc_find_unit(tc_slice_of(name)) : NULL;
    if (!name || (*unit && (*unit)->quantity == quantity)) return TC_OK;
    return TC_REFUSE(error, "give %s, not '%.40s'", tc_unit_advice(quantity), name);
}
