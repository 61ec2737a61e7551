// The prover's memory, which lasts until its arena is freed. It exits if there is none left.
#pragma once

#include <obstack.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

typedef struct obstack arena;

static inline void *arena_bytes(arena *self, size_t bytes) {
    void *start = obstack_alloc(self, (int)bytes);
    if (!start) abort();
    return start;
}

static inline void *arena_zeros(arena *self, size_t bytes) { return memset(arena_bytes(self, bytes), 0, bytes); }
static inline void *arena_copy(arena *self, const void *from, size_t bytes) {
    return memcpy(arena_bytes(self, bytes), from, bytes);
}
#define NEW_ARRAY(self, type, count) ((type *)arena_zeros(self, sizeof(type) * (size_t)(count)))
#define NEW(self, type, ...) ((type *)arena_copy(self, &(type){__VA_ARGS__}, sizeof(type)))
