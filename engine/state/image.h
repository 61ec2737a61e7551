// An image is all of a world's state, as a list of sections. A section is one list of records, and names its own
// fields, so it can be read and compared without knowing the release that wrote it.
//
// After the headers, each word of each field is a column. A column holds the differences from record to record, folded
// so that small ones of either sign are small, and then split into planes of bytes, lowest first. That compresses well.
#pragma once

#include "engine/list.h"

enum { TC_MAX_SECTION_BYTES = 1 << 30, TC_MAX_SECTIONS = 1 << 15, TC_MAX_FIELDS = 256, TC_NO_OWNER = -1 };
#define TC_MAX_IMAGE_BYTES TC_ONE(33)

// Both headers are stored as they are here: little-endian, with no padding, and with text that ends in zeros.
typedef struct tc_section_header {
    char name[32];    // Up to its first dot, it says what the owner is: "body", "tool", "stroke" or "fabric".
    char element[16]; // What one record is.
    int32_t owner, count, field_count;
} tc_section_header;

typedef struct tc_field_header {
    char name[44];
    uint16_t words;
    uint8_t width, is_signed; // Of a word, in bytes.
} tc_field_header;

typedef struct tc_section {
    tc_section_header *header; // The start of a block of `size` bytes, which is the whole section.
    size_t size;
    uint64_t hash; // Of that block.
} tc_section;

// It is empty when zeroed.
typedef struct tc_state_image {
    TC_LIST(tc_section) sections;
    int64_t bytes;
} tc_state_image;

// Takes over the block, even on failure, and refuses one whose headers do not add up to its size.
tc_status tc_adopt_section(tc_state_image *image, void *block, size_t size, tc_error *error);
void tc_state_image_free(tc_state_image *image);
// NULL if there is none. The search goes round from `*cursor`, so it is quickest to ask in the image's own order.
const tc_section *tc_find_section(const tc_state_image *image, const char *name, int32_t owner, int32_t *cursor);

static inline tc_field_header *tc_fields_of(const tc_section_header *header) { return (tc_field_header *)(header + 1); }

// One word of one field, for every record.
typedef struct tc_column {
    uint8_t *planes; // NULL for a field that the section lacks, which reads as zeros.
    int32_t count;
    int width;
    bool is_signed;
} tc_column;

// `section` may be NULL.
tc_column tc_find_column(const tc_section *section, const char *field, int word);
// Each copies between a column and words of its width that are `stride` bytes apart.
void tc_write_column(tc_column column, const void *first, size_t stride);
void tc_read_column(tc_column column, void *first, size_t stride);
// Widens them. `values` has room for the column's count.
void tc_read_values(tc_column column, int64_t *values);
int64_t tc_widen_word(const void *word, int width, bool is_signed);
