#!/usr/bin/env bash
# A careful outline leaves the margin that it meant to, and a clumsy one slips and goes through the tumour.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

careful_attempt_passes excision --seed 1
expect_json '.metrics.pieces == 2 and .metrics.lesion_removed > 0.999 and .measures["slips felt"] == 0'
expect_close .metrics.margin 0.005 0.0007
# The outline turns 3.5 mm behind the middle of the lobe, and the vein's wall is 8 mm behind it.
expect_close .metrics.clearance 0.0045 0.0007

clumsy_attempt_fails excision --seed 3
expect_json '.metrics.slips > 0 and .metrics.slips == .measures["slips felt"] and .metrics.margin < 0'
expect_critical areas.tumour areas.vein lesion_removed
expect_incidents slip breach
# The positive margin dates from when the blade met the tumour, and not from the start of its stroke.
expect_json '(.grade.criteria[] | select(.metric == "areas.tumour") | .step)
    == (.incidents[] | select(.kind == "breach" and .subject == "tumour") | .step)'
