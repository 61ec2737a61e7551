-- An organ that is held only by its tip topples and hangs in a sharp crease, through partly filled voxels.
local organ = tissue{ liver = {0.22, 0.11, 0.16}, rotation = { axis = {0, 0, 1}, degrees = -70 }, resolution = 24 }
local rest = organ:stats()
local pin = organ:pin{ min = {-1, -1, -1}, max = {1, rest.min.y + 0.06, 1} }
wait(4)
expect(organ:pieces()[1].centre.y < rest.min.y + 0.06, "it did not topple")
expect(organ:stats().clamps == 0, "a limit was reached")
expect(measure("speed", organ:stats().max_speed) < 0.01, "it chatters")
expect_near("weight", -pin:wrench().force.y, 9.81 * rest.mass, 0.005)
