-- Weights add up through a stack of tissues on different lattices and a free body, and then the stack sleeps.
local ground = floor{}
local base = tissue{ box = {0.06, 0.012, 0.06}, at = {0, 0.006, 0}, voxel = 0.004, young = 2e4 }
local middle = tissue{ box = {0.04, 0.01, 0.04}, at = {0.002, 0.0171, 0}, voxel = 0.0033, young = 1e4, density = 2000,
                       rotation = { axis = {0, 1, 0}, degrees = 25 } }
local weight = probe{ box = {0.02, 0.01, 0.02}, at = {0.003, 0.0275, 0.001}, mass = 0.03 }
local seat, sole = base:point{0.002, 0.012, 0}, middle:point{0.002, 0.0121, 0}
expect(settle{ speed = 1e-4, timeout = 5 }, "the stack never came to rest")
local upper = middle:stats().mass + 0.03
expect_near("on the floor", ground:wrench().force.y, -9.81 * (base:stats().mass + upper), 0.002)
expect_near("under the weight", weight:wrench(middle).force.y, 9.81 * 0.03, 0.002)
expect(weight:wrench(base).force:length() == 0, "the weight feels a tissue that it does not touch")

local between
for _, contact in ipairs(contacts()) do
  if contact.body == base and contact.other == middle then between = contact end
end
expect_near("between the tissues", between.force.y, 9.81 * upper, 0.005)
expect_near("where", between.centre.x, (0.002 * middle:stats().mass + 0.003 * 0.03) / upper, 0.15)
expect(math.abs(measure("gap", sole:position().y - seat:position().y)) < 2e-5,
       "the tissues do not meet at their surfaces")
-- The moment on the floor is that of the weights.
local moment = -9.81 * (middle:stats().mass * middle:pieces()[1].centre.x + 0.03 * weight:position().x +
                        base:stats().mass * base:pieces()[1].centre.x)
expect_near("moment", base:wrench().torque.z, moment, 0.02)

wait(1)
expect(base:stats().asleep and middle:stats().asleep, "the stack did not sleep")
expect_near("asleep", ground:wrench().force.y, -9.81 * (base:stats().mass + upper), 0.002)
weight:remove()
wait(1.5)
expect_near("unloaded", ground:wrench().force.y, -9.81 * (base:stats().mass + middle:stats().mass), 0.005)
