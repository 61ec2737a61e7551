-- A wet steel ball is dropped into a sheet of muscle that hangs between two bars. It ends in the middle, and the
-- bars share the weight.
world{ drag = 3, solver = param("solver", "explicit") }
local g, radius, thickness = 9.81, 0.014, 0.003
local mass = 7850 * 4 / 3 * math.pi * radius ^ 3
local sheet = tissue{ name = "muscle", box = {0.12, thickness, 0.066}, voxel = 0.003, young = 3e4, damping = 20 }
local bars = {}
for i, side in ipairs{-1, 1} do
  bars[i] = sheet:pin{ box = {0.001, 0.1, 0.1}, at = {0.06 * side, 0, 0} }
  -- A pin is not drawn, so this shows where it is.
  probe{ capsule = { radius = 0.004, length = 0.09 }, at = {0.06 * side, 0, 0}, collides_with = {},
         rotation = { axis = {1, 0, 0}, degrees = 90 } }
end
local middle = sheet:point{0, thickness / 2, 0}
wait(0.5)
local empty = middle:position().y

local ball = probe{ sphere = radius, at = {0.012, radius + 0.002, 0}, mass = mass, friction = 0.05 }
wait(3)
local left, right = bars[1]:wrench().force, bars[2]:wrench().force
expect_near("weight", -left.y - right.y, g * (mass + sheet:stats().mass), 0.02)
expect_near("pull", left.x, -right.x, 0.02)
expect_near("ball to sheet", (ball:position() - middle:position()):length(), radius, 0.03)
expect(measure("sunk", empty - middle:position().y) > 0.005, "the ball did not sink the sheet")
expect(math.abs(measure("off centre", ball:position().x)) < 0.003, "the ball did not end in the middle")
capture("hammock", { azimuth = 25, elevation = 25 })
capture("hammock-forces", { view = "front", elevation = 10, colour = "stress", layers = {"forces"} })
