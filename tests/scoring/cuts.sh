#!/usr/bin/env bash
# The metrics of cuts, against the geometry of the blade's path. Voxels are 2 mm, and strokes are good to a quarter of
# one.
# shellcheck source=tests/scoring/common.sh disable=SC2016
source "$SOURCE/tests/scoring/common.sh"

# The cut drifts from 1 mm beside the line to 3 mm, and stops 10 mm short of its end.
incise() {
    record incision "$@" <<'LUA'
world{ gravity = {0, 0, 0} }
local turn = { axis = {1, 0, 0}, degrees = param("degrees", 0) }
local c, s = math.cos(math.rad(turn.degrees)), math.sin(math.rad(turn.degrees))
local function at(x, y, z) return vec(x, c * y - s * z, s * y + c * z) end
tissue{ name = "pad", box = {0.06, 0.016, 0.02}, at = at(0, -0.008, 0), rotation = turn, voxel = 0.002,
        facing = at(0, 1, 0),
        layers = { { name = "skin", thickness = 0.002 }, { name = "fat", thickness = 0.008 }, { name = "muscle" } },
        inclusions = { { name = "node", sphere = 0.002, at = at(-0.01, -0.003, -0.006) } } }
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = at(-0.02, 0.001, 0.001), rotation = turn }
task{ line = { at(-0.02, 0, 0), at(0, 0, 0), at(0.02, 0, 0) }, up = at(0, 2, 0),
      avoid = { "muscle", "node",
                { name = "nerve", capsule = { radius = 0.001, length = 0.02 }, at = at(0.004, -0.009, 0),
                  rotation = { axis = {1, 0, 0}, degrees = 90 + turn.degrees } } } }
knife:move{ to = at(-0.02, -param("depth", 0.005), 0.001), time = 0.5 }
knife:move{ by = at(0.03, 0, 0.002), time = 1.5 }
LUA
}
for degrees in 0 70; do
    incise --set "degrees=$degrees"
    expect_exit 0 '"breaches":0' score incision.trocar --json
    expect_json '(.strokes | length) == 1 and .metrics.pieces == 1 and .areas.muscle == null'
    expect_near '.strokes[0].length' 0.03 5e-4
    expect_near '.strokes[0].depth' 0.005 5e-4
    expect_near .metrics.cut_area 150e-6 15e-6
    expect_near '.strokes[0].areas.skin' 60e-6 8e-6
    expect_near .metrics.line_distance 0.003 5e-5
    expect_near .metrics.mean_line_distance 0.002 5e-5
    # It is within 2 mm of the first 15 mm of the line.
    expect_near .metrics.line_covered '15 / 40' 0.01
    expect_near .metrics.clearance 0.003 2.5e-4
    expect_json '[.incidents[].kind] == ["off_line"]'
    expect_near '.incidents[0].time' 1.25 0.04
done

incise --set depth=0.011
expect_exit 0 '"breaches":2' score incision.trocar --json
expect_near .metrics.clearance -0.001 2.5e-4
expect_near .areas.muscle 30e-6 8e-6
expect_near '.incidents[] | select(.subject == "nerve").time' '0.5 + 0.023 / 0.02' 0.04

# A stab makes no wall and so no stroke, but it goes through what is in its way.
record stab <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ box = {0.02, 0.016, 0.02}, at = {0, -0.008, 0}, voxel = 0.002, facing = {0, 1, 0},
        layers = { { name = "fat", thickness = 0.01 }, { thickness = 0.004 }, { name = "deep" } } }
task{ avoid = { "layer2", "deep", { name = "vessel", sphere = 0.001, at = {0.001, -0.005, 0.001} } } }
scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {0.001, 0.002, 0.001} }:move{ by = {0, -0.014, 0}, time = 1.4 }
LUA
echo '{"items": [{"metric": "areas.layer2", "max": 0}], "critical": [{"metric": "areas.Fat", "max": 0}]}' >areas.json
expect_exit 1 "critical error 1 names areas.Fat, and this recording has no 'Fat': did you mean 'fat'?" \
    score stab.trocar --rubric areas.json --json
