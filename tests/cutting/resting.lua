-- A severed piece lands on its cut face, which lies between two layers of nodes, and presses with its own weight.
local block = tissue{ box = {0.03, 0.03, 0.03}, at = {0, 0, 0}, voxel = 0.005, young = 3e4, damping = 20 }
local holder = block:pin{ min = {-1, 0.0149, -1}, max = {1, 1, 1} }
local on_wall = block:point{0.0119, 0, 0}
world{ gravity = {0, 0, 0} }
scalpel{ edge = {{0, 0, -0.03}, {0, 0, 0.03}}, at = {-0.002, 0.03, 0} }:move{ by = {0, -0.06, 0} }
holder:open()
local tongs = forceps{ at = {-0.012, 0, 0}, radius = 0.01 }
tongs:close()
tongs:move{ by = {0, 0, 0.2}, time = 0.3, ease = true }
tongs:open()
local wall = probe{ box = {0.02, 0.1, 0.1}, at = {-0.013, 0, 0} }
world{ gravity = {-9.81, 0, 0} }
probe{ box = {0.02, 0.1, 0.1}, at = {-0.03, 0, 0.2} }
settle{ speed = 1e-4, timeout = 3 }
expect_near("drop", on_wall:position().x - 0.0119, -0.001, 0.08)
expect_near("weight", wall:wrench().force.x, -9.81 * block:stats().mass * 17 / 30, 0.005)
