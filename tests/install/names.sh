#!/usr/bin/env bash
# A shipped experiment's name stands for its file, but never in place of the user's own.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

expect_exit 0 "wedge" experiments --json
expect_json '[.experiments[].name] | contains(["wedge", "tasks/incision"]) and all(test("lib|attempts") | not)'
expect_json '.experiments | all(.brief | length > 20)'
small=(--set resolution=2 --threads 1)
expect_exit 0 "" run "$SOURCE/experiments/sweeps/convergence.lua" "${small[@]}" -o by-path.trocar
hash=$(sqlite3 by-path.trocar 'SELECT hash FROM ending')
expect_exit 0 "convergence.trocar: " run sweeps/convergence "${small[@]}"
grep -qF "$hash" out.txt || fail "by name it is another run"
[[ ! -s err.txt ]] || fail "a bare name needs no note"
expect_exit 0 "so this is the shipped" run experiments/sweeps/convergence.lua "${small[@]}"
grep -qF "$hash" out.txt || fail "as the manual names it, it is another run"

echo "== A folder of that name does not count, so this sweep resumes"
mkdir sweeps
for _ in first again; do expect_exit 0 "" sweep sweeps/convergence --set resolution=2,3 -o sweeps/convergence; done

echo "== The user's own file comes first"
echo 'measure("mine", 1)' >wedge.lua
expect_exit 0 "mine" run wedge.lua
expect_exit 0 "mine" run wedge
echo 'measure("exact", 1)' >wedge
expect_exit 0 "exact" run wedge

echo "== Unknown names"
for command in run studio "sweep -o never"; do
    # shellcheck disable=SC2086 # The last has its flag.
    expect_exit 2 "did you mean 'hammock'? 'trocar experiments' lists them" $command hamock
done
expect_exit 2 "did you mean 'tasks/incision'?" run incision --json
expect_json '.error | contains("No such file")'
expect_exit 2 "./hammock.lua: No such file" run ./hammock.lua
expect_exit 2 "No such file" run tasks/lib/pad
expect_exit 2 "it is a folder" run sweeps
expect_exit 2 "did you mean 'tasks/closure'?" score by-path.trocar --rubric closure

echo "== A rubric by name"
attempt=$SOURCE/tests/fixtures/format-3.trocar
expect_exit 1 "FAIL" score "$attempt" --rubric "$SOURCE/experiments/tasks/incision.json"
mv out.txt by-path.txt
expect_exit 1 "FAIL" score "$attempt" --rubric tasks/incision
cmp out.txt by-path.txt

echo "== A bare copy of the program says what it lacks"
mkdir -p far/bin && cp "$TROCAR" far/bin
TROCAR=far/bin/trocar expect_exit 2 "install it or link to it" run hammock
TROCAR=far/bin/trocar expect_exit 0 "exact" run wedge
