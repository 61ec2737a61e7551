// What a pointer may point to. Its index is the bounds of its value, so pointers add and compare as integers do.
#pragma once

#include "proofs/intervals/values.h"

enum { ON_STACK = -1, NOWHERE = -2 };

// The cells first, first + step, ... last.
typedef struct places {
    int first, last, step;
} places;

struct target {
    int array; // Of the scene, or ON_STACK, or NOWHERE for a null pointer.
    int component;
    places places;     // At index zero: on the stack, or within one element of the array.
    int stride, count; // What the index steps through. The stride is zero if that is the array's elements.
    uint64_t element;  // Two pointers with the same one are to the same element of the array.
    const target *other;
};

value *new_pointer(value_maker *maker, target to);
// With the index taken into the places, or the element.
target settle_target(const target *from, const value *index);
// To the part that starts so many cells into what it points to, which is an array if `count` is over one.
const value *point_within(value_maker *maker, const value *pointer, int cell, int stride, int count);
const target *join_targets(value_maker *maker, const target *a, const target *b);
// Whether they differ only in their elements.
bool same_places(const target *a, const target *b);
// As `from`, but to elements that no other pointer is known to share.
const target *with_new_elements(value_maker *maker, const target *from);
