// Each step's hashes: XXH3 over little-endian fields, in the order of stable ids. They depend on no memory layout.
// The state hash covers everything that can affect a later step.
#pragma once

#include "engine/sim.h"

// Continues the chain `hash` with some bytes.
uint64_t tc_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t tc_hash_text(uint64_t hash, const char *text);
uint64_t tc_hash_mesh(uint64_t hash, const tc_mesh *mesh);
// Sets the world's position and state hashes. After a step, they also continue the hash of its run.
void tc_hash_state(tc_sim *sim);
void tc_hash_step(tc_sim *sim);
