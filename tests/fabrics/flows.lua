-- Terminal speed by the drag equation, each shape of zone, and turbulence that follows its seed.
local radius, density = 0.001, 2000
local water = flow{ speed = 0, fluid = "water" }
local sinker = strand{ points = { {0, 0, 0}, {0.02, 0, 0} }, particles = 5, radius = radius, density = density }
wait(0.3)
expect_near("terminal speed", -sinker:velocity(3).y, math.sqrt(math.pi * radius * density * 9.81 / (1000 * 1.2)), 0.01)
sinker:remove()
water:set{ enabled = false }

world{ gravity = {0, 0, 0} }
local function drift(zone, at, keys)
  keys = keys or {}
  keys.points, keys.radius = { at, vec(at) + {0, 0.001, 0} }, 0.0001
  zone.fluid = "water"
  local stream, speck = flow(zone), strand(keys)
  wait(0.2)
  local velocity = speck:velocity(1)
  stream:set{ enabled = false }
  speck:remove()
  return velocity
end
expect_near("in a sphere", drift({ sphere = 0.1, speed = 0.1 }, {0, 0, 0}).x, 0.1, 0.02)
expect(drift({ sphere = 0.1 }, {0, 0, 0.11}):length() == 0, "it was moved outside the sphere")
expect_near("in a box", drift({ box = {0.2, 0.02, 0.02}, velocity = {0, 0, 0.1} }, {0, 0, 0.05}).z, 0.1, 0.02)
expect(drift({ box = {0.2, 0.02, 0.02}, velocity = {0, 0, 0.1} }, {0.05, 0, 0}):length() == 0, "it left the box")
expect(drift({ radial = 0.1, speed = -0.1 }, {0, 0, 0.05}).z < -0.04, "suction did not draw it in")
expect_near("with a share", drift({ speed = 0.1 }, {0, 0, 0}, { flow_share = 0.5 }).x, 0.05, 0.03)
local function gust(seed, phase)
  wait(1 - now() % 1)
  return drift({ speed = 0.1, turbulence = 0.5, noise = 1, seed = seed }, {0, 0, 0}, { flow_phase = phase })
end
local first = gust(1, 0)
expect((first - {0.1, 0, 0}):length() > 0.005, "there was no turbulence")
expect((gust(1, 1) - first):length() < 1e-4, "a cycle later and a cycle behind should be the same gust")
expect((gust(2, 2) - first):length() > 0.005, "another seed gave the same gust")

local hand = frame{}
local still = strand{ points = { {0, 0, 0}, {0, 0.05, 0} }, particles = 6, root = hand, world_inertia = 0 }
local blown = strand{ points = { {0, 0, 0.1}, {0, 0.05, 0.1} }, particles = 6, root = hand, world_inertia = 0,
                      root_drag = 1 }
hand:move{ by = {0.5, 0, 0}, time = 0.5 }
expect(math.abs(still:position(-1).x - 0.5) < 1e-5 and blown:position(-1).x < 0.49, "its own wind did not blow it back")
