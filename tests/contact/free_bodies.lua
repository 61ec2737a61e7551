-- Free bodies against closed forms: falling, rolling, resting, stacking, being carried and being pushed.
local ground = floor{ friction = 0.8 }
local drop = probe{ sphere = 0.01, at = {0.5, 1, 0}, mass = 0.2 }
wait(0.4)
expect_near("fallen", 1 - drop:position().y, 9.81 * 0.4 ^ 2 / 2, 1e-5)
local lower = probe{ box = {0.04, 0.02, 0.04}, at = {0, 0.012, 0.3}, mass = 0.1 }
local upper = probe{ box = {0.02, 0.02, 0.02}, at = {0.005, 0.035, 0.3}, mass = 0.05 }
local rod = probe{ capsule = { radius = 0.004, top_radius = 0.008, length = 0.052 }, at = {-0.5, 0.03, 0}, mass = 0.02,
                   rotation = { axis = {0, 0, 1}, degrees = 60 } }
wait(2)
expect_near("ball rests", drop:position().y, 0.01, 1e-4)
expect_near("box rests", upper:position().y, 0.03, 1e-3)
expect_near("cone rests", rod:position().y, 0.006, 1e-2)
expect_near("weight", ground:wrench().force.y, -9.81 * 0.37, 2e-3)
expect_near("held up by", lower:wrench().force.y, 9.81 * 0.1, 2e-3)
for _, tool in ipairs{rod, upper} do tool:remove() end

local pusher = probe{ sphere = 0.005, at = {-0.026, 0.01, 0.3}, friction = 0 }
pusher:move{ by = {0.02, 0, 0}, time = 0.5 }
expect_near("pushed", lower:position().x, 0.019, 0.01)
expect_near("pushing", pusher:wrench().force.x, -math.sqrt(0.8 * 0.3) * 0.1 * 9.81, 0.01)

drop:move{ by = {0, 0.1, 0}, time = 0.1 }
wait(0.1)
expect_near("thrown", drop:position().y - 0.11, 1 * 0.1 - 9.81 * 0.1 ^ 2 / 2, 1e-4)
wait(1)
world{ gravity = {9.81 * math.sin(0.3), -9.81 * math.cos(0.3), 0} }
wait(0.3)
expect_near("rolling", drop:velocity().x, 5 / 7 * 9.81 * math.sin(0.3) * 0.3, 0.015)
