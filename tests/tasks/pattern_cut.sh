#!/usr/bin/env bash
# Careful snips free the disc along its line, and clumsy ones wander while the other hand hauls.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

careful_attempt_passes pattern_cut --seed 1
expect_json '.metrics.pieces == 2 and .measures["pieces seen"] == 2 and .metrics.line_covered == 1'
expect_close .metrics.healthy_removed '3.1416 * 0.02 * 0.02 * 0.0015' 1.5e-7

clumsy_attempt_fails pattern_cut --seed 1
expect_json '.metrics.pieces == .measures["pieces seen"]'
expect_critical line_distance
expect_incidents off_line force
