#include "proofs/machine/pointers.h"

static int common_step(int a, int b) { return b == 0 ? a : common_step(b, a % b); }

value *new_pointer(value_maker *maker, target to) {
    value *pointer = new_value(maker, exactly(0));
    pointer->target = arena_copy(&maker->arena, &to, sizeof to);
    return pointer;
}

// An index is taken to be within its array. That is left to the sanitisers.
target settle_target(const target *from, const value *index) {
    target settled = *from;
    if (from->stride == 0) {
        settled.element = mix_ids(from->element, index->id);
        return settled;
    }
    bounds valid = bounds_meet(index->range, (bounds){0, from->count - 1});
    if (is_empty(valid)) valid = (bounds){0, from->count - 1};
    settled.places.first += (int)valid.low * from->stride;
    settled.places.last += (int)valid.high * from->stride;
    if (!is_exact(valid)) settled.places.step = common_step(from->places.step, from->stride);
    return settled;
}

static const target *move_targets(value_maker *maker, const target *from, const value *index, target part) {
    if (!from) return NULL;
    target moved = settle_target(from, index);
    moved.places.first += part.places.first;
    moved.places.last += part.places.first;
    moved.stride = part.stride;
    moved.count = part.count;
    moved.other = move_targets(maker, from->other, index, part);
    return arena_copy(&maker->arena, &moved, sizeof moved);
}

const value *point_within(value_maker *maker, const value *pointer, int cell, int stride, int count) {
    value *moved = new_value(maker, exactly(0));
    moved->target =
        move_targets(maker, pointer->target, pointer, (target){.places.first = cell, .stride = stride, .count = count});
    return moved;
}

static bool is_alike(const target *a, const target *b) {
    return a->array == b->array && a->component == b->component &&
           memcmp(&a->places, &b->places, sizeof a->places) == 0 && a->stride == b->stride && a->count == b->count;
}

static const target *add_target(value_maker *maker, const target *list, const target *added) {
    target first = list ? *list : *added;
    if (!list)
        first.other = NULL;
    else if (!is_alike(list, added))
        first.other = add_target(maker, list->other, added);
    else if (list->element != added->element)
        first.element = ++maker->births;
    return arena_copy(&maker->arena, &first, sizeof first);
}

const target *join_targets(value_maker *maker, const target *a, const target *b) {
    if (a == b) return a;
    for (; b; b = b->other) a = add_target(maker, a, b);
    return a;
}

bool same_places(const target *a, const target *b) {
    return a && b ? is_alike(a, b) && same_places(a->other, b->other) : a == b;
}

const target *with_new_elements(value_maker *maker, const target *from) {
    if (!from) return NULL;
    target renewed = *from;
    renewed.element = ++maker->births;
    renewed.other = with_new_elements(maker, from->other);
    return arena_copy(&maker->arena, &renewed, sizeof renewed);
}
