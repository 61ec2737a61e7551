-- A sticky plate pulls with its stickiness times its area, and lets go at its release distance.
world{ gravity = {0, 0, 0}, drag = 100 }
local stickiness, side = 400, 0.024
local block = tissue{ box = {side, 0.0045, side}, at = {0, -0.00225, 0}, voxel = param("voxel", 0.0015), young = 1e5 }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0044, 1} }
local plate = probe{ box = {0.05, 0.004, 0.05}, at = {0, 0.0025, 0}, stickiness = stickiness, release_distance = 0.002 }
wait(0.1)
expect(plate:wrench().force:length() == 0, "it pulls on tissue that it has not touched")
plate:move{ by = {0, -0.00052, 0}, time = 0.05 }
plate:move{ by = {0, 0.001, 0}, time = 0.1 }
wait(0.1)
expect_near("pull", plate:wrench().force.y, -stickiness * side ^ 2, 0.01)
plate:move{ by = {0, 0.0009, 0}, time = 0.05 }
expect(plate:wrench().force.y < 0, "it let go early")
plate:move{ by = {0, 0.0003, 0}, time = 0.05 }
step()
expect(plate:wrench().force.y == 0, "it did not let go")
