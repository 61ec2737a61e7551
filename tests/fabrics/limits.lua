-- The limits on angle, travel and distance from a pin, the backstop, and the spring mode.
local function rod(z, keys)
  keys.points, keys.particles = { {0, 0, z}, {0.04, 0, z} }, 5
  keys.pin, keys.damping = keys.pin or "root", keys.damping or 20
  return strand(keys)
end
local angled = rod(0, { angle_limit = 10 })
local leashed = rod(0.1, { travel = {0, 0.004} })
local stopped = rod(0.2, { backstop = 0.002, backstop_radius = 1 })
local tethered = rod(0.3, { young = 100, tether = 1.2 })
local springy = rod(0.4, { pin = "all", spring = 5, young = 1 })
local caged = rod(0.5, { pin = "all", spring = 2, spring_radius = 0.01, spring_limit = 0.003 })
local noisy = rod(0.6, { pin = "all", spring = 5, spring_noise = 0.5, young = 1 })
local upright = rod(0.7, { gravity_falloff = 1 })
wait(1.5)

for i = 1, 4 do
  local link = angled:position(i + 1) - angled:position(i)
  expect_near("angle of link " .. i, math.deg(math.atan(-link.y, link.x)), 10 * i, 0.03)
end
expect_near("travel of the tip", (leashed:position(5) - {0.04, 0, 0.1}):length(), 0.004, 0.01)
expect_near("depth of the backstop", stopped:position(5).y, -0.002, 0.01)
expect_near("length on a tether", -tethered:position(5).y, 0.048, 0.01)
expect_near("sag on a spring", -springy:position(3).y, 9.81 / (2 * math.pi * 5) ^ 2, 0.01)
expect_near("limit along the normal", -caged:position(3).y, 0.003, 0.01)
expect(measure("spread", noisy:stats().max.y - noisy:stats().min.y) > 0.001, "they are all in step")
expect(math.abs(upright:position(5).y) < 1e-6, "gravity did not fall off")

local chain = strand{ points = { {0, 0, 1}, {0.1, 0, 1} }, particles = 41, pin = "root", angle_limit = 1, damping = 10 }
wait(1)
expect_near("height of a long chain at its limits", chain:position(-1).y,
            -0.0025 * math.sin(math.rad(20)) * math.sin(math.rad(20.5)) / math.sin(math.rad(0.5)), 0.01)
