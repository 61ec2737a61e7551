-- A thin rod that is dragged across the surface stays on top of it, and one that is put into a cut opens it.
world{ gravity = {0, 0, 0} }
local block = tissue{ box = {0.06, 0.018, 0.03}, at = {0, -0.009, 0}, voxel = 0.003, damping = 20 }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0179, 1} }
local rod = probe{ capsule = { radius = 0.0005, length = 0.02 }, at = {-0.02, 0.011, 0.001}, friction = 0.2 }
rod:move{ by = {0, -0.003, 0}, time = 0.1 }
rod:move{ by = {0.04, 0, 0.002}, time = param("time", 0.2), wait = false }
local least, along, up = math.huge, 0, 0
for _ = 1, math.floor(param("time", 0.2) * 60) do
  step()
  local force = rod:wrench().force
  least, along, up = math.min(least, force.y), along - force.x, up + force.y
end
expect(measure("least", least) > 0.005, "the tip went through the surface")
expect(measure("drag", along / up) > 0.15 and along / up < 0.45, "its drag is not friction and a little ploughing")
rod:remove()

local lip = block:point{0, -0.001, 0.0005}
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.035, -0.013, 0.0004} }
knife:move{ by = {0.07, 0, 0}, time = 0.2 }
knife:remove()
local hook = probe{ capsule = { radius = 0.0003, length = 0.02 }, at = {0.001, 0.005, 0.0001} }
hook:move{ by = {0, 0, 0.004}, time = 0.3 }
wait(0.2)
expect_near("retracted", lip:position().z, 0.0044, 0.15)
expect(math.abs(measure("lip", lip:position().y + 0.001)) < 0.0015, "the shaft dragged the lip along itself")
