#!/usr/bin/env bash
# Grades fall with skill, and the seed alone decides an attempt.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

for seed in 1 2 3; do
    better=101
    for skill in 1 0.6 0.3 0; do
        record incision --set resolution=18 --set "skill=$skill" --seed "$seed"
        "$TROCAR" score attempt.trocar --json >out.txt || [[ $? == 1 ]]
        expect_json ".grade.score < $better"
        better=$(jq .grade.score out.txt)
    done
    jq -r .hash out.txt >>hashes.txt
done
[[ $(sort -u hashes.txt | wc -l) == 3 ]] || fail "two seeds gave one attempt"

record incision --set resolution=18 --set skill=0 --seed 3
expect_json ".hash == \"$(tail -1 hashes.txt)\""
