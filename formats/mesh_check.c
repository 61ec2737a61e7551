#include "formats/mesh_check.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { STL_HEADER = 84, STL_FACET = 50, LINE_SIZE = 256, MAX_PLY_PROPERTIES = 64, MAX_PLY_ELEMENTS = 16 };

typedef struct cursor {
    const char *next, *end;
} cursor;

static tc_status cut_off(tc_error *error, const char *evidence) {
    return TC_REFUSE(error, "the file is cut off: %s", evidence);
}

static bool starts_with(cursor text, const char *prefix) {
    return (size_t)(text.end - text.next) >= strlen(prefix) && strncasecmp(text.next, prefix, strlen(prefix)) == 0;
}

static void skip_space(cursor *text) {
    while (text->next < text->end && isspace((unsigned char)*text->next)) text->next++;
}

// Copies the start of the next word, and returns whether there is one.
static bool read_word(cursor *text, char word[LINE_SIZE]) {
    skip_space(text);
    size_t length = 0;
    for (; text->next < text->end && !isspace((unsigned char)*text->next); text->next++)
        if (length < LINE_SIZE - 1) word[length++] = *text->next;
    word[length] = '\0';
    return length > 0;
}

static cursor last_line(cursor text) {
    while (text.end > text.next && (isspace((unsigned char)text.end[-1]) || text.end[-1] == '\0')) text.end--;
    cursor line = {text.end, text.end};
    while (line.next > text.next && line.next[-1] != '\n' && line.next[-1] != '\r') line.next--;
    skip_space(&line);
    return line;
}

static tc_status check_stl(tc_file *file, tc_error *error) {
    const size_t size = file->size;
    const cursor text = {file->bytes, file->bytes + size};
    uint32_t facets = 0;
    if (size >= STL_HEADER) memcpy(&facets, text.next + STL_HEADER - sizeof facets, sizeof facets);
    const size_t expected = STL_HEADER + (size_t)facets * STL_FACET;
    if (size >= expected && size < expected + STL_FACET) {
        file->size = expected;
        return TC_OK;
    }
    // The count of a binary file within the limit has a zero byte, which text has not.
    if (size < STL_HEADER || !memchr(text.next, '\0', STL_HEADER)) {
        for (size_t i = 0; i < size; i++) file->bytes[i] = (char)tolower((unsigned char)file->bytes[i]);
        return starts_with(last_line(text), "endsolid") ? TC_OK : cut_off(error, "it does not end with 'endsolid'");
    }
    return TC_REFUSE(error, "the file is %s: it has %zu bytes, and the %u triangles in its header take %zu",
                     size < expected ? "cut off" : "not a sound STL", size, facets, expected);
}

// An OBJ has no count and no end marker, so only a last line that stops short gives it away.
static tc_status check_obj(cursor text, tc_error *error) {
    cursor line = last_line(text);
    char keyword[LINE_SIZE], word[LINE_SIZE];
    read_word(&line, keyword);
    int values = 0;
    while (read_word(&line, word)) values++;
    const bool needs_three = strcmp(keyword, "v") == 0 || strcmp(keyword, "vn") == 0 || strcmp(keyword, "f") == 0;
    return needs_three && values < 3 ? cut_off(error, "its last line is incomplete") : TC_OK;
}

typedef struct ply_element {
    unsigned long long count;
    int properties;
    int size[MAX_PLY_PROPERTIES], count_size[MAX_PLY_PROPERTIES]; // The second is zero unless it is a list.
} ply_element;

typedef struct ply_header {
    bool is_text, is_big_endian;
    int element_count;
    ply_element elements[MAX_PLY_ELEMENTS];
} ply_header;

static int ply_type_size(const char *type) {
    if (strstr(type, "char") || strstr(type, "8")) return 1;
    if (strstr(type, "short") || strstr(type, "16")) return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static tc_status read_ply_header(cursor *text, ply_header *header, tc_error *error) {
    for (ply_element *element = NULL;;) {
        const char *line_end = memchr(text->next, '\n', (size_t)(text->end - text->next));
        if (!line_end) return cut_off(error, "its header has no 'end_header'");
        cursor line = {text->next, line_end};
        text->next = line_end + 1;
        char words[4][LINE_SIZE];
        for (int i = 0; i < 4; i++) read_word(&line, words[i]);
        if (strcmp(words[0], "end_header") == 0) return TC_OK;
        if (strcmp(words[0], "format") == 0) {
            header->is_text = strcmp(words[1], "ascii") == 0;
            header->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            if (header->element_count == MAX_PLY_ELEMENTS)
                return TC_REFUSE(error, "it has more than %d kinds of element", MAX_PLY_ELEMENTS);
            element = &header->elements[header->element_count++];
            element->count = strtoull(words[2], NULL, 10);
        } else if (strcmp(words[0], "property") == 0 && element) {
            if (element->properties == MAX_PLY_PROPERTIES)
                return TC_REFUSE(error, "an element has more than %d properties", MAX_PLY_PROPERTIES);
            const bool is_list = strcmp(words[1], "list") == 0;
            element->count_size[element->properties] = is_list ? ply_type_size(words[2]) : 0;
            element->size[element->properties++] = ply_type_size(words[is_list ? 3 : 1]);
        }
    }
}

// Reads the next value as a whole number, which only a list's length needs to be.
static bool read_ply_value(cursor *text, const ply_header *header, int size, unsigned long long *value) {
    char word[LINE_SIZE];
    if (header->is_text ? !read_word(text, word) : text->end - text->next < size) return false;
    *value = header->is_text ? strtoull(word, NULL, 10) : 0;
    if (header->is_text) return true;
    for (int i = 0; i < size; i++)
        *value = *value << 8 | (unsigned char)text->next[header->is_big_endian ? i : size - 1 - i];
    text->next += size;
    return true;
}

static bool skip_ply_row(cursor *text, const ply_header *header, const ply_element *element) {
    for (int i = 0; i < element->properties; i++) {
        unsigned long long values = 1, ignored;
        if (element->count_size[i] != 0 && !read_ply_value(text, header, element->count_size[i], &values)) return false;
        for (; values > 0; values--)
            if (!read_ply_value(text, header, element->size[i], &ignored)) return false;
    }
    return element->properties > 0;
}

static tc_status check_ply(cursor text, tc_error *error) {
    if (!starts_with(text, "ply")) return TC_REFUSE(error, "it is not a PLY file: it does not start with 'ply'");
    ply_header header = {0};
    TC_TRY(read_ply_header(&text, &header, error));
    for (const ply_element *element = header.elements; element < header.elements + header.element_count; element++)
        for (unsigned long long row = 0; row < element->count; row++)
            if (!skip_ply_row(&text, &header, element))
                return cut_off(error, "it ends before all that its header lists");
    return TC_OK;
}

tc_status tc_check_mesh_file(tc_file *file, const char *extension, tc_error *error) {
    const cursor text = {file->bytes, file->bytes + file->size};
    if (file->size == 0) return TC_REFUSE(error, "the file is empty");
    if (starts_with(text, "version https://git-lfs"))
        return TC_REFUSE(error, "this is a Git LFS pointer, not the mesh itself: fetch it with 'git lfs pull'");
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
        return TC_REFUSE(error, "the file is in UTF-16: save it as UTF-8");
    if (strcmp(extension, "stl") == 0) return check_stl(file, error);
    if (strcmp(extension, "ply") == 0) return check_ply(text, error);
    return strcmp(extension, "obj") == 0 ? check_obj(text, error) : TC_OK;
}
