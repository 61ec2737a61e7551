-- Prestrained tissue shrinks to its natural size when it is free, and pulls as a stretched bar does when it is not.
world{ gravity = {0, 0, 0}, drag = 40 }
local function size(body) return body:stats().max - body:stats().min end

local free = tissue{ box = {0.03, 0.02, 0.02}, voxel = 0.005, prestrain = 0.1, sleep = false }
local held = tissue{ box = {0.04, 0.01, 0.01}, at = {0, 0.1, 0}, voxel = 0.005, young = 1e4, poisson = 0,
                     stiffening = 0, prestrain = {0.002, 0, 0} }
held:pin{ min = {-1, -1, -1}, max = {-0.0199, 1, 1} }
local grip = held:pin{ min = {0.0199, -1, -1}, max = {1, 1, 1} }
-- All skin, and tilted, so that its prestrain must follow the surface.
local sheet = tissue{ box = {0.04, 0.004, 0.04}, at = {0, 0.2, 0}, voxel = 0.004, sleep = false,
                      rotation = { axis = {0, 0, 1}, degrees = 90 },
                      skin = { thickness = 0.004, young = 1e4, prestrain = 0.12, facing = {1, 0, 0} } }
wait(1)
expect_near("free", size(free).x, 0.03 / 1.1, 0.001)
expect_near("free across", size(free).z, 0.02 / 1.1, 0.001)
expect_near("held", -grip:wrench().force.x, 1e4 * 1e-4 * 0.002, 0.01)
expect_near("skin", size(sheet).y, 0.04 / 1.12, 0.001)
expect(size(sheet).x > 0.004 * 1.15, "skin did not thicken as it shrank")

-- Setting it later has the same effect.
free:set{ prestrain = 0 }
wait(1)
expect_near("released", size(free).x, 0.03, 0.001)
