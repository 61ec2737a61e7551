#include "proofs/intervals/values.h"

#include <xxhash.h>

struct growth_memo {
    uint64_t since;
    growth found;
};

uint64_t mix_ids(uint64_t a, uint64_t b) { return XXH3_64bits_withSeed(&a, sizeof a, b); }

value *new_value(value_maker *maker, bounds range) {
    const uint64_t birth = ++maker->births;
    const uint64_t id = is_exact(range) ? XXH3_64bits(&range.low, sizeof range.low) : birth;
    return NEW(&maker->arena, value, .range = range, .id = id, .birth = birth);
}

value *copy_value(value_maker *maker, const value *from) {
    value *copy = arena_copy(&maker->arena, from, sizeof *from);
    copy->memo = NULL;
    return copy;
}

const value *constant(value_maker *maker, tc_i128 number) { return new_value(maker, exactly(number)); }

value *derive(value_maker *maker, origin how, uint64_t salt, const value *a, const value *b, bounds range) {
    value *made = new_value(maker, range);
    made->is_spoilt = a->is_spoilt || (b && b->is_spoilt);
    if (is_exact(range)) return made;
    made->is_excused = a->is_excused || (b && b->is_excused);
    if (how != ONE_OF) made->id = mix_ids(mix_ids(a->id, how + (salt << 8)), b ? b->id : 0);
    made->is_doubted = (how == GREATEST || how == ONE_OF) && (a->is_doubted || b->is_doubted);
    made->origin = how;
    made->a = a;
    made->b = b;
    return made;
}

const value *compare_less(value_maker *maker, const value *a, const value *b) {
    return derive(maker, LESS, 0, a, b, (bounds){a->range.high < b->range.low, a->range.low < b->range.high});
}

const value *compare_equal(value_maker *maker, const value *a, const value *b) {
    return derive(maker, EQUAL, 0, a, b, (bounds){a->id == b->id, !is_empty(bounds_meet(a->range, b->range))});
}

const value *logical_not(value_maker *maker, const value *a) {
    return derive(maker, NOT, 0, a, NULL, (bounds){contains(exactly(0), a->range), contains(a->range, exactly(0))});
}

const value *combine(value_maker *maker, origin how, const value *a, const value *b) {
    const bounds first = bounds_min(bounds_magnitude(a->range), exactly(1)),
                 second = bounds_min(bounds_magnitude(b->range), exactly(1));
    return derive(maker, how, 0, a, b, how == BOTH ? bounds_min(first, second) : bounds_max(first, second));
}

value *subtract(value_maker *maker, const value *a, const value *b) {
    bounds range = bounds_add(a->range, bounds_negate(b->range));
    if (a->origin == SUM && a->a->id == b->id && !a->is_spoilt) range = bounds_meet(range, a->b->range);
    return derive(maker, DIFFERENCE, 0, a, b, a->id == b->id ? exactly(0) : range);
}

static growth shifted(growth from, bounds by) {
    return (growth){bounds_add(from.change, by), bounds_add(from.fresh, by)};
}

static growth find_growth(value_maker *maker, const value *now, const value *earlier) {
    const growth unrelated = {empty_bounds(), now->range}, first = growth_since(maker, now->a, earlier);
    if (now->origin == DIFFERENCE)
        return is_empty(first.change) ? unrelated : shifted(first, bounds_negate(now->b->range));
    const growth second = growth_since(maker, now->b, earlier);
    if (now->origin == ONE_OF)
        return (growth){bounds_hull(first.change, second.change),
                        bounds_meet(bounds_hull(first.fresh, second.fresh), now->range)};
    if (!is_empty(first.change)) return shifted(first, now->b->range);
    return is_empty(second.change) ? unrelated : shifted(second, now->a->range);
}

growth growth_since(value_maker *maker, const value *now, const value *earlier) {
    if (now->id == earlier->id) return (growth){exactly(0), empty_bounds()};
    if (now->birth < earlier->birth || (now->origin != SUM && now->origin != DIFFERENCE && now->origin != ONE_OF))
        return (growth){empty_bounds(), now->range};
    // Paths part and meet again, so without a memo this would take exponential time.
    if (!now->memo || now->memo->since != earlier->id)
        ((value *)now)->memo = NEW(&maker->arena, struct growth_memo, earlier->id, find_growth(maker, now, earlier));
    return now->memo->found;
}
