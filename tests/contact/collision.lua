-- Action equals reaction: unlike tissues and a free ball collide in empty space, off centre, and momentum is kept.
world{ gravity = {0, 0, 0} }
local speed = param("speed", 0.5)
local a = tissue{ ellipsoid = {0.03, 0.024, 0.026}, at = {-0.02, 0.003, 0}, voxel = 0.003, velocity = {speed, 0, 0},
                  young = 2e4 }
local b = tissue{ box = {0.02, 0.03, 0.03}, at = {0.01, 0, 0}, voxel = 0.005, density = 3000, young = 4e4 }
local ball = probe{ sphere = 0.006, at = {0.029, 0.002, 0}, mass = 0.01 }
local function momentum()
  local sum = ball:velocity() * 0.01
  for _, body in ipairs{a, b} do sum = sum + body:pieces()[1].velocity * body:stats().mass end
  return sum
end
local function energy()
  local sum = 0.01 * ball:velocity():length() ^ 2
  for _, body in ipairs{a, b} do sum = sum + body:stats().mass * body:pieces()[1].velocity:length() ^ 2 end
  return sum / 2
end
local start, start_energy = momentum(), energy()
wait(0.08 / speed)
expect(measure("lost", (momentum() - start):length() / start:length()) < 1e-4, "momentum was not kept")
expect(measure("energy", energy() / start_energy) < 1, "the collision added energy")
expect(a:pieces()[1].centre.x < b:pieces()[1].centre.x - 0.02, "they went through each other")
expect(ball:velocity().x > 0.05 * speed, "the ball was not struck")
