-- Hertz: two equal balls of tissue pressed together.
world{ gravity = {0, 0, 0}, drag = 40 }
local radius, young, poisson = 0.02, 1e4, 0.3
local pins = {}
for i, side in ipairs{-1, 1} do
  local ball = tissue{ ellipsoid = {0.04, 0.04, 0.04}, at = {0.0003 * i, side * radius, 0}, voxel = 0.0016,
                       young = young, poisson = poisson, stiffening = 0, friction = 0, sleep = false }
  pins[i] = ball:pin{ box = {1, 0.04, 1}, at = {0, side * 0.04, 0} }
end
local function press(by)
  pins[2]:move{ by = {0, -by, 0}, time = 0.1 }
  wait(0.2)
  return pins[2]:wrench().force.y
end
local first, second = press(0.001), press(0.001)
local modulus = young / (1 - poisson ^ 2) / 2
local hertz = 4 / 3 * modulus * math.sqrt(radius / 2)
-- A half ball on a rigid base is stiffer than a half-space, by about 0.7 a / R.
local correction = 1 + 0.7 * math.sqrt(radius / 2 * 0.002) / radius
expect_near("force", second, hertz * 0.002 ^ 1.5 * correction, 0.1)
expect_near("power", math.log(second / first, 2), 1.5, 0.1)
expect_near("reaction", pins[1]:wrench().force.y, -second, 0.002)
