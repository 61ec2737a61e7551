// Where paths part and meet.
#include "kernels/error.h"
#include "proofs/machine/machine.h"

path *copy_path(const path *from) {
    if (!from) return NULL;
    path *copy = malloc(sizeof *copy);
    TC_ASSERT(copy);
    memcpy(copy, from, offsetof(path, facts) + (size_t)from->fact_count * sizeof(fact));
    memcpy(copy->pending, from->pending, (size_t)from->pending_count * sizeof(pending));
    memcpy(copy->cells, from->cells, (size_t)from->top * sizeof(stack_cell));
    return copy;
}

// What one path has not set is never read after it, which the compilers check.
const value *join_values(machine *self, const value *a, const value *b) {
    if (!a || !b || a == b) return a ? a : b;
    if (a->cells) {
        value *joined = copy_value(&self->maker, a);
        joined->cells = NEW_ARRAY(&self->maker.arena, const value *, a->range.high);
        for (int i = 0; i < a->range.high; i++) joined->cells[i] = join_values(self, a->cells[i], b->cells[i]);
        return joined;
    }
    const bounds range = bounds_hull(a->range, b->range);
    value *joined = a->id == b->id ? copy_value(&self->maker, a) : derive(&self->maker, ONE_OF, 0, a, b, range);
    joined->range = range;
    joined->wraps = a->wraps || b->wraps;
    joined->target = join_targets(&self->maker, a->target, b->target);
    return joined;
}

node_marks *join_writers(machine *self, node_marks *a, node_marks *b) {
    if (!a || a->is_needed) return b;
    if (!b || b->is_needed || a == b) return a;
    return NEW(&self->lasting, node_marks, .joined = {a, b});
}

static const pending *twin_of(const pending *stored, const path *on) {
    for (const pending *other = on->pending; other < on->pending + on->pending_count; other++)
        if (other->array == stored->array && other->component == stored->component && other->cell == stored->cell &&
            other->element == stored->element)
            return other;
    return NULL;
}

static void join_pending(machine *self, path *a, const path *b) {
    for (const pending *stored = b->pending; stored < b->pending + b->pending_count; stored++)
        if (!twin_of(stored, a)) check_pending(self, b, stored);
    int kept = 0;
    for (int i = 0; i < a->pending_count; i++) {
        pending stored = a->pending[i];
        const pending *twin = twin_of(&stored, b);
        if (!twin) {
            check_pending(self, a, &stored);
            continue;
        }
        stored.value = join_values(self, narrowed(self, a, stored.value), narrowed(self, b, twin->value));
        stored.writers = join_writers(self, stored.writers, twin->writers);
        a->pending[kept++] = stored;
    }
    a->pending_count = kept;
}

static void join_facts(path *a, const path *b) {
    int kept = 0;
    for (int i = 0; i < a->fact_count; i++)
        for (const fact *other = b->facts; other < b->facts + b->fact_count; other++) {
            if (other->id != a->facts[i].id) continue;
            a->facts[kept++] = (fact){other->id, bounds_hull(a->facts[i].range, other->range)};
            break;
        }
    a->fact_count = kept;
}

path *join_paths(machine *self, path *a, path *b, int top) {
    if (a && b) {
        for (int i = 0; i < top; i++) {
            stack_cell *own = &a->cells[i];
            const stack_cell *other = &b->cells[i];
            if (own->value != other->value)
                own->value = join_values(self, narrowed(self, a, own->value), narrowed(self, b, other->value));
            own->writers = join_writers(self, own->writers, other->writers);
        }
        join_pending(self, a, b);
        join_facts(a, b);
        free(b);
    }
    path *joined = a ? a : b;
    if (joined) joined->top = top;
    return joined;
}
