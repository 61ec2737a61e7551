#!/usr/bin/env bash
# exchange.sh SOLVER PEER [EMULATOR...]: this build and its peer, another build, replay each other's recordings.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

solver=$1
peer=$2
own=("${@:3}" "$TROCAR")
this_build() { "${own[@]}" "$@"; }
TROCAR=this_build
[[ -x $peer ]] || fail "there is no $peer to compare this build with: run ./setup first"

expect_exit 0 "scalar" backends --json
mapfile -t backends < <(jq -r '.backends[] | select(.usable).name | select(. != "double" and . != "cuda")' out.txt)

# expect_replay RECORDING [OPTION...]: on every CPU backend of this build, with the hash that the peer reads in it.
expect_replay() {
    local hash backend
    hash=$("$peer" info "$1" --json | jq -er .hash)
    for backend in "${backends[@]}"; do
        expect_exit 0 "$hash" replay "$@" --backend "$backend" --json
        expect_json ".identical and .finished and .backend == \"$backend\""
    done
}

# The peer bakes the blueprint, and this build reads it. The checkpoint of step 15 is in the middle of a cut.
procedure=(run "$SOURCE/tests/everywhere/procedure.lua" --set "solver=$solver" --set "blueprint=$PWD/wedge.blueprint"
    --checkpoints 5 --json)
TROCAR=$peer expect_exit 0 "tension" "${procedure[@]}" -o peer.trocar
expect_replay peer.trocar
expect_replay peer.trocar --from 17
expect_json ".from == 15"

expect_exit 0 "tension" "${procedure[@]}" -o own.trocar
expect_json ".backend == \"${backends[-1]}\""
TROCAR=$peer expect_exit 0 "identical over" replay own.trocar
TROCAR=$peer expect_exit 0 "identical from its checkpoint of step 15" replay own.trocar --from 17
# A span counts only if it ends in the very bytes of the next checkpoint.
TROCAR=$peer expect_exit 0 "identical" replay own.trocar --parallel --threads 2 --json
expect_json ".steps_in_parallel >= 20"

# The fixtures were recorded on x86-64 by earlier releases. Their grades hold, and so do their steps for as long as
# the physics is the same.
[[ $solver == explicit ]] || exit 0
expect_exit 0 "grade" score "$SOURCE/tests/fixtures/format-3.trocar" --json
jq -S '{metrics, tools, grade}' out.txt | diff - "$SOURCE/tests/fixtures/format-3.score.json"
physics_of() { sqlite3 -readonly "$1" "SELECT value FROM meta WHERE key = 'physics'"; }
for fixture in "$SOURCE"/tests/fixtures/format-*.trocar; do
    if [[ $(physics_of "$fixture") == "$(physics_of peer.trocar)" ]]; then expect_replay "$fixture"; fi
done
