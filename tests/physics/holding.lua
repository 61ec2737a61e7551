-- Forceps carry, turn and hand over a strip, and each feels its true share of the weight and its moment.
world{ drag = 30 }
local strip = tissue{ box = {0.08, 0.01, 0.02}, voxel = 0.005, young = 2e5, poisson = 0.3 }
local weight = 9.81 * strip:stats().mass
local marker = strip:point{-0.04, 0, 0.005}
local left, right = forceps{ at = {-0.04, 0, 0}, radius = 0.012 }, forceps{ at = {0.04, 0, 0}, radius = 0.012 }
left:close()
right:close()
wait(0.6)
expect_near("left", -left:wrench().force.y, weight / 2, 0.002)
expect_near("right", -right:wrench().force.y, weight / 2, 0.002)

right:open()
wait(1.5)
expect(right:wrench().force:length() == 0, "open forceps feel something")
expect_near("moment", -left:wrench().torque.z, weight * (strip:pieces()[1].centre.x + 0.04), 0.005)

left:move{ turn = { axis = {0, 1, 0}, degrees = 450 }, about = {0, 0, 0}, by = {0, 0.05, 0}, time = 1 }
expect((left:position() - {0, 0.05, 0.04}):length() < 1e-9, "the forceps are not where the turn leads")
expect((marker:position() - {0.005, 0.05, 0.04}):length() < 1e-7, "held tissue did not turn with them")

local helper = forceps{ at = left:position(), radius = 0.012 }
helper:close()
left:open()
wait(1.5)
expect_near("handed_over", -helper:wrench().force.y, weight, 0.005)
