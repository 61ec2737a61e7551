#!/usr/bin/env bash
# What diff says of two runs whose difference is known.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
record() { "$TROCAR" run "$SOURCE/tests/diff/pull.lua" -o "$1.trocar" "${@:2}" >/dev/null; }

record a
record same --backend scalar --checkpoints 7 --seed 3
expect_exit 0 "identical over 30 steps" diff a.trocar same.trocar
expect_exit 0 "" diff a.trocar same.trocar --json
expect_json '.identical and .parameters == {"--seed": ["0", "3"]} and .distance == null'

# The held nodes go with the forceps, so they end 2 mm apart, a sixth of that more in each step of the lift.
record high --set lift=0.006
expect_exit 1 "part at step 13: the inputs differ first" diff a.trocar high.trocar
expect_exit 1 "" diff a.trocar high.trocar --json
expect_json '.first_divergence == {step: 13, what: "inputs"} and .parameters.lift == ["0.004", "0.006"]'
expect_json '.inputs | .commands == ["move", "move"] and .tool == "tongs" and .field == "position" and .unit == "m"
    and (.values[1][1] - .values[0][1] - 0.002 / 6 | fabs) < 1e-9'
expect_json '.results | .step == 13 and .body == "block" and .array == "position" and .element == "node"
    and .words[0] != .words[1] and (.values[0] | map(fabs) | max) < 0.021'
expect_json '.distance | (.series | map(.step)) == [range(13; 31)] and (.last / 0.002 - 1 | fabs) < 0.02
    and (.series[2].largest / 0.001 - 1 | fabs) < 0.02 and .series[2].time == 0.25 and .series[2].rms < 0.0005'
last=$(jq .distance.last out.txt)
record seekable --set lift=0.006 --checkpoints 7
expect_exit 1 "" diff same.trocar seekable.trocar --every 10 --json
expect_json "(.distance.series | map(.step)) == [13, 20, 30] and .distance.last == $last"

record stiff --set young=6e3
expect_exit 1 "add_tissue for body 'block' differs in young" diff a.trocar stiff.trocar
expect_exit 1 "6000 Pa" diff a.trocar stiff.trocar
record woken --set waking=true
expect_exit 1 "only woken.trocar has the command wake for body 'block'" diff a.trocar woken.trocar
expect_exit 1 "only woken.trocar has the command wake for body 'block'" diff woken.trocar a.trocar
record shorter --set cut=0.03
expect_exit 1 "" diff a.trocar shorter.trocar --json
expect_json '.positions.array | startswith("broken_edges")'
sed 's/^local tongs/forceps{ name = "spare", at = {1, 1, 1} }\n&/' "$SOURCE/tests/diff/pull.lua" >spare.lua
"$TROCAR" run spare.lua >/dev/null
expect_exit 1 "only spare.trocar has the command add_forceps for tool 'spare'" diff a.trocar spare.trocar
record long --set rest=0.3
expect_exit 1 "identical over 30 steps, and then only one goes on" diff a.trocar long.trocar

# Material is matched by its place at rest, whatever the lattice, the cuts and the rate.
cat >throw.lua <<'LUA'
world{ gravity = {0, 0, 0}, rate = param("rate", 60) }
tissue{ box = {0.04, 0.02, 0.04}, resolution = param("resolution", 8), velocity = {param("speed", 0.01), 0, 0} }
if param("cuts", false) then
  local knife = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {0.003, 0, -0.03} }
  knife:move{ by = {0, 0, 0.06}, time = 0.1, wait = false }
end
strand{ name = "thread", points = {{0, 0.1, 0}, {0.01, 0.1, 0}, {0.02, 0.1, 0}} }
wait(0.5)
LUA
"$TROCAR" run throw.lua -o slow.trocar >/dev/null
for setting in resolution=8 resolution=6 resolution=14 rate=90 cuts=true; do
    "$TROCAR" run throw.lua -o fast.trocar --force --set speed=0.02 --set "$setting" >/dev/null
    expect_exit 1 "" diff slow.trocar fast.trocar --json
    expect_json '.distance.series | length >= 15 and all((.largest / .time / 0.01 - 1 | fabs) < 1e-3
        and (.rms / .largest - 1 | fabs) < 0.01)'
