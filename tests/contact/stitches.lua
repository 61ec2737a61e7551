-- A stitch carries what hangs from it, tightens at its speed, tears out at its limit, and can be cut.
local function block(y)
  return tissue{ box = {0.012, 0.012, 0.012}, at = {0, y, 0}, voxel = 0.003, young = 1e5, damping = 30 }
end
local upper, lower = block(0), block(-0.02)
upper:pin{ min = {-1, 0.0059, -1}, max = {1, 1, 1} }
local weight = lower:stats().mass * 9.81
local a, b = upper:point{0, -0.004, 0}, lower:point{0, -0.017, 0}
local function span() return (a:position() - b:position()):length() end
local causes = {}
on("released", function(event) causes[event.stitch] = event.cause end)

local thread = stitch{ from = a, to = b, speed = 0.01 }
wait(0.5)
expect_near("half way", span(), 0.013 - 0.005, 0.01)
-- It also lifts the block against its damping.
expect_near("tension", thread:tension(), weight * (1 + 30 * 0.01 / 9.81), 0.005)
wait(0.6)
expect_near("the tissue between them", thread:length(), 0.002 + 0.003, 0.01)
expect(math.abs(lower:stats().max.y - upper:stats().min.y) < 1e-4, "the blocks do not meet")
thread:set{ length = 0.0045, max_tension = 20 }
wait(0.3)
local tight = measure("tight", thread:tension())
expect(tight > 5 * weight, "a short stitch does not squeeze")
thread:set{ length = 0.003, speed = 0.002, max_tension = 1.5 * tight }
local second = stitch{ from = a, to = b, length = 0.012 }
wait(1.5)
expect(causes[thread] == "tore" and thread:tension() == 0, "it did not tear out")
expect_near("the slack one took over", second:tension(), weight, 0.02)

local shears = scissors{ at = {-0.015, -0.01, 0}, rotation = { axis = {1, 0, 0}, degrees = 90 } }
shears:close{ to = 0.4, time = 0.1 }
expect(second:holding(), "the scissors cut it before they reached it")
shears:close{ time = 0.1 }
expect(causes[second] == "cut" and not second:holding(), "the scissors did not cut it")
lower:pin{ min = {-1, -1, -1}, max = {1, 1, 1} }

local taut = tissue{ box = {0.03, 0.006, 0.006}, at = {0, 0.1, 0}, voxel = 0.003, prestrain = {0.25, 0, 0} }
local across = stitch{ from = taut:point{-0.01, 0.103, 0}, to = taut:point{0.01, 0.103, 0}, speed = 1 }
step()
expect_near("unstressed", across:length(), 0.02 / 1.25, 0.005)
across:remove()
expect(causes[across] == "removed", "removing it did not tell")
