#!/usr/bin/env bash
# The example goes from a folder of attempts to grades, debriefs and a cohort report.
# shellcheck source=tests/tasks/common.sh
source "$SOURCE/tests/tasks/common.sh"

example=$SOURCE/experiments/tasks/class.sh
"$example" "my class" 2 >out.txt || fail "the example ended with status $?"
cd "my class"

[[ $(grep -c 'Trainee [ABC]' gradebook.csv) == 6 ]] || fail "the gradebook lacks attempts"
graded="SELECT count(*), count(DISTINCT trainee) FROM gradebook WHERE synthetic AND verification = 'replay'"
[[ $(sqlite3 results.db "$graded") == "6|3" ]] || fail "the database lacks verified grades"
[[ $(find debriefs -name '*.html' -size +0 | wc -l) == 6 ]] || fail "not every attempt has a debrief"
for letter in A B C; do grep -qF "Trainee $letter" cohort.html || fail "the report lacks Trainee $letter"; done

"$example" . 2 2>err.txt && fail "it recorded over a class"
grep -qF "already has a class" err.txt || fail "it did not say why it stopped"
"$example" other none 2>err.txt && fail "it took a count that is no number"
grep -qF usage err.txt || fail "it did not give its usage"
