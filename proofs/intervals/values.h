// What is known of a value: its bounds, and how it was made. Values never change, and two with one id are equal.
#pragma once

#include "proofs/intervals/bounds.h"
#include "proofs/memory.h"

typedef enum origin {
    OPAQUE,
    SUM,
    DIFFERENCE,
    HALVED, // Shifted right, rounding down.
    LEAST,
    GREATEST,
    MAGNITUDE,
    LESS,
    EQUAL,
    NOT,
    BOTH,
    EITHER,
    ONE_OF // Where two paths meet.
} origin;

// A value as an earlier one plus `change`, or else as something within `fresh`. Either may be empty.
typedef struct growth {
    bounds change, fresh;
} growth;

typedef struct target target;
typedef struct doubt doubt;
typedef struct value value;
struct value {
    bounds range; // Of a pointer, its index.
    uint64_t id, birth;
    origin origin;
    bool wraps;      // Only its lowest bits mean anything, on purpose.
    bool is_spoilt;  // It follows from an overflow that has been reported.
    bool is_excused; // It follows from a product that only a premise keeps from overflowing.
    bool is_doubted; // It has a `doubt`, or is the greatest or any one of values that include such a one.
    const doubt *doubt;
    const value *a, *b;
    const target *target; // Of a pointer.
    const value **cells;  // Of a record or an array. One that has not been set is NULL.
    struct growth_memo *memo;
};

typedef struct value_maker {
    arena arena;
    uint64_t births;
} value_maker;

uint64_t mix_ids(uint64_t a, uint64_t b);
value *new_value(value_maker *maker, bounds range);
value *copy_value(value_maker *maker, const value *from);
const value *constant(value_maker *maker, tc_i128 number);
// `b` may be NULL. `salt` tells apart the operations that are all OPAQUE.
value *derive(value_maker *maker, origin how, uint64_t salt, const value *a, const value *b, bounds range);
const value *compare_less(value_maker *maker, const value *a, const value *b);
const value *compare_equal(value_maker *maker, const value *a, const value *b);
const value *logical_not(value_maker *maker, const value *a);
// `how` is BOTH or EITHER.
const value *combine(value_maker *maker, origin how, const value *a, const value *b);
value *subtract(value_maker *maker, const value *a, const value *b);
growth growth_since(value_maker *maker, const value *now, const value *earlier);
