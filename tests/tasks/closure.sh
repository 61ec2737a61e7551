#!/usr/bin/env bash
# Careful stitches shut the wound at its marks, and clumsy ones miss, tear out and leave it open.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

# The script looks for a gap only at its four stitches, and the scorer all along the wound.
agrees_with_script() {
    expect_json '.metrics.stitches == .measures["stitches seen"] and .metrics.stitches + .metrics.torn_stitches == 4'
    expect_close .metrics.gap '.measures["gap seen (m)"] + 0.0002' 0.0004
}

careful_attempt_passes closure --seed 1
agrees_with_script
expect_json '.metrics.strokes == 0 and .metrics.missed_marks == 0'
expect_close .metrics.least_bite 0.004 0.0005
expect_close .metrics.most_spacing 0.0065 0.0007

clumsy_attempt_fails closure --seed 2
agrees_with_script
expect_critical torn_stitches stitches gap
expect_incidents torn force
expect_json '.metrics.mark_distance > 0.002'
