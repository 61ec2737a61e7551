// The only ways in which two items of one pass may write to one place. Each is exact and commutative, so the order
// in which threads arrive cannot change a bit.
#pragma once

#include "kernels/maths/fixed.h"

// A 128-bit total that threads add to.
typedef struct tc_total {
    uint64_t low, high;
} tc_total;

// Returns the old value.
TC_INLINE uint64_t tc_atomic_add_unsigned(uint64_t *target, uint64_t value) {
#ifdef __CUDACC__
    return atomicAdd((unsigned long long *)target, (unsigned long long)value);
#else
    return __atomic_fetch_add(target, value, __ATOMIC_RELAXED);
#endif
}

TC_INLINE void tc_atomic_add(int64_t *target, int64_t value) {
    if (value != 0) tc_atomic_add_unsigned((uint64_t *)target, (uint64_t)value);
}

TC_INLINE void tc_atomic_max(int64_t *target, int64_t value) {
#ifdef __CUDACC__
    if (value > *(volatile int64_t *)target) atomicMax((long long *)target, (long long)value);
#else
    int64_t seen = __atomic_load_n(target, __ATOMIC_RELAXED);
    while (value > seen && !__atomic_compare_exchange_n(target, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
#endif
}

// Puts `item` first in a list, and returns what was first. The order depends on the threads, so lists are only summed.
TC_INLINE int32_t tc_atomic_prepend(int32_t *head, int32_t item) {
#ifdef __CUDACC__
    return atomicExch(head, item);
#else
    return __atomic_exchange_n(head, item, __ATOMIC_RELAXED);
#endif
}

TC_INLINE void tc_atomic_raise(int32_t *flag) {
#ifdef __CUDACC__
    *(volatile int32_t *)flag = 1;
#else
    __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
#endif
}

TC_INLINE void tc_total_add(tc_total *total, tc_i128 value) {
    if (value == 0) return;
    const uint64_t low = (uint64_t)value;
    const uint64_t carry = tc_atomic_add_unsigned(&total->low, low) + low < low;
    const uint64_t high = (uint64_t)((tc_u128)value >> 64) + carry;
    if (high != 0) tc_atomic_add_unsigned(&total->high, high);
}

// Modulo 2^128, as a total is.
TC_INLINE tc_i128 tc_wrapping_add(tc_i128 a, tc_i128 b) { return TC_WRAPPED((tc_i128)((tc_u128)a + (tc_u128)b)); }
TC_INLINE tc_i128 tc_wrapping_sub(tc_i128 a, tc_i128 b) { return TC_WRAPPED((tc_i128)((tc_u128)a - (tc_u128)b)); }

TC_INLINE void tc_total_clear(tc_total *total) { total->low = total->high = 0; }

TC_INLINE tc_i128 tc_total_value(const tc_total *total) { return (tc_i128)((tc_u128)total->high << 64 | total->low); }
