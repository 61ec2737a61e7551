// Finds the element in which two images differ. They name their own fields, so they may be from different releases.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "kernels/nodes.h"

// How the names of sections start, in the order that they are searched. Motion is what a user most wants to hear of.
static const char *const preferred[] = {
    "body.position", "fabric.particles", "body.velocity", "body.broken_edges", "body", "tool", "fabric", ""};

// One array in both images. Either side may lack it.
typedef struct pair {
    const tc_section *sections[2];
    const tc_section *fractions[2]; // The lower words, if it has any.
    const tc_section_header *header;
} pair;

static int32_t count_of(const tc_section *section) { return section ? section->header->count : 0; }

// Names have no effect on the physics, and a hash would only hide what it is of.
static bool is_telling(const char *name) {
    return strcmp(name, "name") != 0 && strcmp(name, "history") != 0 && !strstr(name, "_hash") &&
           !strstr(name, "_fraction");
}

// `values` has room for twice `most`.
static void read_word(const pair *self, int side, const char *field, int word, int32_t most, int64_t *values) {
    memset(values, 0, 2 * (size_t)most * sizeof *values);
    tc_read_values(tc_find_column(self->sections[side], field, word), values);
    if (!self->fractions[side] || count_of(self->fractions[side]) != count_of(self->sections[side])) return;
    tc_read_values(tc_find_column(self->fractions[side], field, word), values + most);
    for (int32_t i = 0; i < most; i++)
        values[i] = (int64_t)(((uint64_t)values[i] << 32) + (uint32_t)values[most + i] - (UINT64_C(1) << 31));
}

static void find_owner(const tc_section_header *header, tc_difference *difference) {
    static const char *const owners[] = {"body", "tool", "fabric", "stroke"};
    difference->owner = "world";
    difference->index = header->owner == TC_NO_OWNER ? (int32_t)difference->id : header->owner;
    for (size_t i = 0; i < TC_COUNT_OF(owners); i++)
        if (strncmp(header->name, owners[i], strlen(owners[i])) == 0) difference->owner = owners[i];
}

static void describe(const pair *self, const tc_field_header *field, tc_difference *difference) {
    const char *name = self->header->name, *dot = strchr(name, '.'), *array = dot ? dot + 1 : "";
    const bool is_bare = strcmp(field->name, "value") == 0;
    snprintf(difference->array, sizeof difference->array, "%s%s%s", array, is_bare || !dot ? "" : ".",
             is_bare ? "" : field->name);
    snprintf(difference->element, sizeof difference->element, "%s", self->header->element);
    find_owner(self->header, difference);
    tc_label_field(difference, NULL, difference->array);
    if (self->fractions[0] || self->fractions[1])
        difference->scale = ldexp(1, -32 - (strcmp(array, "position") == 0 ? TC_POSITION_BITS : TC_VELOCITY_BITS));
}

// `room` is for five times `most` values.
static bool compare_field(const pair *self, const tc_field_header *field, int32_t most, int64_t *room,
                          tc_difference *difference) {
    int64_t *values[2] = {room, room + 2 * (size_t)most}, *differs = room + 4 * (size_t)most;
    const int32_t least = (int32_t)tc_min(count_of(self->sections[0]), count_of(self->sections[1]));
    int first_word = -1;
    for (int32_t i = 0; i < most; i++) differs[i] = i >= least;
    for (int word = 0; word < field->words; word++) {
        for (int side = 0; side < 2; side++) read_word(self, side, field->name, word, most, values[side]);
        for (int32_t i = 0; i < least; i++) {
            differs[i] |= values[0][i] != values[1][i];
            if (differs[i] && first_word < 0) first_word = word;
        }
    }
    tc_difference found = {0};
    for (int32_t i = most - 1; i >= 0; i--)
        if (differs[i]) found.id = i, found.elements++;
    if (found.elements == 0) return false;
    // Of a field that is too long to show, it shows the part from the first word that differs.
    const int start = field->words > TC_DIFFERENCE_WORDS ? (int)tc_max(first_word, 0) : 0;
    found.count = (int)tc_min(field->words - start, TC_DIFFERENCE_WORDS);
    for (int side = 0; side < 2; side++) {
        found.exists[side] = found.id < count_of(self->sections[side]);
        for (int word = 0; found.exists[side] && word < found.count; word++) {
            read_word(self, side, field->name, start + word, most, values[side]);
            found.words[side][word] = values[side][found.id];
        }
    }
    describe(self, field, &found);
    *difference = found;
    return true;
}

static tc_status compare_section(const tc_state_image images[2], const tc_section_header *header, bool *differs,
                                 tc_difference *difference, tc_error *error) {
    pair self = {.header = header};
    char lower[sizeof header->name + sizeof "_fraction"];
    snprintf(lower, sizeof lower, "%s_fraction", header->name);
    for (int side = 0; side < 2; side++) {
        int32_t cursor = 0;
        self.sections[side] = tc_find_section(&images[side], header->name, header->owner, &cursor);
        self.fractions[side] = tc_find_section(&images[side], lower, header->owner, &cursor);
    }
    const int32_t most = (int32_t)tc_max(count_of(self.sections[0]), count_of(self.sections[1]));
    int64_t *room = calloc(5 * (size_t)most + 1, sizeof *room);
    if (!room) return TC_NO_MEMORY(error);
    const tc_field_header *fields = tc_fields_of(header);
    for (int32_t i = 0; i < header->field_count && !*differs; i++)
        *differs = is_telling(fields[i].name) && compare_field(&self, &fields[i], most, room, difference);
    free(room);
    return TC_OK;
}

// With other cuts or another lattice, one id is not the same material in both.
static bool can_compare(const tc_state_image images[2], const tc_section_header *header) {
    if (strcmp(header->element, "node") != 0) return is_telling(header->name);
    const tc_section *nodes[2];
    for (int side = 0; side < 2; side++)
        nodes[side] = tc_find_section(&images[side], "body.nodes", header->owner, &(int32_t){0});
    return is_telling(header->name) && (!nodes[0] || !nodes[1] || nodes[0]->hash == nodes[1]->hash);
}

tc_status tc_compare_images(const tc_state_image images[2], int64_t step, tc_difference *difference, tc_error *error) {
    bool differs = false;
    for (size_t i = 0; i < 2 * TC_COUNT_OF(preferred); i++)
        TC_EACH(const tc_section, section, images[i % 2].sections) {
            const char *name = section->header->name, *wanted = preferred[i / 2];
            if (strncmp(name, wanted, strlen(wanted)) != 0 || !can_compare(images, section->header)) continue;
            TC_TRY(compare_section(images, section->header, &differs, difference, error));
            if (!differs) continue;
            difference->step = step;
            return TC_OK;
        }
    return TC_OK;
}
