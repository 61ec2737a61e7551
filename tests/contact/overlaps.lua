-- Whatever starts deep inside tissue is eased out no faster than the push-out speed.
world{ gravity = {0, 0, 0}, push_out = param("push_out", 0.05) }
local pad = tissue{ box = {0.04, 0.016, 0.04}, at = {0, -0.008, 0}, voxel = 0.004, damping = 20 }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0159, 1} }
local lobe = tissue{ box = {0.018, 0.018, 0.018}, at = {0, 0.002, 0}, voxel = 0.003, damping = 20 }
local other = tissue{ box = {0.03, 0.016, 0.03}, at = {0.1, -0.008, 0}, voxel = 0.004, damping = 20 }
other:pin{ min = {-1, -1, -1}, max = {1, -0.0159, 1} }
local ball = probe{ sphere = 0.01, at = {0.1, 0.003, 0}, mass = 0.01 }
probe{ capsule = { radius = 0.0005, length = 0.03 }, at = {0.11, 0.005, 0.01} }
local fastest = 0
for _ = 1, math.floor(0.015 / param("push_out", 0.05) * 60) do
  step()
  fastest = math.max(fastest, lobe:pieces()[1].velocity:length(), ball:velocity():length())
end
expect(measure("fastest", fastest) < 2.1 * param("push_out", 0.05), "something was thrown out")
expect(measure("lobe", lobe:stats().min.y) > -3e-4, "the tissues still overlap")
expect(measure("ball", ball:position().y) > 0.0097, "the ball is still inside")
