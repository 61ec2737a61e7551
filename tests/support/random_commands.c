#include "tests/support/random_commands.h"

#include "golden/random_commands.h"
#include "tests/support/support.h"

void apply_random_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last) {
    tc_error error;
    assert_ok(golden_apply_commands(sim, seed, last, &error));
}

void start_cutting(tc_sim *sim, uint64_t *seed) {
    tc_error error;
    assert_ok(golden_start_cutting(sim, seed, &error));
}

void start_holding(tc_sim *sim, uint64_t *seed) {
    tc_error error;
    assert_ok(golden_start_holding(sim, seed, &error));
}
