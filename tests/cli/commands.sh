#!/usr/bin/env bash
# Each subcommand as a user meets it: its output, its JSON and its exit status.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

expect_exit 0 "physics revision" --version
expect_exit 2 "Usage"
for command in run replay trace info backends bench; do expect_exit 0 "Usage: trocar $command" "$command" --help; done
expect_exit 2 "did you mean 'replay'" relpay x
expect_exit 2 "did you mean --threads" run x.lua --thraeds 2
expect_exit 2 "whole number" run x.lua --threads many
expect_exit 0 "scalar" backends --json
expect_json '[.backends[].name][:5] == ["scalar", "avx2", "avx512", "neon", "cuda"]
    and all(.backends[]; .usable or .reason)'
mapfile -t usable < <(jq -r '.backends[] | select(.usable).name' out.txt)
missing=$(jq -r 'first(.backends[] | select(.usable | not).name)' out.txt)

# A recording stands alone.
mkdir scene
cp "$SOURCE/tests/fixtures/format-1.lua" "$SOURCE/tests/fixtures/wedge.obj" scene
expect_exit 0 "hash" run scene/format-1.lua -o a.trocar --set young=5000 --json
expect_json '.steps == 47 and .measures.force > 0 and (.warnings | length == 1 and (.[0] | test("missing normals")))
    and .seconds > 0'
hash=$(jq -r .hash out.txt)
rm -r scene
for backend in "${usable[@]}"; do
    expect_exit 0 "$hash" replay a.trocar --backend "$backend" --json
    expect_json ".identical and .finished and .backend == \"$backend\" and .steps == 47"
    "$TROCAR" trace a.trocar --step 42 --backend "$backend" >"trace-$backend.txt"
    cmp trace-scalar.txt "trace-$backend.txt"
done
expect_exit 125 "cannot run here" replay a.trocar --backend "$missing"
expect_exit 0 "$hash" info a.trocar --json
expect_json '.parameters.young == 5000 and .bodies[0].name == "slab" and (.tools[1].path_length - 0.008 | fabs) < 1e-9'
expect_exit 0 "peak force" info a.trocar
nodes=$(sqlite3 a.trocar "SELECT sum(nodes) FROM bodies")
expect_exit 0 '"array":"force"' trace a.trocar --step 42 --substep 3 --pass elements
jq -se "length == $nodes and (map(.values[1] | tonumber) | add == 0 and max > 0)" out.txt >/dev/null || fail "forces"
expect_exit 2 "did you mean 'elements'" trace a.trocar --step 42 --pass element
expect_exit 2 "no step 48" trace a.trocar --step 48
expect_exit 0 "volume" info "$SOURCE/tests/fixtures/wedge.obj" --json
expect_json '.closed and .volume == 16000 and .likely_units == "mm"'

sqlite3 a.trocar "UPDATE steps SET state_hash = '0' WHERE step = 30"
expect_exit 1 "diverges at step 30" replay a.trocar --json
expect_json '(.identical | not) and .first_divergence.step == 30'
sqlite3 a.trocar "UPDATE meta SET value = 0 WHERE key = 'physics'"
expect_exit 1 "revision 0, and this is revision" replay a.trocar

# A failed expectation lets the run finish, and print keeps out of the JSON.
printf 'print("hello")\nexpect(false, "not so")\nstep()\nmeasure("third", 1 / 3)\n' >failing.lua
expect_exit 1 "failing.lua:2: failed: not so" run failing.lua --json
expect_json '.steps == 1 and .measures.third == 1 / 3 and .recording == "failing.trocar"'
expect_exit 1 "failing-2.trocar" run failing.lua

# The seed, and nothing else about the process, decides the hash.
hash_of() {
    "$TROCAR" run "$SOURCE/tests/scripting/sandbox.lua" -o seeded.trocar --force --json --seed "$1" | jq -r .hash
}
[[ $(hash_of 7) == "$(hash_of 7)" && $(hash_of 7) != "$(hash_of 8)" ]] || fail "seeds"

# As Windows saves it, and with a mesh named from where the user is.
cp "$SOURCE/tests/fixtures/wedge.obj" "my organ.obj"
printf '\xEF\xBB\xBFstep()\r\nmeasure("one", 1)\r\n' >windows.lua
expect_exit 0 "one" run windows.lua
expect_exit 0 "stiffness" run "$SOURCE/experiments/palpation.lua" --set "mesh=my organ.obj" --set units=mm \
    --set resolution=12

# Every format's fixture opens whole. Its steps match for as long as the physics is the same.
expect_exit 0 "completed" info "$SOURCE/tests/fixtures/format-1.trocar" --json
expect_json '.steps == 47 and .measures.force > 0 and (.tools | length) == 3'
"$TROCAR" replay "$SOURCE/tests/fixtures/format-1.trocar" --json >out.txt || true
expect_json '.identical or .recorded_physics < .physics'

# Parameters may differ in case alone.
echo "measure('sum', param('aa', 1) + param('AA', 10))" >case.lua
expect_exit 0 '"sum":12' run case.lua --set aa=2 --json
