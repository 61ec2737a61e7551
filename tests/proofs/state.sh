#!/usr/bin/env bash
# The build refuses a state array that the hash or a checkpoint leaves out.
# shellcheck source=tests/proofs/planting.sh
source "$SOURCE/tests/proofs/planting.sh"
target=trocar

plant engine/hash.c 'role == TC_STATE) hash =' 'role == TC_STATE && array != TC_ARRAY_anchor) hash ='
refused 'the state array anchor is not hashed'
plant engine/state/bodies.c 'role == TC_STATE)' 'role == TC_STATE && array != TC_ARRAY_velocity_fraction)'
refused 'the state array velocity_fraction is not checkpointed'
[[ ! -e build/trocar ]] || fail "the program was built"
cmake --build build --target state_proof >log.txt 2>&1 || fail "the source as it stands is refused: $(tail log.txt)"
