#!/usr/bin/env bash
# Fabrics reach the recording and replay with no other file; presets load as they were saved; bad input is named.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

line='points = { {0, 0, 0}, {0.05, 0, 0} }'
commands() { sqlite3 "$1" "SELECT kind, fields, hex(mesh) FROM commands"; }

mkdir results
cat >save.lua <<END
sheet{ grid = 0.02, particles = 4, preset = "membrane", damping = { {0.1, 2}, {0.7, 9} }, travel = 0.01,
       normal = {1, 2, 3}, collides_with = {1, 5}, colour = {1, 0.5, 0}, teleport_angle = 30 }:save_preset("mine")
step()
END
printf 'sheet{ grid = 0.02, particles = 4, preset = param("preset", "results/mine.json") }\nstep()\n' >load.lua
expect_exit 0 "hash" run save.lua -o results/save.trocar
jq -e '.thickness == 0.0004 and .backstop == false and .colour == "#ff8000"' results/mine.json >/dev/null ||
    fail "the preset is not as it was written"
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' results/mine.json; } >windows.json
for preset in results/mine.json windows.json; do
    expect_exit 0 "hash" run load.lua -o load.trocar --force --set preset=$preset
    [[ $(commands load.trocar) == "$(commands results/save.trocar)" ]] || fail "$preset gives other commands"
done

# A preset that cannot be written whole leaves the last one as it was. The limit is 1 KiB.
cp results/mine.json kept.json
echo "strand{ $line, damping = {1, 2, 7}, friction = {0.1, 0.7} }:save_preset('mine')" >again.lua
(ulimit -f 1 && expect_exit 2 "File too large" run again.lua -o results/again.trocar)
grep -q "mine.json" err.txt || fail "it was not the preset that failed"
cmp kept.json results/mine.json || fail "a failed write spoilt the preset"
[[ -z $(find results -name '*.part') ]] || fail "a failed write left its draft"

printf 'v 0 0 0\nv 20 0 0\nv 20 0 20\nv 0 0 20\nf 1 3 2\nf 1 4 3\n' >patch.obj
cat >all.lua <<END
local hand = frame{ name = "hand" }
local cord = strand{$line, particles = 6, root = hand, name = "cord", preset = "windows.json", teleport_distance = 0.1}
sheet{ mesh = "patch.obj", units = "mm", at = {0, 0.1, 0}, pin = { 1 } }
needle{ at = {0, 0.2, 0}, thread = { points = { {0.008, 0.19, 0}, {0.02, 0.19, 0} } } }
local corners = { vec(0, -0.1, 0), vec(0.1, -0.1, 0), vec(0, -0.1, 0.1) }
local plate = moving_mesh{ vertices = corners, triangles = { {1, 3, 2} } }
flow{ sphere = 0.1, on = hand, direction = {0, 0, 1}, turbulence = 0.5 }
corners[1].y = -0.09
plate:pose{ points = corners, time = 0.1 }
hand:move{ by = {0, 0, 0.5} }
cord:remove()
capture("all", { size = {160, 90} })
END
expect_exit 0 "hash" run all.lua -o all.trocar
expect_exit 0 "hash" run all.lua -o other.trocar --seed 7
seed_of() { sqlite3 "$1" "SELECT fields ->> 'seed' FROM commands WHERE kind = 'set_flow'"; }
[[ $(seed_of all.trocar) != "$(seed_of other.trocar)" ]] || fail "a flow ignores the run's seed"
expect_exit 0 "hash" run all.lua -o all.trocar --force
rm patch.obj windows.json
expect_exit 0 "identical" replay all.trocar --backend scalar
expect_exit 0 "again.png" render all.trocar --capture all -o again.png
cmp all.png again.png || fail "the replay draws another picture"
[[ $(sqlite3 all.trocar "SELECT step, text ->> 'fabric' FROM events WHERE kind = 'teleported'") == "7|0" ]] ||
    fail "the teleport is not recorded"
expect_exit 0 "strand    cord: 6 particles" info all.trocar
expect_exit 0 "fabrics" info all.trocar --json
expect_json '[.fabrics[].kind][0:3] == ["strand", "sheet", "needle"] and .fabrics[1].particles == 4
    and .tools[0].kind == "frame"'

