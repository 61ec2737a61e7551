#!/usr/bin/env bash
# A tolerance passes over small changes, in distance, in a measure or in speed.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
record plain.trocar

revision start
revision small shift=0.0021
revision large shift=0.005
revision end shift=0.005
range=(--good start --bad end)

expect_culprit small plain.trocar "${range[@]}"
expect_culprit small plain.trocar "${range[@]}" --tolerance 0.05mm --samples 2
expect_culprit large plain.trocar "${range[@]}" --tolerance 1
expect_json '.mode == "distance" and .value > 0.00299 and .value < 0.0036 and .step == 11 and .node != null'
# The only steps that are sampled are the first, and the last, when the block is asleep and in no trace.
expect_exit 0 "no pass ran" trace plain.trocar --step 112
expect_culprit large plain.trocar "${range[@]}" --tolerance 2.9 --samples 1
expect_json '(.value - 0.003 | fabs) < 1e-5'
expect_exit 1 "has moved by 3 mm" bisect plain.trocar --repo repo "${range[@]}" --tolerance 3.1 --samples 1

expect_culprit small plain.trocar "${range[@]}" --tolerance top=0.00005
expect_culprit large plain.trocar "${range[@]}" --tolerance top=0.001
expect_json '.mode == "measure" and (.value - .tested[0].value - 0.003 | fabs) < 1e-5'
expect_culprit large plain.trocar "${range[@]}" --tolerance top=10%
expect_exit 1 "nothing to find" bisect plain.trocar --repo repo "${range[@]}" --tolerance top=30%

# The script runs again with its seed and parameters, as text, though its file has since been edited.
cp "$SOURCE/tests/bisect/block.lua" mine.lua
# shellcheck disable=SC2016 # It is meant to stay as it is.
"$TROCAR" run mine.lua --seed 7 --set 'label=a=$(b) "c"' --threads 1 --json >mine.json
sed -i '1i error("edited")' mine.lua
revision longer "shift=0.005 label=abc"
expect_culprit longer mine.trocar --good large --bad longer --tolerance luck=0
expect_json ".tested[0].value == $(jq .measures.luck mine.json)"
expect_exit 2 "edited" bisect mine.trocar --repo repo --good large --tolerance luck=0 --scenario mine.lua

# These revisions only wait, for many times as long as any noise, so this times no code of ours.
revision quick "" 'exit_early() { [[ $* != *--substep=0* ]] || exit 0; }; exit_early "$@"'
revision slow "" 'exit_late() { [[ $* != *--substep=0* ]] || exec sleep 0.7; }; exit_late "$@"'
expect_culprit slow plain.trocar --good quick --bad slow --slower
expect_json '.mode == "speed" and .value > 1.1 and .slowdown > 1.1 and .step == null'
expect_exit 1 "nothing to find" bisect plain.trocar --repo repo --good quick --bad slow --slower --tolerance 1e7%
