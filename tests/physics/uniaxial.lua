-- A long bar's middle is in uniaxial stress, which the energy gives in closed form, stiffening and all.
local young, poisson, beta = 1e4, param("poisson", 0.45), param("stiffening", 0.5)
world{ gravity = {0, 0, 0}, drag = 40 }
local bar = tissue{ box = {0.08, 0.01, 0.01}, voxel = 0.0025, young = young, poisson = poisson, stiffening = beta }
bar:pin{ min = {-1, -1, -1}, max = {-0.0399, 1, 1} }
local grip = bar:pin{ min = {0.0399, -1, -1}, max = {1, 1, 1} }
local left, right = bar:point{-0.01, 0, 0}, bar:point{0.01, 0, 0}
local below, above = bar:point{0, -0.005, 0}, bar:point{0, 0.005, 0}

local mu, bulk = young / (2 * (1 + poisson)), young / (2 * (1 + poisson) * (1 - 2 * poisson))
local function stresses(along, across)
  local volume = along * across ^ 2
  local shear = mu * (1 + beta * math.max(along ^ 2 + 2 * across ^ 2 - 2 * volume - 1, 0))
  local pressure = bulk * (volume - 1) - shear
  return shear * along + pressure * across ^ 2, shear * across + pressure * along * across
end

for _ = 1, 3 do
  grip:move{ by = {0.04, 0, 0}, time = 0.3 }
  expect(settle{ speed = 1e-5, timeout = 4 }, "the bar did not settle")
  local along = (right:position().x - left:position().x) / 0.02
  local low, high = 0.1, 1.5
  for _ = 1, 50 do
    local _, sideways = stresses(along, (low + high) / 2)
    if sideways > 0 then high = (low + high) / 2 else low = (low + high) / 2 end
  end
  expect_near("width", (above:position().y - below:position().y) / 0.01, low, 0.002)
  expect_near("force", -grip:wrench().force.x, stresses(along, low) * 1e-4, 0.005)
end
expect(bar:stats().clamps == 0, "a stretch of 150% is within every limit")
