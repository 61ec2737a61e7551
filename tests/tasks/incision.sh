#!/usr/bin/env bash
# A careful stroke keeps its line and depth, and a clumsy one strays into the artery.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

of_buried_tip() { query "SELECT $1 FROM poses_si WHERE name = 'knife' AND y < 0"; }

# The tissue gives a little before it parts, so the cut is near the track of the tip, and not on it.
agrees_with_script() {
    expect_json '.metrics.strokes == .measures["strokes meant"]'
    expect_close .metrics.cut_depth "$(of_buried_tip '-min(y)')" "$1"
    expect_close .metrics.line_distance "$(of_buried_tip 'max(sqrt(z * z + pow(max(abs(x) - 0.02, 0), 2)))')" "$1"
}

careful_attempt_passes incision --seed 1
agrees_with_script 0.0005
expect_close .metrics.cut_length 0.04 0.002
expect_close '.areas.skin + .areas.ink' '0.04 * 0.002' 1e-5

clumsy_attempt_fails incision --seed 2
agrees_with_script 0.0015
expect_critical breaches
expect_incidents off_line
expect_json '.areas.artery > 0 and .metrics.strokes > 2 and any(.incidents[]; .subject == "artery")'
