#!/usr/bin/env bash
# The step, substep, pass, element and values are those that a diff of the two traces begins with.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
record plain.trocar
record soft.trocar --set young=1900
record other.trocar --set resolution=2

# first_difference A B OPTIONS...: the first line of A's trace that B's does not have there.
first_difference() {
    "$TROCAR" trace "$1" "${@:3}" --threads 1 >a.txt
    "$TROCAR" trace "$2" "${@:3}" --threads 1 >b.txt
    awk '(getline other <"b.txt") <= 0 || other != $0 { print; exit }' a.txt
}

revision start
revision softer young=1900
pass=$(first_difference plain.trocar soft.trocar --step 5)
place=(--step 5 --substep "$(jq .substep <<<"$pass")" --pass "$(jq -r .pass <<<"$pass")")
good=$(first_difference plain.trocar soft.trocar "${place[@]}")
bad=$(first_difference soft.trocar plain.trocar "${place[@]}")
# It does not matter which revision made the recording, or whether either did.
for recording in plain soft other; do
    expect_culprit softer $recording.trocar --good start --bad softer
    expect_json ".step == 5 and .diverged_at == 5 and .substep == $pass.substep and .pass == $pass.pass"
    expect_json \
        ".first_value | .array == $good.array and .id == $good.id and .good == $good.values and .bad == $bad.values"
    expect_json '.node == .first_node.id and .first_node.element == "node" and .first_node.good != .first_node.bad'
done
expect_json '.warnings[0] | test("recorded the scenario again")'
expect_exit 0 "step 5, substep ${place[3]}, pass ${place[5]}, " bisect plain.trocar --repo repo --good start
grep -Fx "  good  $(jq -r '.values | join(" ")' <<<"$good")" out.txt || fail "the good values are not shown"
grep -E "node [0-9]+ of 'block'" out.txt || fail "no node is named"

# A tool differs before any node does.
revision farther "young=1900 shift=0.003"
expect_culprit farther soft.trocar --good softer --bad farther
expect_json '.step == 11 and .pass == "pose" and .first_value.element == "tool" and .first_node.pass == "hold"'

# The state differs from the first step, and the passes only once the blade has cut.
revision blunt
revision sharp cutting=true
expect_culprit sharp plain.trocar --good blunt --bad sharp
step=$(jq .step out.txt)
expect_json '.diverged_at < .step and .node != null'
[[ -z $(first_difference plain.trocar worlds/cutting=true.trocar --step $((step - 1))) ]] || fail "$step is late"
[[ -n $(first_difference plain.trocar worlds/cutting=true.trocar --step "$step") ]] || fail "$step is early"
expect_exit 0 "though its passes agree" bisect plain.trocar --repo repo --good blunt --bad sharp

revision coarse
revision fine resolution=4
expect_exit 0 "a lattice, a cut" bisect plain.trocar --repo repo --good coarse --bad fine

# A revision from before the recording's format.
# shellcheck disable=SC2016 # The revision expands it.
revision old "" '[[ $file != */plain.trocar ]] || { echo "use a newer Trocar" >&2 && exit 2; }'
revision new young=1900
expect_culprit new plain.trocar --good old --bad new
expect_json '.step == 5 and (.warnings[0] | test("use a newer Trocar"))'
