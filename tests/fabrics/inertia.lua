-- How much of its root's motion a fabric feels. A free particle's lag in the root's frame is the motion that it felt.
world{ gravity = {0, 0, 0} }
local function lag(keys, motion)
  local hand = frame{}
  local body = keys.on_anchor and frame{}
  keys.points, keys.damping, keys.anchor, keys.on_anchor = { {0.05, 0, 0}, {0.06, 0, 0} }, 0, body, nil
  local speck = strand(keys)
  speck:root(hand)
  if body then body:move{ by = vec(motion.by) / 4, time = motion.time, wait = false } end
  hand:move(motion)
  local position = speck:position(1)
  speck:remove()
  return position - hand:position() - {0.05, 0, 0}, position
end
local slide, spin = { by = {0, 0.1, 0}, time = 0.5 }, { turn = { axis = {0, 0, 1}, degrees = 90 }, time = 0.5 }

expect_near("with all of it", lag({}, slide).y, -0.1, 1e-4)
expect_near("with a share", lag({ world_inertia = 0.3 }, slide).y, -0.03, 1e-3)
expect_near("under a speed limit", lag({ world_speed_limit = 0.05 }, slide).y, -0.025, 1e-3)
expect_near("smoothed", lag({ smoothing = 0.1 }, slide).y, -0.2 * (0.5 - 0.1 * (1 - math.exp(-5))), 0.01)
expect_near("against an anchor", lag({ on_anchor = true, world_inertia = 0 }, slide).y, -0.075, 1e-3)
expect_near("turned along", select(2, lag({ local_inertia = 0 }, spin)).y, 0.05, 1e-3)
local function cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
local _, flung = lag({ local_inertia = 0, centrifugal = 1 }, spin)
expect_near("flung outward", flung.y, 0.055 * cosh(math.pi / 2) - 0.005, 0.01)

local jumps = 0
on("teleported", function() jumps = jumps + 1 end)
expect(lag({ teleport_distance = 0.05 }, { by = {0.3, 0, 0} }):length() < 1e-6 and jumps == 1, "it was not teleported")
expect_near("teleported by a turn", select(2, lag({ teleport_angle = 45 }, { turn = spin.turn })).y, 0.05, 1e-4)

world{ gravity = {0, -9.81, 0} }
local function faller(z, keys)
  keys.points = { {0, 0, z}, {0.01, 0, z} }
  return strand(keys)
end
local free, slow = faller(0.1, {}), faller(0.2, { time_scale = 0.5 })
local far = faller(0.3, { pause_distance = 0.1, pause_point = {0, 0, 0} })
local hinged = faller(0.4, { pin = "root", damping = 0 })
local settling = faller(0.5, { pin = "root", damping = 0, settling_time = 2 })
wait(0.3)
expect_near("free fall", free:position(1).y, -9.81 * 0.09 / 2, 0.002)
expect_near("at half speed", slow:position(1).y, -9.81 * 0.0225 / 2, 0.002)
expect(far:stats().paused and far:position(1).y == 0, "it was not paused by distance")
expect(settling:velocity(2):length() < hinged:velocity(2):length() / 10, "it did not settle")
