-- Vectors, durations and moves.
local function expect_at(tool, place, what) expect((tool:position() - place):length() < 1e-9, what) end
local a = vec(1, 2, 2)
expect(a:length() == 3 and 2 * a - a == a and -a + { x = 1, y = 2, z = 2 } == vec{0, 0, 0}, "vec arithmetic is wrong")
expect((a / 2).y == 1 and a[3] == 2 and a:dot(a) == 9 and vec(1, 0, 0):cross{0, 1, 0}.z == 1, "vec parts are wrong")

world{ rate = 100 }
wait(0)
wait(0.026)
expect(now() == 0.04, "a duration must round to the nearest step, and be at least one")

local ball, other = probe{ sphere = 0.01 }, probe{ capsule = { radius = 0.01, length = 0.05 } }
other:move{ to = {0, 1, 0}, time = 0.4, wait = false }
ball:move{ by = {0.1, 0, 0}, time = 0.1 }
expect_at(ball, {0.1, 0, 0}, "by is wrong")
expect_at(other, {0, 0.25, 0}, "a move must go on, at a constant speed, while another is waited for")
other:move{ by = {0, 0, 1}, time = 0.4, ease = true, wait = false }
wait(0.1)
expect_at(other, {0, 0.25, 0.15625}, "an eased move must replace the one before")
expect(settle{ timeout = 0.1 } == false and settle{} and now() > 0.54, "settle must wait for tools")

ball:move{ turn = { axis = {0, 0, 1}, degrees = 90 }, about = {0, 0, 0}, time = 0.1 }
expect_at(ball, {0, 0.1, 0}, "a turn about a point is wrong")
ball:move{ turn = { w = 1, x = 1, y = 0, z = 0 } }
local turned = ball:rotation()
expect((vec(turned.x, turned.y, turned.z) - {0.5, -0.5, 0.5}):length() < 1e-8, "turns must be about world axes")
ball:move{ rotation = { axis = {0, 1, 0}, degrees = 60 }, to = ball:position() * 2, time = 0.05 }
expect_at(ball, {0, 0.2, 0}, "to is wrong")
expect_near("rotation", math.abs(ball:rotation().y), 0.5, 1e-8)
