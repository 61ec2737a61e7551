// The macros of kernels/maths/ranges.h. For the prover each is a call to a marker, a comma, and the value.
#include "proofs/machine/machine.h"

struct doubt {
    node *premise;
    tc_i128 limit;
};

static const value *keep_within(machine *self, const value *subject, bounds range, node *at) {
    if (!subject) return NULL;
    value *kept = copy_value(&self->maker, subject);
    if (subject->cells) {
        kept->cells = NEW_ARRAY(&self->maker.arena, const value *, subject->range.high);
        for (int i = 0; i < subject->range.high; i++) kept->cells[i] = keep_within(self, subject->cells[i], range, at);
        return kept;
    }
    // Even where it holds anyway, or a loop would take a running sum that is given for one that keeps growing.
    kept->origin = OPAQUE;
    kept->is_excused = false;
    if (contains(range, subject->range)) return kept;
    at->marks.is_needed = true;
    kept->range = bounds_meet(subject->range, range);
    kept->wraps = false;
    if (is_empty(kept->range)) {
        add_finding(self->findings, site_of(self, at).at, "in pass %s, a value in %s is given as being in %s",
                    self->pass, describe_bounds(subject->range).text, describe_bounds(range).text);
        kept->range = range;
    }
    return kept;
}

static const value *evaluate_excused(machine *self, node *comma) {
    node *outer = self->premise;
    self->premise = comma;
    const value *found = evaluate(self, comma->children[1]);
    self->premise = outer;
    return found;
}

static const value *evaluate_given(machine *self, node *comma, node *marker) {
    const value *low = evaluate(self, marker->children[1]), *high = evaluate(self, marker->children[2]);
    const value *found = evaluate_excused(self, comma);
    return found ? keep_within(self, found, (bounds){low->range.low, high->range.high}, comma) : NULL;
}

static const value *evaluate_wrapping(machine *self, node *comma) {
    const value *found = evaluate_excused(self, comma);
    if (!found) return NULL;
    comma->marks.is_needed |= found->wraps;
    value *wrapped = new_value(&self->maker, comma->type->range);
    wrapped->wraps = true;
    return wrapped;
}

// The work goes on as if the size were within its limit, and the size itself waits to be tested.
static const value *evaluate_redone(machine *self, node *comma, node *marker) {
    const value *limit = evaluate(self, marker->children[1]), *size = evaluate(self, comma->children[1]);
    if (!size) return NULL;
    value *untested = new_value(&self->maker, size->range);
    untested->doubt = NEW(&self->maker.arena, doubt, comma, limit->range.low);
    untested->is_doubted = true;
    untested->a = size;
    assume(self, size, (bounds){-BOUNDLESS, limit->range.low});
    return self->now ? untested : NULL;
}

void note_test(const value *size, bounds limit) {
    if (!size || !size->is_doubted) return;
    if (size->doubt && limit.high <= size->doubt->limit) size->doubt->premise->marks.is_needed = true;
    note_test(size->a, limit);
    note_test(size->b, limit);
}

static const value *evaluate_weighted(machine *self, node *comma, node *marker) {
    const value *weight = evaluate(self, marker->children[1]);
    if (!weight) return NULL;
    comma->marks.is_needed = true;
    self->weight = (int)weight->range.low;
    const value *found = evaluate(self, comma->children[1]);
    self->weight = 1;
    return found;
}

const value *evaluate_premise(machine *self, node *comma, bool *is_premise) {
    node *marker = comma->children[0];
    const node *function = marker->kind == NODE_CALL ? bare(marker->children[0])->declaration : NULL;
    *is_premise = function && strncmp(function->name, "tc_mark_", 8) == 0;
    if (!*is_premise) return NULL;
    if (strcmp(function->name, "tc_mark_given") == 0) return evaluate_given(self, comma, marker);
    if (strcmp(function->name, "tc_mark_wrapping") == 0) return evaluate_wrapping(self, comma);
    if (strcmp(function->name, "tc_mark_redone") == 0) return evaluate_redone(self, comma, marker);
    return evaluate_weighted(self, comma, marker);
}