expect_json '.strokes == [] and [.incidents[].subject] == ["vessel", "layer2"]
    and [.grade.criteria[].met] == [true, false]'
expect_near .metrics.cut_depth 0.012 2.5e-4
expect_near '.incidents[0].time' 0.6 0.04
expect_near '.incidents[1].time' 1.2 0.04

# A punch through a slab, round a lump that is off its centre.
punch() {
    record punch "$@" <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ box = {0.04, 0.012, 0.04}, voxel = 0.002,
        inclusions = { { name = "lump", sphere = 0.004, at = {param("x", 0.003), 0, 0} } } }
local line = {}
for i = 0, 90 do line[i + 1] = {0.011 * math.cos(i * math.pi / 45), 0.006, 0.011 * math.sin(i * math.pi / 45)} end
task{ line = line, lesion = "lump" }
local knife = scalpel{ edge = {{0, -0.01, 0}, {0, 0.01, 0}}, at = {0.0101, 0, 0} }
knife:move{ turn = { axis = {0, 1, 0}, degrees = param("degrees", 370) }, about = {0, 0, 0}, time = 1.5 }
LUA
}
lump='4 / 3 * $pi * 64e-9'
disc='$pi * 0.0101 * 0.0101 * 0.012'
punch
expect_exit 0 '"lesion_removed":1,' score punch.trocar --json
expect_json '.metrics.pieces == 2 and .metrics.line_covered == 1 and .incidents == []'
expect_near .metrics.margin 0.0031 5e-5
expect_near .metrics.line_distance 0.0009 5e-5
expect_near .metrics.healthy_removed "$disc - $lump" 4e-8

punch --set x=0.0101
expect_exit 0 '"breach"' score punch.trocar --json
expect_near .metrics.margin -0.004 3e-4
# The wall curves away from the lump's middle plane by z^2 / 2R, which over that disc averages r^2 / 8R.
expect_near .metrics.lesion_removed '0.5 - 3 * 0.004 / (32 * 0.0101)' 0.02

punch --set degrees=180
expect_exit 0 '"lesion_removed":0,' score punch.trocar --json
expect_json '.metrics.pieces == 1 and .metrics.healthy_removed == 0'
expect_near .metrics.line_covered '0.5 + 2 * (0.002 * 0.002 - 0.0009 * 0.0009 | sqrt) / (2 * $pi * 0.01054)' 0.01

record others <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ name = "duct", box = {0.008, 0.008, 0.008}, at = {0.02, 0, 0}, resolution = 4 }
tissue{ name = "spared", box = {0.008, 0.008, 0.008}, at = {0, 0, 0.05}, resolution = 4 }
strand{ name = "vessel", points = { {0, 0, -0.01}, {0, 0, 0}, {0, 0, 0.01} } }
task{ avoid = { "duct", "spared", "vessel" } }
scalpel{ edge = {{0, -0.01, 0}, {0, 0.01, 0}}, at = {-0.01, 0, 0.001} }:move{ by = {0.04, 0, 0}, time = 0.5 }
LUA
expect_exit 0 '"breaches":2' score others.trocar --json
expect_json '[.incidents[].subject] == ["vessel", "duct"]'

# Older formats give what they hold, and no more.
expect_exit 0 '"strokes":[{' score "$SOURCE/tests/fixtures/format-2.trocar" --verify --json
expect_json '.metrics.cut_area > 0 and .metrics.stitches == null and .verification == "replay"'
expect_exit 0 '"strokes":[]' score "$SOURCE/tests/fixtures/format-1.trocar" --json
expect_json '.metrics.path_length > 0 and .metrics.cut_area == null'

# Going back along a cut adds next to nothing to it.
record retraced <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ box = {0.06, 0.016, 0.016}, at = {0, -0.008, 0}, voxel = 0.004 }
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {-0.02, -0.01, 0.001} }
for _, way in ipairs{1, -1, 1, -1} do knife:move{ by = {0.04 * way, 0, 0}, time = 0.5 } end
LUA
expect_exit 0 '"strokes":1' score retraced.trocar --json
expect_near .metrics.cut_length 0.04 0.002