done

# Tissue that is at rest shows a change of material only once something moves it.
cat >late.lua <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ name = "block", box = {0.02, 0.02, 0.02}, resolution = 4, young = param("young", 5e3) }
wait(0.1)
forceps{ name = "tongs", at = {0, 0.01, 0} }:close()
find("tongs"):move{ by = {0, 0.002, 0}, time = 0.05 }
LUA
"$TROCAR" sweep late.lua --set young=5e3,6e3 -o late >/dev/null
expect_exit 1 "" diff late/runs/*/run.trocar --every 100 --json
expect_json '.results | .step == 1 and .body == "block" and .unit == "Pa" and (.values | add | add) == 11e3'
expect_json '.positions | .step == 7 and .array == "position" and .element == "node"'

cat >fall.lua <<'LUA'
world{ gravity = {0, param("g", -1), 0} }
if param("ball", false) then
  probe{ name = "ball", sphere = 0.01, mass = 0.01 }
else
  strand{ name = "thread", points = {{0, 0, 0}, {0.01, 0, 0}, {0.02, 0, 0}} }
end
wait(0.2)
LUA
for ball in true false; do
    "$TROCAR" run fall.lua -o one.trocar --force --set ball=$ball >/dev/null
    "$TROCAR" run fall.lua -o two.trocar --force --set ball=$ball --set g=-2 >/dev/null
    expect_exit 1 "" diff one.trocar two.trocar --json
    expect_json ".inputs.field == \"gravity\" and .inputs.values == [[0, -1, 0], [0, -2, 0]] and .distance.last > 0.001
        and (.results.tool // .results.fabric) == .distance.name and .distance.name == (if $ball then \"ball\" else
        \"thread\" end) and (($ball | not) or (.distance.last / 0.02 - 1 | fabs) < 0.1)"
done

expect_exit 1 "d.png shows" diff a.trocar high.trocar -o d.png --size 160x120
expect_exit 1 "" diff a.trocar high.trocar -o early.png --size 160x120 --step 5
expect_exit 0 "" diff a.trocar same.trocar -o none.png --size 160x120 --step 5
cmp early.png none.png
! cmp -s d.png none.png || fail "the picture shows no distance"

expect_exit 0 "scalar and double are identical over 30 steps" diff a.trocar --backends scalar,double
expect_exit 0 "scalar and double are identical over 9 steps" diff a.trocar --backend double --step 9
expect_exit 2 "a second recording" diff a.trocar
expect_exit 2 "two names" diff a.trocar --backends scalar
expect_exit 2 "no backend 'gpu'" diff a.trocar --backends scalar,gpu
expect_exit 2 "for one recording" diff a.trocar high.trocar --backends scalar,double
expect_exit 2 "steps 1 to 30" diff a.trocar long.trocar --step 31
expect_exit 2 "must end in .png" diff a.trocar high.trocar -o high.trocar
expect_exit 2 "needs -o" diff a.trocar high.trocar --view top
expect_exit 2 "missing.trocar: No such file" diff a.trocar missing.trocar
sqlite3 high.trocar "UPDATE poses SET y = y + 1 WHERE step = 25 AND tool = 1"
expect_exit 2 "high.trocar: the recording was altered" diff a.trocar high.trocar
sqlite3 long.trocar "UPDATE ending SET outcome = 'aborted'"
expect_exit 2 "the end marker" diff long.trocar --backends scalar,scalar
sqlite3 same.trocar "UPDATE meta SET value = 30 WHERE key = 'rate'"
expect_exit 2 "its rate was edited" diff a.trocar same.trocar
