// What a condition says of the values that it was made from.
#include "proofs/machine/machine.h"

static const fact *fact_about(const path *on, const value *subject) {
    for (const fact *known = on->facts; known < on->facts + on->fact_count; known++)
        if (known->id == subject->id) return known;
    return NULL;
}

const value *narrowed(machine *self, const path *on, const value *known) {
    if (!known || !on || is_exact(known->range)) return known;
    if (known->cells) {
        value *copy = copy_value(&self->maker, known);
        copy->cells = NEW_ARRAY(&self->maker.arena, const value *, known->range.high);
        for (int i = 0; i < known->range.high; i++) copy->cells[i] = narrowed(self, on, known->cells[i]);
        return copy;
    }
    const fact *said = fact_about(on, known);
    if (!said || contains(said->range, known->range) || is_empty(bounds_meet(known->range, said->range))) return known;
    value *copy = copy_value(&self->maker, known);
    copy->range = bounds_meet(known->range, said->range);
    copy->wraps = false;
    return copy;
}

static bounds present_range(machine *self, const value *subject) { return narrowed(self, self->now, subject)->range; }

// Forgetting is always safe, so the oldest fact makes room.
static void note(path *on, const value *subject, bounds range) {
    fact *known = (fact *)fact_about(on, subject);
    if (!known && on->fact_count == MOST_FACTS)
        memmove(on->facts, on->facts + 1, (size_t)--on->fact_count * sizeof(fact));
    *(known ? known : &on->facts[on->fact_count++]) = (fact){subject->id, range};
}

static void assume_other_than(machine *self, const value *subject, bounds other) {
    const bounds range = present_range(self, subject);
    if (is_exact(other))
        assume(self, subject, (bounds){range.low + (range.low == other.low), range.high - (range.high == other.low)});
}

void assume_truth(machine *self, const value *condition, bool is_true) {
    if (is_true)
        assume_other_than(self, condition, exactly(0));
    else
        assume(self, condition, exactly(0));
}

static void assume_comparison(machine *self, const value *made, bool is_true) {
    const bounds a = present_range(self, made->a), b = present_range(self, made->b);
    if (made->origin == LESS) {
        assume(self, made->a, is_true ? (bounds){-BOUNDLESS, b.high - 1} : (bounds){b.low, BOUNDLESS});
        assume(self, made->b, is_true ? (bounds){a.low + 1, BOUNDLESS} : (bounds){-BOUNDLESS, a.high});
    } else if (is_true) {
        assume(self, made->a, b);
        assume(self, made->b, a);
    } else {
        assume_other_than(self, made->a, b);
        assume_other_than(self, made->b, a);
    }
}

static void assume_of_operands(machine *self, const value *made, bounds range) {
    const value *a = made->a, *b = made->b;
    const bool is_true = range.low > 0;
    if (made->origin == SUM) {
        assume(self, a, bounds_add(range, bounds_negate(present_range(self, b))));
        assume(self, b, bounds_add(range, bounds_negate(present_range(self, a))));
    } else if (made->origin == DIFFERENCE) {
        assume(self, a, bounds_add(range, present_range(self, b)));
        assume(self, b, bounds_add(present_range(self, a), bounds_negate(range)));
    } else if (made->origin == HALVED) {
        const bounds dropped = {0, bounds_shift_left(exactly(1), b->range).high - 1};
        assume(self, a, bounds_add(bounds_shift_left(range, b->range), dropped));
    } else if (made->origin == LEAST || made->origin == GREATEST) {
        const bounds side = made->origin == LEAST ? (bounds){range.low, BOUNDLESS} : (bounds){-BOUNDLESS, range.high};
        assume(self, a, side);
        assume(self, b, side);
    } else if (made->origin == MAGNITUDE) {
        assume(self, a, (bounds){-range.high, range.high});
    } else if (made->origin == LESS || made->origin == EQUAL) {
        assume_comparison(self, made, is_true);
    } else if (made->origin == NOT) {
        assume_truth(self, a, !is_true);
    } else if (made->origin == (is_true ? BOTH : EITHER)) {
        assume_truth(self, a, is_true);
        assume_truth(self, b, is_true);
    }
}

void assume(machine *self, const value *subject, bounds range) {
    if (!self->now) return;
    const fact *said = fact_about(self->now, subject);
    const bounds before = said ? bounds_meet(subject->range, said->range) : subject->range;
    range = bounds_meet(range, before);
    if (is_empty(range)) {
        free(self->now);
        self->now = NULL;
    } else if (!contains(range, before)) {
        note(self->now, subject, range);
        assume_of_operands(self, subject, range);
    }
}
