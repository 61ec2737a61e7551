// The scene's arrays. A load gives the range that is stated for its field, and so every store must keep to that range.
#include "proofs/machine/machine.h"

static void note_use(machine *self, int array, int cell, use how, const node *at) {
    scene_array *used = &self->arrays[array];
    const node **first = how == READ ? &used->read : how == WRITTEN ? &used->written : &used->accumulated;
    if (!*first) *first = site_of(self, at).at;
    used->uses[cell] |= how;
    used->stores[cell] += how != READ;
}

const value *load_from_scene(machine *self, const target *from, int cell, const node *at) {
    note_use(self, from->array, cell, READ, at);
    const scene_array *array = &self->arrays[from->array];
    value *usual = new_value(&self->maker, array->fields[cell].stated.range);
    usual->wraps = array->fields[cell].stated.wraps;
    if (!is_exact(usual->range)) usual->id = mix_ids(mix_ids(from->element, (uint64_t)cell), array->stores[cell]);
    const value *found = usual;
    for (const pending *stored = self->now->pending; stored < self->now->pending + self->now->pending_count; stored++) {
        if (stored->array != from->array || stored->component != from->component || stored->cell != cell) continue;
        mark_read(stored->writers);
        if (stored->element == from->element) return stored->value;
        const value *other = narrowed(self, self->now, stored->value);
        if (!contains(usual->range, other->range)) found = join_values(self, found, other);
    }
    return found;
}

void check_pending(machine *self, const path *on, const pending *stored) {
    const cell_field *held = &self->arrays[stored->array].fields[stored->cell];
    const value *kept = narrowed(self, on, stored->value);
    mark_read(stored->writers);
    if (kept->is_spoilt || contains(held->stated.range, kept->range)) return;
    add_finding(self->findings, stored->site.at, "in pass %s, %s%s is given %s, and its stated range is %s", self->pass,
                tc_arrays[stored->array].name, held->path, describe_bounds(kept->range).text,
                describe_bounds(held->stated.range).text);
}

// Of one array, or of all if that is negative.
static void publish_array(machine *self, int array) {
    if (!self->now) return;
    int kept = 0;
    for (const pending *next = self->now->pending; next < self->now->pending + self->now->pending_count; next++)
        if (array < 0 || next->array == array)
            check_pending(self, self->now, next);
        else
            self->now->pending[kept++] = *next;
    self->now->pending_count = kept;
}

void publish(machine *self) { publish_array(self, -1); }

void store_in_scene(machine *self, const target *to, int cell, const value *stored, bool is_certain, node *at) {
    note_use(self, to->array, cell, WRITTEN, at);
    bounds *start = &self->arrays[to->array].sums[cell].fresh;
    if (!contains(exactly(0), stored->range)) self->arrays[to->array].filler = self->pass;
    *start = bounds_hull(*start, stored->range);
    if (self->now->pending_count == MOST_PENDING) publish(self);
    const pending made = {to->array, to->component, cell, to->element, stored, site_of(self, at), &at->marks};
    bool is_new = is_certain;
    for (pending *other = self->now->pending; other < self->now->pending + self->now->pending_count; other++) {
        if (other->array != to->array || other->component != to->component || other->cell != cell) continue;
        const bool is_same = is_certain && other->element == to->element;
        is_new &= !is_same;
        if (is_same)
            *other = made;
        else
            other->value = join_values(self, narrowed(self, self->now, other->value), stored);
    }
    if (is_new) self->now->pending[self->now->pending_count++] = made;
    if (!is_certain) check_pending(self, self->now, &made);
}

static void check_sum(machine *self, int array, const cell_field *held, const value *term, const node *at) {
    const char *name = tc_arrays[array].name;
    if (held->stated.wraps) return;
    if (held->stated.terms <= 0) {
        add_finding(self->findings, site_of(self, at).at, "in pass %s, %s%s is added to, and has no TC_SUM", self->pass,
                    name, held->path);
        return;
    }
    const bounds count = {0, (held->stated.terms + self->weight - 1) / self->weight};
    const bounds sum = bounds_multiply(term->range, count);
    bounds *change = &self->arrays[array].sums[held - self->arrays[array].fields].change;
    if (contains(held->stated.range, sum)) *change = bounds_hull(*change, sum);
    if (term->is_spoilt || contains(held->stated.range, sum)) return;
    add_finding(self->findings, site_of(self, at).at, "in pass %s, %s terms of %s overflow %s%s, whose range is %s",
                self->pass, describe_bounds(count).text, describe_bounds(term->range).text, name, held->path,
                describe_bounds(held->stated.range).text);
}

// For `+=` on a stated sum, `how` is WRITTEN.
void accumulate(machine *self, const value *pointer, use how, const value *term, const node *at) {
    for (const target *next = pointer->target; next; next = next->other) {
        const target to = settle_target(next, pointer);
        if (to.array == ON_STACK) refuse_syntax(self, at);
        for (int cell = to.places.first; to.array >= 0 && cell <= to.places.last;
             cell += (int)tc_max(to.places.step, 1)) {
            note_use(self, to.array, cell, how, at);
            if (how == WRITTEN) note_use(self, to.array, cell, READ, at);
            if (how == ADDED_TO || how == WRITTEN)
                check_sum(self, to.array, &self->arrays[to.array].fields[cell], term, at);
            else
                check_pending(self, self->now,
                              &(pending){to.array, to.component, cell, 0, term, site_of(self, at), NULL});
        }
        if (to.array >= 0) publish_array(self, to.array);
    }
}

bool is_stated_sum(const machine *self, const value *pointer) {
    const target to = settle_target(pointer->target, pointer);
    return to.array >= 0 && self->arrays[to.array].fields[to.places.first].stated.terms > 0;
}
