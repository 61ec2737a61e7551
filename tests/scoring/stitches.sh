#!/usr/bin/env bash
# The metrics of stitches, against where the script put them and what it measured itself.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"

close_wound() {
    record closure "$@" <<'LUA'
world{ gravity = {0, 0, 0}, drag = 60 }
local pad = tissue{ box = {0.04, 0.004, 0.032}, at = {0, -0.002, 0}, voxel = 0.002, prestrain = {0, 0, 0.1} }
pad:pin{ min = {-1, -1, 0.0159}, max = {1, 1, 1} }
pad:pin{ min = {-1, -1, -1}, max = {1, 1, -0.0159} }
local function pair(x, near, far) return { from = pad:point{x, -0.002, near}, to = pad:point{x, -0.002, far} } end
-- Out of order, and the last is too weak.
local threads = { pair(0.008, -0.003, 0.007), pair(-0.006, -0.004, 0.005), pair(0, -0.003, 0.005),
                  pair(-0.01, -0.003, 0.005) }
threads[4].max_tension = 1e-3
local lips = { pad:point{0, -0.002, 0.00099}, pad:point{0, -0.002, 0.00101} }
local knife = scalpel{ edge = {{0, -0.01, 0}, {0, 0.01, 0}}, at = {-0.013, 0, 0.001} }
knife:move{ by = {0.026, 0, 0}, time = 0.1 }
knife:cutting(false)
wait(0.5)
local marks = {}
for i, x in ipairs{-0.012, -0.006, 0, 0.006} do marks[2 * i - 1], marks[2 * i] = {x, 0, -0.003}, {x, 0, 0.005} end
task{ start = now(), line = { {-0.013, 0, 0.001}, {0.013, 0, 0.001} }, marks = marks }
on("released", function() measure("tore", now() - 0.6) end)
local peak, stitches = 0, {}
for i = 1, param("count", 4) do stitches[i] = stitch(threads[i]) end
for _ = 1, 60 do
  step()
  for _, each in ipairs(stitches) do peak = math.max(peak, each:tension()) end
end
measure("peak", peak)
if stitches[1] then measure("first", stitches[1]:tension()) end
measure("gape", (lips[2]:position() - lips[1]:position()).z)
LUA
}

close_wound --set count=0
expect_exit 0 '"missed_marks":8' score closure.trocar --json
expect_json '.measures.gape > 0.002 and .strokes == [] and .metrics.mark_distance == null'
expect_near .metrics.gap .measures.gape 1e-4
open=$(jq .metrics.gap out.txt)

close_wound
expect_exit 0 '"torn_stitches":1' score closure.trocar --json
expect_json '.metrics.stitches == 3 and [.stitches[].fate] == ["holding", "holding", "holding", "tore"]'
expect_json ".metrics.gap >= .measures.gape and .metrics.gap < $open / 2"
expect_json '.metrics.missed_marks == 2 and .stitches[0].spacing == null'
expect_near .metrics.mark_distance '8e-6 | sqrt' 1e-6
expect_near .metrics.mean_mark_distance '((8e-6 | sqrt) + 0.002 + 0.001) / 6' 1e-6
expect_near .metrics.least_spacing 0.006 1e-6
expect_near '.stitches[2].spacing' 0.008 1e-6
expect_near .metrics.least_bite 0.004 1e-6
expect_near .metrics.most_bite 0.006 1e-6
expect_near '.stitches[0].tension' .measures.first 1e-9
expect_near '.metrics.peak_tension / .measures.peak' 1 0.01
expect_near '.incidents[] | select(.subject == "stitch 4").time' .measures.tore 1e-9
