// C's operators and conversions, each checked against its type.
#include <stdio.h>

#include "proofs/machine/machine.h"

site site_of(const machine *self, const node *at) {
    site found = {at, at};
    for (const frame *in = self->frame; in->call && is_shared_maths(found.at); in = in->caller) found.at = in->call;
    return found;
}

bool is_excused(machine *self) {
    if (self->premise) self->premise->marks.is_needed = true;
    return self->premise != NULL;
}

static void report(machine *self, const value *result, bounds limits, const char *what, const node *at) {
    const site where = site_of(self, at);
    char within[96] = "", operands[160] = "";
    if (where.at != at) snprintf(within, sizeof within, " (%s:%d)", strrchr(at->file, '/') + 1, at->line);
    if (result->a && result->b)
        snprintf(operands, sizeof operands, " of %s and %s", describe_bounds(result->a->range).text,
                 describe_bounds(result->b->range).text);
    add_finding(self->findings, where.at, "in pass %s, %s%s%s may be %s, which overflows %s", self->pass, what,
                operands, within, describe_bounds(result->range).text, describe_bounds(limits).text);
}

const value *fit(machine *self, value *result, bounds limits, const char *what, const node *at) {
    ((node *)at)->marks.is_checked = true;
    if (is_empty(result->range)) result->range = exactly(0);
    if (contains(limits, result->range)) return result;
    if (!is_excused(self)) {
        if (!result->is_spoilt) report(self, result, limits, what, at);
        result->is_spoilt = true;
    }
    result->range = bounds_meet(result->range, limits);
    if (is_empty(result->range)) result->range = limits;
    return result;
}

void check_dividend(machine *self, const value *dividend, const node *at) {
    if (dividend->is_excused)
        add_finding(
            self->findings, site_of(self, at).at,
            "in pass %s, a product may overflow before it is scaled down, which a premise on the result cannot excuse",
            self->pass);
}

static const value *compare(machine *self, const char *operation, const value *a, const value *b) {
    value_maker *maker = &self->maker;
    const bool is_ordering = operation[0] == '<' || operation[0] == '>';
    // Only the order of two pointers into one array is told by their indices.
    if ((a->target || b->target) && !(is_ordering && same_places(a->target, b->target)))
        return new_value(maker, (bounds){0, 1});
    if (operation[0] == '=') return compare_equal(maker, a, b);
    if (operation[0] == '!') return logical_not(maker, compare_equal(maker, a, b));
    const bool is_strict = operation[1] != '=', is_swapped = (operation[0] == '>') == is_strict;
    const value *less = compare_less(maker, is_swapped ? b : a, is_swapped ? a : b);
    return is_strict ? less : logical_not(maker, less);
}

static const value *add_or_subtract(machine *self, bool is_sum, const value *a, const value *b, const type *in,
                                    const node *at) {
    value_maker *maker = &self->maker;
    value *made = is_sum ? derive(maker, SUM, 0, a, b, bounds_add(a->range, b->range)) : subtract(maker, a, b);
    if (contains(exactly(0), b->range)) made = copy_value(maker, a);
    if (is_sum && contains(exactly(0), a->range)) made = copy_value(maker, b);
    made->target = in->kind == TYPE_POINTER ? (a->target ? a->target : b->target) : NULL;
    if ((a->wraps || b->wraps) && !contains(in->range, made->range)) {
        made = new_value(maker, in->range);
        made->wraps = true;
    }
    return fit(self, made, in->range, is_sum ? "a sum" : "a difference", at);
}

static bounds bounds_after(const char *operation, const value *a, const value *b) {
    switch (operation[0]) {
    case '*':
        return a->id == b->id ? bounds_multiply(bounds_magnitude(a->range), bounds_magnitude(b->range))
                              : bounds_multiply(a->range, b->range);
    case '/':
        return bounds_divide(a->range, b->range);
    case '%':
        return bounds_remainder(a->range, b->range);
    case '<':
        return bounds_shift_left(a->range, b->range);
    case '>':
        return bounds_shift_right(a->range, b->range);
    default:
        return bounds_bitwise(operation[0], a->range, b->range);
    }
}

// The operation is as C spells it. That of an update, such as "+=", is its own without the "=".
const value *operate(machine *self, const char *operation, const value *a, const value *b, const type *in,
                     const node *at) {
    const bool is_shift = (operation[0] == '<' || operation[0] == '>') && operation[1] == operation[0];
    if (!is_shift && strchr("<>=!", operation[0])) return compare(self, operation, a, b);
    if (operation[0] == '+' || operation[0] == '-') return add_or_subtract(self, operation[0] == '+', a, b, in, at);
    // Processors differ in what a longer shift gives.
    const bounds lengths = {0, 8 * in->bytes - 1};
    if (is_shift && !contains(lengths, b->range)) {
        value *length = derive(&self->maker, OPAQUE, 0, b, NULL, b->range);
        b = fit(self, length, lengths, "the length of a shift", at);
    }
    const origin how = operation[0] == '>' && is_exact(b->range) ? HALVED : OPAQUE;
    value *made = derive(&self->maker, how, (uint64_t)operation[0], a, b, bounds_after(operation, a, b));
    if (operation[0] == '*' && self->premise && !contains(in->range, made->range)) made->is_excused = true;
    if (operation[0] == '/' || operation[0] == '>') check_dividend(self, a, at);
    return fit(self, made, in->range, operation[0] == '*' ? "a product" : is_shift ? "a shift" : "a quotient", at);
}

// A cast to an unsigned type that is no narrower loses no bits.
static bool drops_only_sign(const node *cast) {
    return cast->kind == NODE_CAST && cast->type->range.low == 0 && cast->type->bytes >= cast->children[0]->type->bytes;
}

const value *convert(machine *self, const value *from, const node *cast) {
    if (contains(cast->type->range, from->range)) return from;
    if (from->wraps || drops_only_sign(cast)) {
        value *bits = derive(&self->maker, OPAQUE, (uint64_t)cast->type->range.high, from, NULL, cast->type->range);
        bits->wraps = from->wraps;
        return bits;
    }
    value *made = copy_value(&self->maker, from);
    made->b = NULL;
    made->origin = OPAQUE;
    return fit(self, made, cast->type->range, "a narrowed value", cast);
}
