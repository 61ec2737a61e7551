-- A small incision in a pad of skin, fat and muscle gapes by itself. Two forceps then hold it open to show the layers.
-- Real skin is far stiffer than this, and would need many times the substeps: try --set skin=1e6.
world{ gravity = {0, 0, 0}, drag = 15, solver = param("solver", "explicit") }
local pad = tissue{ name = "muscle", preset = "muscle", box = {0.07, 0.022, 0.056}, at = {0, -0.011, 0}, voxel = 0.002,
                    mass_scale = 10,
                    skin = { thickness = 0.0012, young = param("skin", 8e4), prestrain = preset("skin").prestrain,
                             facing = {0, 1, 0} },
                    layers = { { name = "dermis", thickness = 0.0013, young = 2e4, prestrain = 0.1 },
                               { preset = "fat", thickness = 0.0065 } } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0219, 1} }
-- The pad stands for part of a larger sheet, which keeps its skin taut.
for _, side in ipairs{-1, 1} do
  pad:pin{ box = {0.0002, 0.1, 0.1}, at = {0.035 * side, 0, 0} }
  pad:pin{ box = {0.1, 0.1, 0.0002}, at = {0, 0, 0.028 * side} }
end
local lips = { pad:point{0, 0, 0.0008}, pad:point{0, 0, 0.0012} }
local function gape() return lips[2]:position().z - lips[1]:position().z - 0.0004 end

local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.02, 0.001, 0.001} }
knife:move{ by = {0, -0.0175, 0}, time = 0.05 }
knife:move{ by = {0.04, 0, 0}, time = 0.4 }
knife:move{ by = {0.002, 0.03, 0}, time = 0.05 }
wait(0.4)
-- A slit in a free sheet would open by nearly twice its length times the prestrain. The fat holds it back.
expect(measure("gape", gape()) > 0.001 and gape() < 0.008, "the incision did not gape as it should")
local areas = strokes()[1].areas
expect_near("fat cut", areas.fat, 0.04 * 0.0065, 0.1)
expect(areas.muscle > 0, "it did not reach the muscle")
capture("skin_incision-gape", { azimuth = 20, elevation = 50 })

knife:cutting(false)
knife:move{ by = {0, 1, 0} }
local open = gape()
for i, side in ipairs{-1, 1} do
  local tongs = forceps{ at = lips[i]:position() + vec{0, -0.001, 0.001 * side}, radius = 0.004,
                         rotation = { axis = {1, 0, 0}, degrees = 55 * side } }
  tongs:close()
  tongs:move{ by = {0, 0.001, 0.0055 * side}, time = 0.5, ease = true, wait = i == 2 }
end
wait(0.4)
expect_near("held open by", gape() - open, 0.011, 0.03)
expect(#pad:pieces() == 1, "the pad came apart")
capture("skin_incision", { azimuth = 55, elevation = 50, zoom = 1.1 })
