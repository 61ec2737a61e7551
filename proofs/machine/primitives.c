// The operations that have a rule on intervals, rather than being followed into their source: those that work through
// unsigned wrapping, atomics or iteration, and those whose results must be traced back through a condition.
// checks/rules.c compares the rules with the functions.
#include "kernels/error.h"
#include "proofs/machine/machine.h"

typedef struct call {
    machine *machine;
    value_maker *maker;
    const node *at;
    const value *a, *b;
} call;

static const value *checked(const call *of, origin how, bounds range, const char *what) {
    const uint64_t salt = how == OPAQUE ? (uint64_t)(uintptr_t)bare(of->at->children[0])->declaration : 0;
    return fit(of->machine, derive(of->maker, how, salt, of->a, of->b, range), of->at->type->range, what, of->at);
}

static const value *made(const call *of, bounds range) { return checked(of, OPAQUE, range, "a result"); }
static const value *as_operator(const call *of, const char *operation) {
    return operate(of->machine, operation, of->a, of->b, of->at->type, of->at);
}

static const value *first(const call *of) { return of->a; }
static const value *never(const call *of) { return constant(of->maker, 0); }
static const value *add(const call *of) { return as_operator(of, "+"); }
static const value *take(const call *of) { return as_operator(of, "-"); }
static const value *shift_left(const call *of) { return as_operator(of, "<<"); }
static const value *both(const call *of) { return combine(of->maker, BOTH, of->a, of->b); }
static const value *either(const call *of) { return combine(of->maker, EITHER, of->a, of->b); }
static const value *least(const call *of) {
    return checked(of, LEAST, bounds_min(of->a->range, of->b->range), "a minimum");
}
static const value *above(const call *of) {
    note_test(of->a, of->b->range);
    return compare_less(of->maker, of->b, of->a);
}

static const value *greatest(const call *of) {
    return derive(of->maker, GREATEST, 0, of->a, of->b, bounds_max(of->a->range, of->b->range));
}

static const value *greatest_unsigned(const call *of) {
    return of->a->range.low < 0 || of->b->range.low < 0 ? made(of, of->at->type->range) : greatest(of);
}

// That of a wrapped value may be 2^31, which only `lane_max_unsigned` and `lane_above` take.
static const value *magnitude(const call *of) {
    const bounds range = bounds_magnitude(of->a->range);
    return of->a->wraps ? derive(of->maker, MAGNITUDE, 0, of->a, NULL, range)
                        : checked(of, MAGNITUDE, range, "a magnitude");
}

static const value *shift_rounded(const call *of) {
    check_dividend(of->machine, of->a, of->at);
    fit(of->machine, derive(of->maker, OPAQUE, 0, of->b, NULL, of->b->range), (bounds){-127, 127},
        "the length of a shift", of->at);
    return checked(of, OPAQUE, bounds_shift_rounded(of->a->range, of->b->range), "a shift");
}

static const value *narrow(const call *of) {
    check_dividend(of->machine, of->a, of->at);
    fit(of->machine, derive(of->maker, OPAQUE, 0, of->b, NULL, of->b->range), (bounds){1, 31}, "the length of a shift",
        of->at);
    return checked(of, OPAQUE, bounds_shift_right(of->a->range, of->b->range), "a narrowed value");
}

static const value *low_word(const call *of) {
    if (contains(of->at->type->range, of->a->range)) return of->a;
    return made(of, of->at->type->range);
}

static const value *join_words(const call *of) {
    const bounds low = of->b->range.low >= 0 ? of->b->range : bounds_of_type(32, false);
    return made(of, bounds_add(bounds_shift_left(of->a->range, exactly(32)), low));
}

static const value *divide(const call *of) {
    check_dividend(of->machine, of->a, of->at);
    const bounds divisor = bounds_max(of->b->range, exactly(1));
    const bounds quotient = bounds_divide(of->a->range, divisor);
    const tc_i128 half = of->a->range.low < 0 ? -(divisor.low / 2) : divisor.low / 2;
    if (is_exact(of->a->range) && is_exact(divisor))
        return made(of, bounds_divide(bounds_add(of->a->range, exactly(half)), divisor));
    return made(of, (bounds){quotient.low - (of->a->range.low < 0), quotient.high + (of->a->range.high > 0)});
}

