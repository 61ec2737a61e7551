#include "kernels/audit.h"

#ifdef TC_AUDIT
#include <stdio.h>

typedef struct stated_field {
    int array;
    size_t offset, width;
    int64_t least, most;
    const char *name;
} stated_field;

// The prover writes `stated_fields` and `stated_counts`.
#include "stated_ranges.h"

static tc_i128 integer_at(const char *bytes, size_t width) {
    if (width == sizeof(int64_t)) return *(const int64_t *)bytes;
    if (width == sizeof(int32_t)) return *(const int32_t *)bytes;
    if (width == sizeof(tc_i128)) return *(const tc_i128 *)bytes;
    return width == sizeof(int16_t) ? *(const int16_t *)bytes : *(const int8_t *)bytes;
}

static void stop(tc_i128 value, tc_i128 least, tc_i128 most, const char *what, const char *file, int line) {
    char text[200];
    snprintf(text, sizeof text, "%s (%lld, of %d bits) being within %lld to %lld", what,
             (long long)tc_saturate(value, INT64_MAX), tc_bit_length128((tc_u128)tc_abs128(value)),
             (long long)tc_saturate(least, INT64_MAX), (long long)tc_saturate(most, INT64_MAX));
    tc_assertion_failed(text, file, line);
}

TC_INLINE void check(tc_i128 value, tc_i128 least, tc_i128 most, const char *what, const char *file, int line) {
    if (value < least || value > most) stop(value, least, most, what, file, line);
}

const void *tc_audit_premise(const void *value, size_t size, size_t width, __int128 least, __int128 most,
                             const char *file, int line) {
    for (size_t at = 0; at < size; at += width)
        check(integer_at((const char *)value + at, width), least, most, "a value that is given", file, line);
    return value;
}

static void audit_field(const tc_scene *scene, const stated_field *field) {
    const tc_array_info *info = &tc_arrays[field->array];
    const size_t bytes = tc_scene_array_bytes(scene, field->array);
    for (int component = 0; component < info->components; component++) {
        const char *data = tc_scene_array(scene, field->array, component);
        for (size_t at = field->offset; at < bytes; at += info->element_size) {
            const tc_i128 value = integer_at(data + at, field->width);
            if (value != 0) check(value, field->least, field->most, field->name, __FILE__, __LINE__);
        }
    }
}

void tc_audit_scene(const tc_scene *scene, unsigned roles) {
    for (int domain = 0; domain < TC_DOMAINS; domain++)
        check(scene->count[domain], 0, stated_counts[domain], "a count", "tc_domain", domain);
    for (size_t i = 0; i < TC_COUNT_OF(stated_fields); i++)
        if (tc_arrays[stated_fields[i].array].role & roles) audit_field(scene, &stated_fields[i]);
}
#endif
