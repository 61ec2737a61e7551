-- A convergence study: how fine must the lattice be for the sag of a block that is glued to the floor?
--   trocar sweep experiments/sweeps/convergence.lua --set resolution=4,8,16,32 -o convergence
--   sqlite3 convergence/results.sqlite < experiments/sweeps/convergence.sql
world{ drag = 60 }
local block = tissue{ box = {0.1, 0.05, 0.1}, at = {0, 0.025, 0}, resolution = param("resolution", 8),
                      young = param("young", 1e4), poisson = param("poisson", 0.45), density = 1050, stiffening = 0,
                      sleep = false }
block:pin{ min = {-1, -1, -1}, max = {1, 1e-4, 1} }
local top = block:point{0, 0.05, 0}
expect(settle{ speed = 1e-5, timeout = 3 }, "the block did not come to rest")

-- convergence.sql reads these two. To study something else, measure it as "result".
measure("voxel", block:stats().voxel)
measure("result", 0.05 - top:position().y)
