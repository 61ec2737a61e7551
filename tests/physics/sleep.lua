-- What puts a body to sleep and what wakes it, one body at a time.
world{ drag = 40 }
local function block(x, sleep)
  local body = tissue{ box = {0.04, 0.02, 0.04}, at = {x, -0.01, 0}, resolution = 8, sleep = sleep }
  return body, body:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
end
local body, base = block(0, true)
local bystander, restless = block(0.2, true), block(0.4, false)
local top = body:point{0, 0, 0}
local function rest()
  wait(1.5)
  expect(body:stats().asleep, "it did not go to sleep")
end
local function expect_awake(cause)
  expect(not body:stats().asleep, cause .. " did not wake it")
  expect(bystander:stats().asleep, cause .. " woke another body")
end

wait(0.45)
expect(not body:stats().asleep, "it slept before half a second")
rest()
expect(not restless:stats().asleep, "sleep = false was ignored")
expect_near("weight", -base:wrench().force.y, 9.81 * body:stats().mass, 0.001)

local ball = probe{ sphere = 0.01, at = {-0.1, 0.011, 0} }
ball:move{ to = {0, 0.011, 0}, time = 0.2 }
expect(body:stats().asleep, "a ball that passed over it woke it")
ball:move{ by = {0, -0.004, 0}, time = 0.1 }
expect_awake("a touch")
rest()
expect(ball:wrench().force.y > 0.01, "asleep, it stopped pushing on the ball")
ball:move{ by = {0, 0.02, 0} }
expect_awake("taking the ball away")
rest()
expect(ball:wrench().force:length() == 0, "the ball still feels it")

body:wake()
expect_awake("wake()")
rest()
base:move{ by = {0.001, 0, 0}, time = 2 }
expect_awake("a pin slower than the sleeping speed")
expect_near("carried", top:position().x, 0.001, 0.02)
rest()
local sag = top:position().y
body:set{ young = 5e4 }
expect_awake("a new material")
rest()
expect_near("stiffer", top:position().y, sag / 10, 0.03)
