-- Tissue on tissue, a free box on tissue and a free box on the floor each hold under their friction angle, and past it
-- slide with the acceleration g (sin θ - μ cos θ). Gravity is tilted in place of the slope.
local mu = 0.4
local function tilt(degrees)
  local angle = math.rad(degrees)
  world{ gravity = {9.81 * math.sin(angle), -9.81 * math.cos(angle), 0} }
  return 9.81 * (math.sin(angle) - mu * math.cos(angle))
end
floor{ y = -0.1, friction = mu }
local bed = tissue{ box = {0.12, 0.004, 0.06}, at = {0.04, -0.002, 0}, voxel = 0.004, young = 5e4, friction = 0.8 }
bed:pin{ min = {-1, -1, -1}, max = {1, -0.0039, 1} }
local slab = tissue{ box = {0.018, 0.006, 0.018}, at = {0, 0.003, -0.015}, voxel = 0.003, young = 5e4, friction = 0.2 }
local on_tissue = probe{ box = {0.018, 0.004, 0.018}, at = {0, 0.002, 0.015}, mass = 0.005, friction = mu }
local on_floor = probe{ box = {0.02, 0.01, 0.02}, at = {0, -0.095, 0}, mass = 0.05, friction = mu }
local function places() return { slab:pieces()[1].centre.x, on_tissue:position().x, on_floor:position().x } end
local function speeds() return { slab:pieces()[1].velocity.x, on_tissue:velocity().x, on_floor:velocity().x } end
local names = { "tissue on tissue", "box on tissue", "box on floor" }

wait(0.2)
tilt(12)
wait(0.2)
tilt(19)
wait(0.2)
local before = places()
wait(0.5)
for i, x in ipairs(places()) do
  expect(math.abs(measure(names[i] .. " crept", x - before[i])) < 2e-6, names[i] .. " crept under its friction angle")
end

local expected = tilt(32)
wait(0.05)
before = speeds()
wait(0.15)
for i, speed in ipairs(speeds()) do expect_near(names[i], (speed - before[i]) / 0.15, expected, 0.05) end
