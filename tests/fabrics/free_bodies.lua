-- A ball hangs from a thread, and another lies in a sheet. What holds each bears its weight.
local hand, rim = frame{}, frame{ at = {0.2, 0, 0} }
local bob = probe{ sphere = 0.005, at = {0, -0.055, 0}, mass = 0.05 }
local thread = strand{ points = { {0, 0, 0}, {0, -0.05, 0} }, particles = 21, root = hand, preset = "suture" }
thread:attach(-1, bob)
local net = sheet{ grid = { size = 0.06, particles = 13 }, at = {0.2, 0, 0}, root = rim, pin = "edges",
                   preset = "membrane", damping = 40 }
local ball = probe{ sphere = 0.012, at = {0.2, 0.0123, 0}, mass = 0.01 }
wait(1)
local on_hand, on_rim = 0, 0
for _ = 1, 30 do
  step()
  on_hand, on_rim = on_hand + hand:wrench().force.y / 30, on_rim + rim:wrench().force.y / 30
end
expect_near("weight on the hand", on_hand, -0.05 * 9.81, 0.01)
expect_near("height of the bob", bob:position().y, -0.055, 0.005)
expect_near("weight on the rim", on_rim, -(0.01 + net:stats().mass) * 9.81, 0.05)
expect(measure("sag", -net:stats().min.y) > 0.001, "the ball did not sink the sheet")
expect_near("height of the ball over the sheet", ball:position().y - net:stats().min.y, 0.0122, 0.02)
