// The hash chain shows that a link was altered, and that link's seal shows in which table. For each table, a seal has
// a count of the link's rows and a piece of the table's digest. Seals are only a clue: they are outside the chain.
#pragma once

#include "recorder/schema.h"

#define TC_SEAL_TABLE "CREATE TABLE seals (link INTEGER PRIMARY KEY, tables BLOB) STRICT;"

typedef struct tc_seal {
    struct {
        uint8_t rows, digest[3];
    } tables[TC_DIGESTED_TABLES];
} tc_seal;

// For a link whose rows have all been counted in the seal and added to the chain.
void tc_close_seal(tc_seal *seal, const tc_chain *chain);
// Says what is wrong with the link that ends with a row of `last`, as "a pose of step 12 was edited". `stored` is the
// seal that was written, and is null if there is none.
void tc_describe_damage(const tc_seal *found, const tc_cell *stored, int64_t link, tc_table last, char *text,
                        size_t size);
