#include "engine/list.h"

#include <string.h>

typedef struct tc_map_entry {
    uint64_t key;
    int32_t value; // Plus one, so that zero is an empty entry.
} entry;

tc_status tc_list_reserve(void *items, int32_t *capacity, int64_t needed, size_t item_size, tc_error *error) {
    if (needed <= *capacity) return TC_OK;
    const int64_t grown = tc_max(needed, (int64_t)*capacity + *capacity / 2 + 16);
    void *block;
    memcpy(&block, items, sizeof block);
    block = grown <= INT32_MAX ? realloc(block, (size_t)grown * item_size) : NULL;
    if (!block) return TC_NO_MEMORY(error);
    memcpy(items, &block, sizeof block);
    *capacity = (int32_t)grown;
    return TC_OK;
}

static int ascending(const void *first, const void *second) {
    const int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

void tc_sort_unique(tc_indices *indices) {
    TC_SORT(*indices, ascending);
    int32_t kept = 0;
    TC_EACH(const int32_t, index, *indices) {
        if (kept == 0 || indices->items[kept - 1] != *index) indices->items[kept++] = *index;
    }
    indices->count = kept;
}

static entry *probe(const tc_map *map, uint64_t key) {
    size_t place = (key ^ key >> 32) * 0x9E3779B97F4A7C15 >> (64 - map->bits);
    while (map->entries[place].value != 0 && map->entries[place].key != key)
        place = (place + 1) & (((size_t)1 << map->bits) - 1);
    return &map->entries[place];
}

int32_t tc_map_find(const tc_map *map, uint64_t key) { return map->count > 0 ? probe(map, key)->value - 1 : -1; }

tc_status tc_map_set(tc_map *map, uint64_t key, int32_t value, tc_error *error) {
    if (2 * ((int64_t)map->count + 1) > TC_ONE(map->bits)) {
        tc_map grown = {NULL, map->count, (int32_t)tc_max(map->bits + 1, 6)};
        grown.entries = calloc((size_t)1 << grown.bits, sizeof(entry));
        if (!grown.entries) return TC_NO_MEMORY(error);
        for (int64_t i = 0; map->entries && i < TC_ONE(map->bits); i++)
            if (map->entries[i].value != 0) *probe(&grown, map->entries[i].key) = map->entries[i];
        free(map->entries);
        *map = grown;
    }
    entry *found = probe(map, key);
    map->count += found->value == 0;
    *found = (entry){key, value + 1};
    return TC_OK;
}

void tc_map_free(tc_map *map) {
    free(map->entries);
    *map = (tc_map){0};
}
