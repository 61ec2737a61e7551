#!/usr/bin/env bash
# A careful finger finds the lump wherever the seed hid it, and a clumsy one jabs.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

lump() { query "SELECT (fields ->> '\$.position[$1]') / pow(2, 40) FROM commands WHERE kind = 'add_inclusion'"; }

# The scorer takes the centre of contact, which a deep press shifts toward the lump, and the script that of the finger.
agrees_with_script() {
    expect_close .metrics.lesion_distance \
        "hypot(.measures[\"answer x\"] - ($(lump 0)); .measures[\"answer z\"] - ($(lump 2)))" "$1"
    expect_close .metrics.peak_force '.measures["hardest press"]' 0.01
}

careful_attempt_passes palpation --seed 1
agrees_with_script 0.0005
expect_json '.metrics.lesion_distance < 0.002'
first=$(lump 0)

record palpation --seed 4
expect_exit 0 "" score attempt.trocar --json
expect_json ".metrics.lesion_distance < 0.002 and ($first - ($(lump 0)) | fabs) > 0.02"

clumsy_attempt_fails palpation --seed 1
agrees_with_script 0.002
expect_critical peak_force
expect_incidents force
expect_json '.metrics.lesion_distance > 0.004'
