-- Squeezed by 70% between rough plates, a block pushes back ever harder, and then recovers.
world{ gravity = {0, 0, 0}, drag = 30, solver = param("solver", "explicit") }
local block = tissue{ box = {0.03, 0.02, 0.03}, at = {0, 0.01, 0}, resolution = 12, young = 1e4,
                      stiffening = param("stiffening", 0.5) }
block:pin{ min = {-1, -1, -1}, max = {1, 1e-4, 1} }
local corner = block:point{0.015, 0.02, 0.015}
local plate = probe{ box = {0.2, 0.02, 0.2}, at = {0, 0.03, 0}, friction = 0.5 }
local last = 0
for _ = 1, 7 do
  plate:move{ by = {0, -0.002, 0}, time = 0.1 }
  wait(0.2)
  local force = measure("force", plate:wrench().force.y)
  expect(force > last, "the force fell")
  last = force
end
expect(measure("speed", block:stats().max_speed) < 0.01, "it chatters")
plate:move{ by = {0, 0.03, 0}, time = 0.3 }
wait(1)
expect((corner:position() - {0.015, 0.02, 0.015}):length() < 1e-5, "it stayed folded")
expect(block:stats().clamps == 0, "a limit was reached")
