#include "engine/state/image.h"

#include <string.h>

#include "engine/hash.h"

#define ENDS(text) ((text)[sizeof(text) - 1] == '\0')

static bool adds_up(const tc_section_header *header, size_t size) {
    if (size < sizeof *header || size > TC_MAX_SECTION_BYTES || !ENDS(header->name) || !ENDS(header->element) ||
        header->count < 1 || header->field_count < 1 || header->field_count > TC_MAX_FIELDS)
        return false;
    uint64_t total = sizeof *header + (size_t)header->field_count * sizeof(tc_field_header);
    if (total > size) return false;
    const tc_field_header *fields = tc_fields_of(header);
    for (const tc_field_header *field = fields; field < fields + header->field_count; field++) {
        if (!ENDS(field->name) || field->words == 0 || field->width > 8 || __builtin_popcount(field->width) != 1)
            return false;
        total += (uint64_t)header->count * field->words * field->width;
    }
    return total == size;
}

static tc_status admit(tc_state_image *image, const tc_section_header *header, size_t size, tc_error *error) {
    if (!adds_up(header, size)) return TC_FAIL(error, TC_DAMAGED, "a part of the state is not the size that it claims");
    if (image->sections.count == TC_MAX_SECTIONS || image->bytes + (int64_t)size > TC_MAX_IMAGE_BYTES)
        return TC_REFUSE(error, "the world's state is past the limit of 8 GiB or %d parts", TC_MAX_SECTIONS);
    return TC_RESERVE(image->sections, 1, error);
}

tc_status tc_adopt_section(tc_state_image *image, void *block, size_t size, tc_error *error) {
    const tc_status status = admit(image, block, size, error);
    if (status != TC_OK) free(block);
    TC_TRY(status);
    image->sections.items[image->sections.count++] = (tc_section){block, size, tc_hash_bytes(0, block, size)};
    image->bytes += (int64_t)size;
    return TC_OK;
}

void tc_state_image_free(tc_state_image *image) {
    TC_EACH(const tc_section, section, image->sections) free(section->header);
    free(image->sections.items);
    *image = (tc_state_image){0};
}

const tc_section *tc_find_section(const tc_state_image *image, const char *name, int32_t owner, int32_t *cursor) {
    for (int32_t i = 0, index = *cursor; i < image->sections.count; i++, index++) {
        if (index >= image->sections.count) index = 0;
        const tc_section *section = &image->sections.items[index];
        if (section->header->owner != owner || strcmp(section->header->name, name) != 0) continue;
        *cursor = index;
        return section;
    }
    return NULL;
}

tc_column tc_find_column(const tc_section *section, const char *field, int word) {
    if (!section) return (tc_column){.width = 1};
    const tc_section_header *header = section->header;
    tc_field_header *fields = tc_fields_of(header), *end = fields + header->field_count;
    uint8_t *planes = (uint8_t *)end;
    for (const tc_field_header *each = fields; each < end; each++) {
        const size_t column_size = (size_t)header->count * each->width;
        if (word < each->words && strcmp(each->name, field) == 0)
            return (tc_column){planes + (size_t)word * column_size, header->count, each->width, each->is_signed};
        planes += each->words * column_size;
    }
    return (tc_column){.count = header->count, .width = 1};
}

// Words are kept at the top of 64 bits, so that differences wrap at their own width.
TC_INLINE void write_words(uint8_t *restrict planes, size_t count, int width, const char *word, size_t stride) {
    const int spare = 64 - 8 * width;
    uint64_t last = 0;
    for (size_t i = 0; i < count; i++, word += stride) {
        uint64_t value = 0;
        memcpy(&value, word, (size_t)width);
        const uint64_t difference = (value - last) << spare, folded = (difference << 1 ^ -(difference >> 63)) >> spare;
        for (int plane = 0; plane < width; plane++) planes[(size_t)plane * count + i] = (uint8_t)(folded >> 8 * plane);
        last = value;
    }
}

void tc_write_column(tc_column column, const void *first, size_t stride) {
    if (column.width == 4)
        write_words(column.planes, (size_t)column.count, 4, first, stride);
    else if (column.width == 8)
        write_words(column.planes, (size_t)column.count, 8, first, stride);
    else
        write_words(column.planes, (size_t)column.count, column.width, first, stride);
}

void tc_read_column(tc_column column, void *first, size_t stride) {
    const size_t count = (size_t)column.count;
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t folded = 0;
        for (int plane = 0; column.planes && plane < column.width; plane++)
            folded |= (uint64_t)column.planes[(size_t)plane * count + i] << 8 * plane;
        value += folded >> 1 ^ -(folded & 1);
        memcpy((char *)first + i * stride, &value, (size_t)column.width);
    }
}

int64_t tc_widen_word(const void *word, int width, bool is_signed) {
    uint64_t value = 0;
    memcpy(&value, word, (size_t)width);
    const uint64_t sign = is_signed ? (uint64_t)1 << (8 * width - 1) : 0;
    return (int64_t)((value ^ sign) - sign);
}

void tc_read_values(tc_column column, int64_t *values) {
    tc_read_column(column, values, sizeof *values);
    for (int32_t i = 0; i < column.count; i++) values[i] = tc_widen_word(&values[i], column.width, column.is_signed);
}
