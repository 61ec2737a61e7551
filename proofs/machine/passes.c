// Starts a pass on every scene, launch and span that the stated ranges allow.
#include <stdio.h>

#include "kernels/error.h"
#include "proofs/machine/machine.h"

static const type *record_named(const program *source, const char *name) {
    const type *found = type_named((type_table *)&source->types, name);
    TC_ASSERT(found->kind == TYPE_RECORD);
    return found;
}

bounds count_of_domain(const program *source, tc_domain domain) {
    const type *counts = record_named(source, "struct tc_domain_ranges");
    TC_ASSERT(counts->count == TC_DOMAINS);
    return counts->fields[domain].stated.range;
}

static void describe_array(machine *self, int index) {
    arena *lasting = (arena *)&self->program->arena;
    const char *name = tc_arrays[index].name;
    const type *pointer = type_of_cell(field_named(record_named(self->program, "struct tc_scene"), name)->type, 0);
    const field *plain = field_named(record_named(self->program, "struct tc_array_ranges"), name);
    scene_array *array = &self->arrays[index];
    array->type = pointer->element;
    TC_ASSERT((size_t)array->type->bytes == tc_arrays[index].element_size);
    array->fields = NEW_ARRAY(lasting, cell_field, array->type->cells);
    array->stores = NEW_ARRAY(lasting, uint64_t, array->type->cells);
    array->sums = NEW_ARRAY(lasting, growth, array->type->cells);
    array->uses = NEW_ARRAY(lasting, unsigned, array->type->cells);
    for (int i = 0; i < array->type->cells; i++) array->fields[i] = field_of_cell(array->type, i);
    if (!plain) return;
    array->fields[0].stated = plain->stated;
    array->fields[0].stated.range = bounds_meet(plain->stated.range, array->type->range);
}

void open_machine(machine *self, const program *source, findings *found) {
    *self = (machine){.program = source, .findings = found, .weight = 1};
    for (int index = 0; index < TC_ARRAY_COUNT; index++) describe_array(self, index);
}

static const value *make_scene(machine *self) {
    const type *scene = record_named(self->program, "struct tc_scene");
    const int address = push_cells(self, scene);
    stack_cell *cells = self->now->cells + address;
    for (int index = 0; index < TC_ARRAY_COUNT; index++)
        for (int component = 0; component < tc_arrays[index].components; component++)
            cells[field_named(scene, tc_arrays[index].name)->cell + component].value = new_pointer(
                &self->maker, (target){.array = index, .component = component, .element = ++self->maker.births});
    for (int domain = 0; domain < TC_DOMAINS; domain++)
        cells[field_named(scene, "count")->cell + domain].value =
            new_value(&self->maker, count_of_domain(self->program, (tc_domain)domain));
    return new_pointer(&self->maker, cells_at(address, scene));
}

// A record within its stated ranges, whose field `end` is its field `start` plus a length.
static const value *make_stretch(machine *self, const char *name, const char *start, const char *end, bounds length,
                                 bounds limits) {
    const type *record = record_named(self->program, name);
    value *whole = new_value(&self->maker, (bounds){0, record->cells});
    whole->cells = NEW_ARRAY(&self->maker.arena, const value *, record->cells);
    for (int i = 0; i < record->cells; i++)
        whole->cells[i] = new_value(&self->maker, field_of_cell(record, i).stated.range);
    const int from = field_named(record, start)->cell, to = field_named(record, end)->cell;
    limits = bounds_meet(limits, whole->cells[to]->range);
    whole->cells[from] = new_value(&self->maker, (bounds){0, limits.high - length.low});
    whole->cells[to] = derive(&self->maker, SUM, 0, whole->cells[from], new_value(&self->maker, length),
                              (bounds){length.low, limits.high});
    return whole;
}

static void run_once(machine *self, tc_pass_id pass) {
    char name[64];
    snprintf(name, sizeof name, "pass_%s", tc_passes[pass].name);
    self->habits = NULL;
    obstack_init(&self->lasting);
    obstack_begin(&self->maker.arena, 1 << 20);
    self->now = calloc(1, sizeof(path));
    TC_ASSERT(self->now);
    const tc_domain domain = tc_passes[pass].domain;
    const bounds count = count_of_domain(self->program, domain);
    const value *arguments[] = {
        make_scene(self),
        make_stretch(self, "struct tc_launch", "substep", "round_end", (bounds){0, TC_ROUND_SUBSTEPS}, no_bounds()),
        make_stretch(self, "struct tc_span", "first", "end",
                     (bounds){1, domain == TC_NODE_TILES ? TC_CHUNK_TILES : count.high}, count)};
    const node *function = function_named(self->program, name);
    declare_constants(self);
    if (function && self->now) call_function(self, function, arguments, NULL);
    if (!function) add_finding(self->findings, NULL, "kernels/passes/all.h has no function %s", name);
    if (!self->now) add_finding(self->findings, function, "the prover finds no way to the end of pass %s", self->pass);
    publish(self);
    free(self->now);
    obstack_free(&self->maker.arena, NULL);
    obstack_free(&self->lasting, NULL);
}

// Goes through the fields from that one on.
static void run_each_case(machine *self, tc_pass_id pass, int array, int cell) {
    for (; array < TC_ARRAY_COUNT; array++, cell = 0)
        for (; cell < self->arrays[array].type->cells; cell++) {
            stated *split = &self->arrays[array].fields[cell].stated;
            if (split->terms != EACH_VALUE) continue;
            const bounds whole = split->range;
            unsigned *uses = &self->arrays[array].uses[cell];
            *uses = 0;
            for (tc_i128 one = whole.low; one <= whole.high && (one == whole.low || *uses); one++) {
                split->range = exactly(one);
                run_each_case(self, pass, array, cell + 1);
            }
            split->range = whole;
            return;
        }
    run_once(self, pass);
}

void run_pass(machine *self, tc_pass_id pass) {
    self->pass = tc_passes[pass].name;
    for (scene_array *array = self->arrays; array < self->arrays + TC_ARRAY_COUNT; array++)
        array->read = array->written = array->accumulated = NULL;
    run_each_case(self, pass, 0, 0);
    for (scene_array *array = self->arrays; array < self->arrays + TC_ARRAY_COUNT; array++)
        array->is_emptied |= array->written && array->filler != self->pass;
}
