#include "engine/state/transfer.h"

#include <stdio.h>
#include <string.h>

#define RECORD tc_coupling
TC_RECORD_KIND(coupling_kind, "", "tool", TC_WORDS(wrench.force), TC_WORDS(wrench.torque), TC_WORDS(wrench.lever),
               TC_WORDS(allowance), TC_WORDS(is_loaded));
#undef RECORD

TC_VALUE_KIND(vertex_kind, "", "vertex", int32_t, 3, INT32_MIN, INT32_MAX, TC_UNBOUND);
TC_VALUE_KIND(triangle_kind, "", "triangle", int32_t, 3, 0, INT32_MAX, TC_UNBOUND);

tc_status tc_impossible(const tc_transfer *self, const char *what) {
    return TC_FAIL(self->error, TC_DAMAGED, "the saved state is impossible, in its %s", what);
}

static int words_of(const tc_state_field *field) { return (int)(field->size / field->width); }

static tc_status save(const tc_transfer *self, const tc_record_kind *kind, const char *records, int32_t count) {
    const size_t headers = sizeof(tc_section_header) + (size_t)kind->field_count * sizeof(tc_field_header);
    size_t size = headers;
    for (int32_t i = 0; i < kind->field_count; i++) size += kind->fields[i].size * (size_t)count;
    if (size > TC_MAX_SECTION_BYTES) return TC_REFUSE(self->error, "%s is past the limit of 1 GiB", kind->name);
    tc_section_header *header = malloc(size);
    if (!header) return TC_NO_MEMORY(self->error);
    memset(header, 0, headers);
    *header = (tc_section_header){.owner = self->owner, .count = count, .field_count = kind->field_count};
    snprintf(header->name, sizeof header->name, "%s", kind->name);
    snprintf(header->element, sizeof header->element, "%s", kind->element);
    uint8_t *planes = (uint8_t *)header + headers;
    for (int32_t i = 0; i < kind->field_count; i++) {
        const tc_state_field *field = &kind->fields[i];
        tc_field_header *stored = &tc_fields_of(header)[i];
        *stored = (tc_field_header){"", (uint16_t)words_of(field), (uint8_t)field->width, field->least < 0};
        TC_ASSERT(snprintf(stored->name, sizeof stored->name, "%s", field->name) < (int)sizeof stored->name);
        for (size_t at = 0; at < field->size; at += field->width, planes += field->width * (size_t)count)
            tc_write_column((tc_column){planes, count, stored->width, false}, records + field->offset + at, kind->size);
    }
    return tc_adopt_section(self->saved, header, size, self->error);
}

static bool load_word(const tc_transfer *self, const tc_record_kind *kind, const tc_state_field *field,
                      tc_column column, char *first) {
    if (column.planes && column.width != (int)field->width) return false;
    if (column.planes) tc_read_column(column, first, kind->size);
    const int64_t most = field->bound == TC_UNBOUND ? field->most : self->bounds[field->bound] - 1;
    for (int32_t i = 0; field->least > INT64_MIN && i < column.count; i++) {
        const int64_t value = tc_widen_word(first + (size_t)i * kind->size, (int)field->width, field->least < 0);
        if (value < field->least || value > most) return false;
    }
    return true;
}

// A field that the image lacks is zero, so a later release can add one.
static tc_status load(tc_transfer *self, const tc_record_kind *kind, char *records, int32_t count) {
    if (tc_count_records(self, kind) != count) return tc_impossible(self, kind->name);
    const tc_section *section = tc_find_section(self->source, kind->name, self->owner, &self->cursor);
    for (const tc_state_field *field = kind->fields; field < kind->fields + kind->field_count; field++)
        for (int word = 0; word < words_of(field); word++)
            if (!load_word(self, kind, field, tc_find_column(section, field->name, word),
                           records + field->offset + (size_t)word * field->width))
                return TC_FAIL(self->error, TC_DAMAGED, "the saved state is impossible: %s of %s is out of range",
                               field->name, kind->name);
    return TC_OK;
}

int32_t tc_count_records(tc_transfer *self, const tc_record_kind *kind) {
    const tc_section *section = tc_find_section(self->source, kind->name, self->owner, &self->cursor);
    return section ? section->header->count : 0;
}

tc_status tc_transfer_records(tc_transfer *self, const tc_record_kind *kind, void *records, int32_t count) {
    if (count == 0) return TC_OK;
    return self->saved ? save(self, kind, records, count) : load(self, kind, records, count);
}

tc_status tc_transfer_array(tc_transfer *self, const tc_record_kind *kind, void *items, int32_t *count, int64_t most) {
    void *records;
    memcpy(&records, items, sizeof records);
    const int32_t stored = self->source ? tc_count_records(self, kind) : 0;
    if (stored > most || (size_t)stored * kind->size > 2 * (size_t)TC_MAX_SECTION_BYTES)
        return tc_impossible(self, kind->name);
    if (stored > 0) {
        records = calloc((size_t)stored, kind->size);
        if (!records) return TC_NO_MEMORY(self->error);
        memcpy(items, &records, sizeof records);
        *count = stored;
    }
    return tc_transfer_records(self, kind, records, *count);
}

tc_status tc_transfer_optional(tc_transfer *self, const tc_record_kind *kind, void *items, int32_t count) {
    void *records;
    memcpy(&records, items, sizeof records);
    int32_t found = records ? count : 0;
    TC_TRY(tc_transfer_array(self, kind, items, &found, count));
    return found == 0 || found == count ? TC_OK : tc_impossible(self, kind->name);
}

tc_status tc_transfer_couplings(tc_transfer *self, const char *name, tc_coupling *couplings) {
    tc_record_kind kind = coupling_kind;
    kind.name = name;
    return tc_transfer_records(self, &kind, couplings, self->sim->tool_count);
}

tc_status tc_transfer_mesh(tc_transfer *self, const char *const names[2], tc_mesh *mesh, tc_xyz size) {
    tc_record_kind vertices = vertex_kind, triangles = triangle_kind;
    vertices.name = names[0];
    triangles.name = names[1];
    TC_TRY(tc_transfer_array(self, &vertices, &mesh->vertices, &mesh->vertex_count, 3 * TC_MAX_TRIANGLES));
    TC_TRY(tc_transfer_array(self, &triangles, &mesh->triangles, &mesh->triangle_count, TC_MAX_TRIANGLES));
    if (self->saved || mesh->vertex_count + mesh->triangle_count == 0) return TC_OK;
    return tc_mesh_check(mesh, size, NULL) == TC_OK ? TC_OK : tc_impossible(self, names[1]);
}

tc_status tc_check_loaded_end(const tc_transfer *self, const tc_tie_end *end) {
    const tc_sim *sim = self->sim;
    const bool exists =
        end->body < sim->body_count && end->copy >= 0 && end->copy < sim->bodies[end->body]->topology.copies.count;
    return exists ? TC_OK : tc_impossible(self, "material points");
}
