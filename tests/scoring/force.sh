#!/usr/bin/env bash
# The metrics of force, against a known weight.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"

# Forceps hold all of an 8 g cube, while gravity changes.
echo '{"parameters": {"force_limit": 0.2}, "items": [{"metric": "peak_force", "max": 0.3}]}' >rubric.json
record weight <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ box = {0.02, 0.02, 0.02}, resolution = 2, density = 1000, sleep = false }
local hand = forceps{ name = "hand", radius = 0.05 }
hand:close()
task{ tools = { hand }, rubric = "rubric.json" }
for _, spell in ipairs{ {0, 1}, {10, 1}, {30, 0.5}, {10, 1}, {50, 0.25} } do
  world{ gravity = {0, -spell[1], 0} }
  wait(spell[2])
end
LUA
expect_exit 1 '"passed":false' score weight.trocar --json
expect_near .metrics.peak_force 0.4 1e-4
expect_near .metrics.impulse '0.008 * 47.5' 1e-4
expect_near .metrics.mean_force '0.008 * 47.5 / 2.75' 1e-4
expect_near .metrics.force_spell_time 0.75 1e-9
expect_json '.metrics.force_spells == 2 and [.incidents[] | .kind] == ["force", "force"]'
expect_near '.incidents[0].time' 2 1e-9
expect_near '.incidents[0].value' 0.24 1e-4
expect_near '.incidents[1].time' 3.5 1e-9
expect_near '.incidents[1].duration' 0.25 1e-9
expect_json '.grade.criteria[0].time > 3.5'

record slip <<'LUA'
world{ gravity = {0, 0, 0} }
local strip = tissue{ box = {0.03, 0.004, 0.008}, resolution = 15, young = 2e4 }
strip:pin{ min = {0.012, -1, -1}, max = {1, 1, 1} }
local jaws = grasper{ name = "jaws", at = {-0.016, 0, 0}, force = 0.05, friction = 0.2 }
on("released", function(event) if event.cause == "slipped" then measure("slipped", now()) end end)
jaws:close{ time = 0.2 }
jaws:move{ by = {-0.02, 0, 0}, time = 0.6 }
LUA
expect_exit 0 '"slip"' score slip.trocar --json
expect_json '.metrics.slips == 1 and .incidents[0].subject == "jaws"'
expect_near '.incidents[0].time' .measures.slipped 1e-9

# The first press is harder, but the last says where the lump is believed to be.
record press <<'LUA'
local pad = tissue{ box = {0.06, 0.012, 0.03}, at = {0, -0.006, 0}, voxel = 0.003,
                    inclusions = { { name = "lump", sphere = 0.004, at = {0.009, -0.007, 0} } } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.012, 1} }
local finger = probe{ sphere = 0.008, at = {-0.015, 0.009, 0} }
task{ lesion = "lump" }
for _, press in ipairs{ {-0.015, 0.004}, {0.003, 0.003} } do
  finger:move{ to = {press[1], 0.009, 0}, time = 0.1 }
  finger:move{ by = {0, -press[2], 0}, time = 0.2 }
  finger:move{ by = {0, press[2], 0}, time = 0.2 }
end
LUA
expect_exit 0 "lesion_distance" score press.trocar --json
expect_near .metrics.lesion_distance 0.006 3e-4
