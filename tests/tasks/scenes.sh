#!/usr/bin/env bash
# Each scene stands without its script, and doing nothing in it passes no rubric.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

for task in palpation incision pattern_cut excision closure; do
    record "$task" --set attempt_by=nobody
    expect_json '.warnings == []'
    expect_exit 1 "" score attempt.trocar --json
    expect_json '(.synthetic | not) and .grade.critical_errors > 0 and .metrics.path_length == 0'
    expect_json 'all(.grade.criteria[]; .advice != "")'
done

incision=$SOURCE/experiments/tasks/incision.lua
expect_exit 2 "skill goes from 0" run "$incision" --set skill=1.5
expect_exit 2 "'script' or 'nobody'" run "$incision" --set attempt_by=mouse
