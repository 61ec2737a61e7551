-- A strand lies on tissue, and another that is rooted in it pulls it. Tissue's pin bears them both.
local block = tissue{ box = {0.04, 0.012, 0.04}, at = {0, -0.006, 0}, voxel = 0.004, damping = 30 }
local wall = block:pin{ min = {-1, -1, -1}, max = {-0.0159, 1, 1} }
local base = block:pin{ min = {-1, -1, -1}, max = {0.001, -0.0119, 1} }
local function borne() return -(wall:wrench().force.y + base:wrench().force.y) / 9.81 end
local vessel = strand{ points = { {-0.01, 0.003, -0.015}, {-0.01, 0.003, 0.015} }, spacing = 0.003, preset = "vessel",
                       mass = 0.0001 }
local point, under = block:point{0.016, -0.012, 0}, block:point{-0.01, -0.0001, 0}
local line = strand{ points = { {0.016, -0.012, 0}, {0.016, -0.04, 0} }, spacing = 0.002, root = point,
                     preset = "suture", damping = 30 }
line:set{ particle = -1, mass = 0.002 }
expect(settle{ timeout = 3 }, "it does not come to rest")
expect_near("mass on the pins", borne(), block:stats().mass + vessel:stats().mass + line:stats().mass, 0.005)
expect_near("tension", line:tension(5), 0.002 * 9.81, 0.02)
expect(measure("slip of the root", (line:position(1) - point:position()):length()) < 1e-5, "the root left its point")
expect_near("height of the vessel", vessel:position(6).y - under:position().y - 0.0001, 0.0015, 0.05)
wait(1)
expect(block:stats().asleep and vessel:stats().asleep and line:stats().asleep, "they do not sleep together")
vessel:remove()
step()
expect(not block:stats().asleep and not line:stats().asleep, "they do not wake together")

-- Ballast must not feed a vibration, and a thread that is made right through tissue slips out with no force.
local hand = frame{}
local skewer = strand{ points = { {0, 0.01, 0}, {0, -0.03, 0} }, spacing = 0.002, root = hand, preset = "suture" }
line:set{ damping = 5 }
line:set{ particle = -1, mass = 0.006 }
hand:move{ by = {0.005, 0.05, 0}, time = 1, ease = true, wait = false }
local most = 0
for _ = 1, 180 do
  step()
  most = math.max(most, skewer:tension())
end
expect(measure("tension in the skewer", most) < 0.001 and skewer:stats().min.y > 0.015, "it was caught")
expect(measure("bounce", line:velocity(-1):length()) < 0.002, "the weight is still bouncing")
