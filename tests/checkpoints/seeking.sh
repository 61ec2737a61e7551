#!/usr/bin/env bash
# Starting from a checkpoint gives what starting from the beginning does: in a replay, a picture and a branch.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
theatre=$SOURCE/tests/exports/theatre.lua

expect_exit 0 "" run "$theatre" -o plain.trocar --checkpoints 0 --json
hash=$(jq .hash out.txt)
expect_exit 0 "$hash" run "$theatre" -o run.trocar --checkpoints 3 --json
expect_exit 0 "" info run.trocar --json
expect_json ".checkpoints == 7 and .parent == null"

for from in 0 2 3 11 20; do
    expect_exit 0 "$hash" replay run.trocar --from $from --json
    expect_json ".identical and .from == (if $from == 20 then 20 else $from - $from % 3 end) and .steps == 20"
done
expect_exit 0 "$hash" replay plain.trocar --from 11 --json
expect_json ".from == 0"
expect_exit 0 "$hash" replay run.trocar --parallel --threads 2 --json
expect_json ".identical and .steps_in_parallel >= 18"
expect_exit 2 "there is no step 21" replay run.trocar --from 21

for step in 6 7 16 20; do
    for name in plain run; do
        "$TROCAR" render $name.trocar -o $name.png --step $step --size 160x120 --layers sweep
    done
    cmp plain.png run.png
done

cat >stages.lua <<'LUA'
local stage = param("stage", "both")
if stage ~= "second" then
  local block = tissue{ name = "block", box = {0.04, 0.02, 0.02}, voxel = 0.005 }
  block:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
  strand{ name = "line", points = { {0, 0.05, 0}, {0.03, 0.05, 0} }, particles = 6, pin = "root" }
  scalpel{ name = "knife", edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {0.007, 0, -0.02} }
  find("knife"):move{ by = {0, 0, 0.02}, time = 0.1 }
  wait(0.1)
end
find("knife"):move{ by = {0, 0, stage == "first" and -0.02 or 0.02}, time = 0.1 }
wait(0.1)
measure("pieces", #find("block"):pieces())
measure("tip", find("line"):position(-1).y)
LUA
expect_exit 0 "" run stages.lua -o whole.trocar --json
whole=$(jq -c '[.hash, .steps, .measures]' out.txt)
expect_json ".measures.pieces == 2"
for every in 0 4 5; do
    "$TROCAR" run stages.lua -o parent.trocar --force --set stage=first --checkpoints $every
    kept=$(cksum <parent.trocar)
    expect_exit 0 "" run stages.lua -o child.trocar --force --set stage=second --from parent.trocar --step 12 --json
    expect_json "[.hash, .steps, .measures] == $whole"
    [[ $(cksum <parent.trocar) == "$kept" ]] || fail "a branch changed its parent"
    expect_exit 0 "identical over 24 steps" diff whole.trocar child.trocar
done
expect_exit 1 "part at step 13" diff parent.trocar child.trocar
expect_exit 2 "there is no step 25" run stages.lua -o late.trocar --from parent.trocar --step 25
expect_exit 2 "cannot replace the recording" run stages.lua -o parent.trocar --force --from parent.trocar
expect_exit 2 "--step needs --from" run stages.lua --step 3
mv parent.trocar elsewhere.trocar
expect_exit 0 "identical" replay child.trocar --parallel
expect_exit 0 "parent.trocar" info child.trocar

# A branch has what its parent did after the last step, and none of the first step's moves.
cat >first.lua <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ name = "block", box = {0.02, 0.02, 0.02}, resolution = 4 }
forceps{ name = "tongs", at = {0, 0.02, 0} }:move{ by = {0, -0.01, 0}, time = 0.05 }
find("tongs"):close()
probe{ name = "late", sphere = 0.001, at = {1, 0, 0} }
measure("kept", 7)
LUA
echo 'find("tongs"):move{ by = {0, 0.002, 0}, time = 0.05 } measure("late", find("late"):position().x)' >second.lua
cat first.lua second.lua >joined.lua
expect_exit 0 "" run joined.lua --json
whole=$(jq -c '[.hash, .measures]' out.txt)
"$TROCAR" run first.lua
expect_exit 0 "" run second.lua --from first.trocar --json
expect_json "[.hash, .measures] == $whole"
echo 'step() expect_near("height", find("tongs"):position().y, 0.02, 1e-9)' >still.lua
expect_exit 0 "height" run still.lua --from first.trocar --step 0

# What was made after a snapshot is not listed twice.
cat >twice.lua <<'LUA'
local empty = snapshot()
for _ = 1, 2 do
  restore(empty)
  strand{ points = { {0, 0, 0}, {0.03, 0, 0} } }
  step()
end
LUA
"$TROCAR" run twice.lua
expect_exit 0 "" info twice.trocar --json
expect_json '(.fabrics | map(.name)) == ["strand1"]'

# Checkpoints that an earlier release wrote still load, for as long as the physics is the same.
fixture=$SOURCE/tests/fixtures/format-2-checkpoints.trocar
physics=$(jq .physics out.txt)
expect_exit 0 "" info "$fixture" --json
if [[ $(jq .physics out.txt) == "$physics" ]]; then
    expect_exit 0 "identical from its checkpoint of step 10" replay "$fixture" --from 15
fi
