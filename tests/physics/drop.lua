-- A lump dropped on the floor comes to rest on it and sleeps, and the floor goes on carrying it.
local lump = tissue{ ellipsoid = {0.06, 0.03, 0.04}, at = {0, 0.1, 0}, resolution = 14 }
local ground = floor{}
wait(5)
local stats = lump:stats()
expect(stats.asleep, "it is not asleep")
expect(stats.clamps == 0, "a limit was reached")
expect(math.abs(measure("lowest", stats.min.y)) < 1e-4, "it is not on the floor")
expect_near("weight", -ground:wrench().force.y, 9.81 * stats.mass, 0.01)
