// A growing array, and a map from integers to integers. Both are empty when zeroed.
#pragma once

#include <stdlib.h>

#include "kernels/error.h"
#include "kernels/maths/fixed.h"

#define TC_LIST(type)            \
    struct {                     \
        type *items;             \
        int32_t count, capacity; \
    }

typedef TC_LIST(int32_t) tc_indices;

// Makes room for `more` items. `items` is the address of the list's pointer.
tc_status tc_list_reserve(void *items, int32_t *capacity, int64_t needed, size_t item_size, tc_error *error);
#define TC_RESERVE(list, more, error) \
    tc_list_reserve(&(list).items, &(list).capacity, (int64_t)(list).count + (more), sizeof(*(list).items), error)

// Returns from the calling function if there is no memory.
#define TC_APPEND(list, error, ...)               \
    do {                                          \
        TC_TRY(TC_RESERVE(list, 1, error));       \
        (list).items[(list).count] = __VA_ARGS__; \
        (list).count++;                           \
    } while (0)

#define TC_EACH(type, item, list) \
    for (type *item = (list).items; (list).count > 0 && (item) < (list).items + (list).count; (item)++)

#define TC_SORT(list, compare) \
    ((list).count > 1 ? qsort((list).items, (size_t)(list).count, sizeof(*(list).items), compare) : (void)0)

// Sorts them, and keeps one of each.
void tc_sort_unique(tc_indices *indices);

typedef struct tc_map {
    struct tc_map_entry *entries;
    int32_t count, bits;
} tc_map;

// -1 if the key is absent.
int32_t tc_map_find(const tc_map *map, uint64_t key);
// The value is from 0 to INT32_MAX - 1.
tc_status tc_map_set(tc_map *map, uint64_t key, int32_t value, tc_error *error);
void tc_map_free(tc_map *map);

// In a forest of indices, where a root is its own parent and the lowest of its tree.
static inline int32_t tc_find_root(int32_t *parent, int32_t index) {
    while (parent[index] != index) index = parent[index] = parent[parent[index]];
    return index;
}

static inline void tc_join_roots(int32_t *parent, int32_t first, int32_t second) {
    const int32_t a = tc_find_root(parent, first), b = tc_find_root(parent, second);
    parent[tc_max(a, b)] = (int32_t)tc_min(a, b);
}
