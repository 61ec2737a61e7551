-- An incision in taut skin gapes, and three stitches close it. When the middle one is cut, the others take more.
world{ gravity = {0, 0, 0}, drag = 15, solver = param("solver", "explicit") }
local pad = tissue{ name = "fat", box = {0.06, 0.014, 0.04}, at = {0, -0.007, 0}, voxel = 0.002, mass_scale = 10,
                    skin = { thickness = 0.002, young = 5e4, prestrain = 0.13, facing = {0, 1, 0} } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0139, 1} }
for _, side in ipairs{-1, 1} do
  pad:pin{ box = {0.0002, 0.1, 0.1}, at = {0.03 * side, 0, 0} }
  pad:pin{ box = {0.1, 0.1, 0.0002}, at = {0, 0, 0.02 * side} }
end
local line, bites = 0.001, {}
for i, x in ipairs{-0.008, 0, 0.008} do
  bites[i] = { from = pad:point{x, -0.001, line - 0.004}, to = pad:point{x, -0.001, line + 0.004} }
end
local lips = { pad:point{0, -0.0005, line - 0.0002}, pad:point{0, -0.0005, line + 0.0002} }
local function gap() return lips[2]:position().z - lips[1]:position().z - 0.0004 end
local view = { azimuth = 25, elevation = 50, zoom = 1.2 }

local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.015, -0.008, line} }
knife:move{ by = {0.03, 0, 0}, time = 0.3 }
knife:remove()
wait(0.4)
expect(measure("open", gap()) > 0.001, "the incision does not gape")
capture("three_stitches-open", view)

local stitches = {}
for i, bite in ipairs(bites) do
  stitches[i] = stitch{ from = bite.from, to = bite.to, length = 0.006, speed = 0.015 }
  wait(0.3)
end
wait(0.4)
expect(math.abs(measure("closed", gap())) < 0.0003, "the wound is still open, or its walls have crossed")
expect_near("bite", (bites[2].to:position() - bites[2].from:position()):length(), 0.006, 0.01)
expect_near("outer tensions", stitches[1]:tension(), stitches[3]:tension(), 0.1)
capture("three_stitches", view)

local shared = stitches[1]:tension()
stitches[2]:cut()
wait(0.4)
expect(measure("tension after the cut", stitches[1]:tension()) > 1.05 * shared, "its neighbour took none of the load")
