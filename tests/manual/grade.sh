#!/usr/bin/env bash
# The tutorial prints what it shows.
# shellcheck source=tests/support/pages.sh
source "$SOURCE/tests/support/pages.sh"
# shellcheck source=tests/support/tutorial.sh
source "$SOURCE/tests/support/tutorial.sh"
follow "$SOURCE/docs/tutorials/grade.md"

expect_exit 0 "" report class --labels labels.csv -o again.html --json
expect_json '.groups[0].trainees | map([.trainee, .ready]) == [["A", true], ["B", false]]'
