-- At the highest rate a step is one substep, and a strand over tissue still falls freely.
world{ rate = 10000 }
tissue{ box = {0.02, 0.008, 0.02}, at = {0, -0.004, 0}, voxel = 0.004 }
local line = strand{ points = { {-0.005, 0.001, 0}, {0.005, 0.001, 0} }, particles = 3 }
wait(0.01)
expect_near("fall", 0.001 - line:position(2).y, 9.81 * 0.01 ^ 2 / 2, 0.02)