static int bits_in(tc_i128 size) {
    int bits = 0;
    for (; size > 0; size /= 2) bits++;
    return bits;
}

static tc_i128 root_of(tc_i128 square) {
    tc_i128 root = 0;
    for (tc_i128 bit = TC_ONE(31); bit > 0; bit /= 2)
        if ((root + bit) * (root + bit) <= square) root += bit;
    return root;
}

static const value *bit_length(const call *of) {
    return made(of, (bounds){bits_in(of->a->range.low), bits_in(of->a->range.high)});
}

static const value *square_root(const call *of) {
    return made(of, (bounds){root_of(of->a->range.low), root_of(of->a->range.high)});
}

static const value *gather(const call *of, use how, const value *term) {
    accumulate(of->machine, of->a, how, term, of->at);
    const target to = settle_target(of->a->target, of->a);
    if (to.array < 0 || of->at->type->kind != TYPE_INTEGER) return never(of);
    return new_value(of->maker, of->machine->arrays[to.array].fields[to.places.first].stated.range);
}

static const value *add_to(const call *of) { return gather(of, ADDED_TO, of->b); }
static const value *deduct(const call *of) { return gather(of, ADDED_TO, subtract(of->maker, never(of), of->b)); }
static const value *raise_to(const call *of) {
    return gather(of, RAISED, derive(of->maker, OPAQUE, 0, of->b, NULL, bounds_max(of->b->range, exactly(0))));
}
static const value *raise_flag(const call *of) { return gather(of, RAISED, constant(of->maker, 1)); }
static const value *prepend(const call *of) { return gather(of, PREPENDED, of->b); }
static const value *read_total(const call *of) { return load(of->machine, of->a, of->at->type, of->at); }

static const value *clear_total(const call *of) {
    store(of->machine, of->a, of->at->children[1]->type->element, never(of), (node *)of->at);
    return never(of);
}

// The lane before may hold anything that this one may.
static const value *previous(const call *of) {
    return derive(of->maker, ONE_OF, 0, of->a, of->b, bounds_hull(of->a->range, of->b->range));
}

typedef struct primitive {
    const char *name;
    const value *(*rule)(const call *of);
} primitive;

static const primitive primitives[] = {
    {"__builtin_expect", first},
    {"__builtin_constant_p", never},
    {"tc_min", least},
    {"tc_max", greatest},
    {"tc_abs", magnitude},
    {"tc_abs128", magnitude},
    {"tc_shift128", shift_rounded},
    {"tc_divide", divide},
    {"tc_square_root", square_root},
    {"tc_bit_length", bit_length},
    {"tc_bit_length128", bit_length},
    {"tc_atomic_add", add_to},
    {"tc_atomic_add_unsigned", add_to},
    {"tc_atomic_max", raise_to},
    {"tc_atomic_raise", raise_flag},
    {"tc_atomic_prepend", prepend},
    {"tc_total_add", add_to},
    {"tc_total_value", read_total},
    {"tc_total_clear", clear_total},
    {"lane_add", add},
    {"lane_sub", take},
    {"lane_min", least},
    {"lane_max", greatest},
    {"lane_shift_left_by", shift_left},
    {"lane_magnitude", magnitude},
    {"lane_max_unsigned", greatest_unsigned},
    {"lane_above", above},
    {"lane_greater", above},
    {"lane_previous", previous},
    {"lane_deduct", deduct},
    {"word_deduct", deduct},
    {"mask_and", both},
    {"mask_or", either},
    {"wide_add", add},
    {"wide_sub", take},
    {"wide_shift_left", shift_left},
    {"wide_min", least},
    {"wide_max", greatest},
    {"wide_bits", narrow},
    {"wide_low", low_word},
    {"wide_join", join_words},
};

static const primitive *primitive_named(const char *name) {
    for (size_t i = 0; i < TC_COUNT_OF(primitives); i++)
        if (strcmp(name, primitives[i].name) == 0) return &primitives[i];
    return NULL;
}

bool is_primitive(const char *name) { return primitive_named(name) != NULL; }

const value *call_primitive(machine *self, const node *at, const char *name, const value **arguments) {
    return primitive_named(name)->rule(&(call){self, &self->maker, at, arguments[0], arguments[1]});
}
