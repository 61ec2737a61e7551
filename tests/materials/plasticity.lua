-- A bar held stretched relaxes to its yield strain at the creep rate, keeps the rest up to the cap, and recovers.
-- At ν = 0.49 nearly all of its strain is distortion.
world{ gravity = {0, 0, 0}, drag = 60 }
local length, young, count = 0.08, 1e4, 0

local function bar(plastic, strain)
  count = count + 1
  local body = tissue{ box = {length, 0.005, 0.005}, at = {0, 0.05 * count, 0}, voxel = 0.005, young = young,
                       poisson = 0.49, stiffening = 0, plastic = plastic }
  body:pin{ min = {-1, -1, -1}, max = {-0.0399, 1, 1} }
  local grip = body:pin{ min = {0.0399, -1, -1}, max = {1, 1, 1} }
  grip:move{ by = {length * strain, 0, 0}, time = 0.05, wait = false }
  local a, b = body:point{-0.01, 0.05 * count, 0}, body:point{0.01, 0.05 * count, 0}
  return { body = body, grip = grip, strain = function() return math.log((b:position().x - a:position().x) / 0.02) end,
           force = function() return -grip:wrench().force.x end }
end

local below = bar({ yield = 0.05, creep = 20 }, 0.02)
local viscous = bar({ yield = 0, creep = 1 }, 0.02)
local yielding = bar({ yield = 0.02, creep = 20 }, 0.1)
local capped = bar({ yield = 0.01, creep = 20, cap = 0.03 }, 0.1)
wait(0.4)
local early = viscous.force()
wait(1)
expect_near("creep rate", math.log(early / viscous.force()), 1, 0.03)
local stretched = yielding.strain()
expect_near("yield stress", yielding.force(), young * 0.02 * 0.005 ^ 2 / math.exp(stretched), 0.04)

for _, each in ipairs{below, yielding, capped} do each.grip:open() end
wait(1)
expect(math.abs(below.strain()) < 1e-5, "a strain under the yield strain was kept")
expect_near("kept", yielding.strain(), stretched - 0.02, 0.02)
expect_near("cap", capped.strain(), 0.03, 0.02)

capped.body:set{ plastic = { recovery = 0.5 } }
wait(0.2)
local before = capped.strain()
wait(2)
expect_near("recovery rate", math.log(before / capped.strain()) / 2, 0.5, 0.02)
