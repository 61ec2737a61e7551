-- A plate far thinner than a voxel catches a falling block, and bats another away.
local block = tissue{ box = {0.05, 0.05, 0.05}, at = {0, 0.125, 0}, resolution = 8 }
local tray = probe{ box = {0.3, 0.001, 0.3} }
wait(3)
expect_near("resting_height", block:stats().min.y, 0.0005, 0.05)
expect_near("weight", -tray:wrench().force.y, 9.81 * block:stats().mass, 0.01)

local other = tissue{ box = {0.05, 0.05, 0.05}, at = {0, 0, 1}, resolution = 8, young = 5e4 }
local paddle = probe{ box = {0.002, 0.3, 0.3}, at = {-0.1, 0, 1} }
paddle:move{ by = {0.25, 0, 0}, time = 0.05 }
expect(other:stats().min.x > paddle:position().x, "the paddle passed through")
