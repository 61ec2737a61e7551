// A checkpoint is the world as it was at the end of a step, with the snapshots that it then kept. Each section of those
// images is a part, compressed with zstd and named by its hash, so that one which has not changed is stored once.
//
// Checkpoints follow from the commands, so they are outside the hash chain, and a recording is whole without them.
// Each has a seal that ties its parts to its step's link.
#pragma once

#include "engine/hash.h"
#include "recorder/schema.h"

// A checkpoint in a later format is passed over.
enum { TC_CHECKPOINT_FORMAT = 1 };

#define TC_CHECKPOINT_TABLES                                                                             \
    "CREATE TABLE checkpoints (step INTEGER PRIMARY KEY, format INTEGER, parts BLOB, seal TEXT) STRICT;" \
    "CREATE TABLE checkpoint_parts (hash TEXT PRIMARY KEY, step INTEGER, data BLOB) STRICT;"

// `parts` is a list of these. Snapshot 0 is the world itself.
typedef struct tc_part_entry {
    int64_t snapshot;
    uint64_t hash;
} tc_part_entry;

static inline void tc_seal_checkpoint(const char *link, const void *parts, size_t size, char seal[TC_HASH_TEXT_SIZE]) {
    tc_format_hash(tc_hash_bytes(tc_hash_text(TC_CHECKPOINT_FORMAT, link), parts, size), seal);
}