# refused WORDS LINE: the line is the scenario's second.
refused() {
    printf 'local cord, hand = strand{ %s, particles = 5 }, frame{ name = "hand" }\n%s\n' "$line" "$2" >bad.lua
    expect_exit 2 "$1" run bad.lua -o bad.trocar --force
    grep -q '^bad.lua:2: ' err.txt || fail "no place in: $(cat err.txt)"
}
refused "points 2 and 3 are the same" "strand{ points = { {0, 0, 0}, {0.1, 0, 0}, {0.1, 0, 0} } }"
refused "strand 2: point 2 {0, 50, 0} is outside the world" \
    "sheet{ strands = { {{0, 0, 0}, {0, 1, 0}}, {{1, 0, 0}, {0, 50, 0}} } }"
refused "no area" "sheet{ mesh = { vertices = { {0, 0, 0}, {0.1, 0, 0}, {0.2, 0, 0} }, triangles = { {1, 2, 3} } } }"
refused "no area" "moving_mesh{ vertices = { {0, 0, 0}, {0.1, 0, 0} }, triangles = { {1, 2, 2} } }"
refused "points must be a list of points" "strand{}"
refused "over the 1048576 particles" "sheet{ grid = 1, particles = 100000 }"
refused "give particles or spacing, not both" "strand{ $line, particles = 3, spacing = 0.01 }"
refused "damping: the curve is out of order: depth 0.2 comes after 0.5" "cord:set{ damping = { {0.5, 1}, {0.2, 2} } }"
refused "depths must be from 0 to 1, not 50" "cord:set{ damping = { {0, 1}, {50, 2} } }"
refused "radius must be from 5e-06 to 0.1, not 2" "cord:set{ radius = {0.001, 2} }"
refused "all numbers, or all { depth, value } pairs" "cord:set{ damping = { root = 1, tip = 2 } }"
refused "young must be a number or a curve" "cord:set{ young = false }"
refused "give radius or thickness, not both" "cord:set{ radius = 0.001, thickness = 0.001 }"
refused "sleep must be true or false" "cord:set{ sleep = 1 }"
refused "sleep is a setting of the whole fabric" "cord:set{ particle = 1, sleep = false }"
refused "did you mean 'bending'?" "strand{ $line, bendng = 1 }"
refused "did you mean 'corners'?" "sheet{ grid = 0.1, pin = 'corner' }"
refused "no particle is in that region" "strand{ $line, pin = { min = {1, 1, 1}, max = {2, 2, 2} } }"
refused "root: 'hand'" "hand:remove() strand{ $line, root = hand }"
refused "root must be a tool, a frame, or a material point" "strand{ $line, root = cord }"
refused "there is no particle 0: it has 5" "cord:position(0)"
refused "there is no particle -6" "cord:pin(-6)"
refused "there is no segment 5: it has 4" "cord:tension(5)"
refused "must be a whole number" "cord:release(1.5)"
refused "needs a point for each, not 2" "cord:pose{ $line }"
refused "removed" "cord:remove() cord:length()"
refused "is not a needle" "cord:tip()"
refused "is listed twice" "sheet{ strands = { cord, cord } }"
refused "a sheet needs at least 2 strands" "sheet{ strands = { cord } }"
refused "arc, in degrees, must be from 10 to 300" "needle{ arc = math.pi }"
refused "fluid must be" "flow{ fluid = 'saline' }"
refused "a radial flow has no direction" "flow{ radial = 0.1, direction = {1, 0, 0} }"
refused "no slash" "cord:save_preset('../mine')"
refused "did you mean 'catheter'?" "cord:set{ preset = 'cathetre' }"

bad_preset() {
    printf '%b' "$2" >bad.json
    refused "bad.json: $1" "cord:set{ preset = 'bad.json' }"
}
bad_preset "unknown key 'youngs_modulus': did you mean 'young'?" '{ "youngs_modulus": 1e5 }'
bad_preset "it is not valid JSON, at line 3" '{\n"young": 1,\n"radius" 2\n}'
bad_preset "young is given twice" '{ "young": 1, "young": 2 }'
bad_preset "young must be a number or a curve" '{ "young": "1e5" }'
bad_preset "young: the curve is out of order" '{ "young": [[1, 5], [0, 6]] }'
bad_preset "a preset must be one JSON object" '[1]'

# Forty sheets in one place, each so thick that all its parts touch.
refused "more than the limit of 4194304 contacts" \
    "for _ = 1, 40 do sheet{ grid = { size = 0.001, particles = 8 }, thickness = 0.02 } end step()"
