-- Under its friction angle a slab stays put, with no creep. Past it, it slides as Coulomb says.
-- Its sides are not whole voxels and it lies on its top, so the floor meets its surface between nodes.
local friction = 0.4
local function tilt(slope)
  local angle = math.atan(slope)
  world{ gravity = {9.81 * math.sin(angle), -9.81 * math.cos(angle), 0} }
  return 9.81 * (math.sin(angle) - friction * math.cos(angle))
end
local slab = tissue{ box = {0.05, 0.0125, 0.048}, at = {-1, 0.00625, 0}, voxel = 0.005, young = 5e4, damping = 20,
                     rotation = { axis = {1, 0, 0}, degrees = 180 }, sleep = false }
local ground = floor{ y = 0, friction = friction }
wait(0.3)
tilt(0.3)
wait(1)
local resting = slab:pieces()[1].centre
expect(math.abs(slab:stats().min.y) < 1e-5, "it does not lie on its visible surface")
wait(2)
expect(measure("creep", (slab:pieces()[1].centre - resting):length()) < 1e-7, "it creeps")
expect_near("weight", ground:wrench().force:length(), 9.81 * slab:stats().mass, 0.001)
expect_near("slope", -ground:wrench().force.x / ground:wrench().force.y, 0.3, 0.001)

local acceleration = tilt(0.6)
wait(0.2)
local speed = slab:pieces()[1].velocity.x
wait(0.5)
expect_near("acceleration", (slab:pieces()[1].velocity.x - speed) / 0.5, acceleration, 0.02)
