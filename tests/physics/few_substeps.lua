-- However few its substeps, XPBD is only too soft. It comes to rest, bears its weight, and springs back from a poke.
world{ solver = "xpbd", substeps = 1, drag = 30 }
local bodies, bases, tops = {}, {}, {}
for i, material in ipairs{ {1e4, 0.45}, {1e6, 0}, {1e6, 0.499}, {1e9, 0.3} } do
  local x = 0.1 * i
  bodies[i] = tissue{ box = {0.03, 0.02, 0.03}, at = {x, 0.01, 0}, voxel = 0.005, young = material[1],
                      poisson = material[2], sleep = false }
  bases[i] = bodies[i]:pin{ min = {-1, -1, -1}, max = {1, 1e-4, 1} }
  tops[i] = bodies[i]:point{x, 0.02, 0}
end
local plate = probe{ box = {1, 0.01, 0.1}, at = {0.25, 0.026, 0} }
wait(1)
local rest = {}
for i, top in ipairs(tops) do rest[i] = top:position() end
plate:move{ by = {0, -0.005, 0}, time = 0.1 }
plate:move{ by = {0, 0.02, 0}, time = 0.1 }
wait(1)
for i, body in ipairs(bodies) do
  local stats = body:stats()
  expect(stats.substeps == 5, "it should take the fewest substeps that the number formats allow")
  expect(stats.max_speed < 1e-4 and stats.clamps == 0, "it did not come to rest, or it met a limit")
  expect(rest[i].y < 0.02 and rest[i].y > 0.018, "it should sag a little")
  expect((tops[i]:position() - rest[i]):length() < 1e-6, "it did not spring back")
  expect_near("weight", -bases[i]:wrench().force.y, 9.81 * stats.mass, 0.002)
end
