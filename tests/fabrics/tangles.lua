-- What starts crossed comes apart, and sheets that are dropped on each other stay in order.
local film = sheet{ grid = { size = 0.04, particles = 11 }, pin = "edges", preset = "membrane", gravity = 0 }
local spear = strand{ points = { {0.001, 0.03, 0.0007}, {0.002, -0.005, 0.0013} }, spacing = 0.002, gravity = 0,
                      preset = "suture" }
local bump = {}
for i = 1, 9 do
  bump[i] = {}
  for j = 1, 9 do
    local x, z = (i - 5) * 0.004, (j - 5) * 0.004
    bump[i][j] = {0.2 + x + 0.001, 0.004 - 0.007 * math.exp(-(x * x + z * z) / 6e-5), z + 0.0007}
  end
end
local lower = sheet{ grid = { size = 0.04, particles = 11 }, at = {0.2, 0, 0}, pin = "edges", gravity = 0 }
local upper = sheet{ strands = bump, gravity = 0, preset = "membrane" }

floor{ y = -0.1 }
local stack = {}
for i = 1, 3 do
  stack[i] = sheet{ grid = { size = 0.03, particles = 8 }, at = {-0.2, -0.1 + 0.01 * i, 0}, preset = "drape",
                    rotation = { axis = {0, 1, 0}, degrees = 25 * i } }
end
step()
expect(spear:stats().crossings > 0 and upper:stats().crossings > 0, "the test did not start crossed")
wait(1)
expect(spear:stats().crossings == 0 and spear:stats().min.y > film:stats().min.y, "the strand is still through")
expect(upper:stats().crossings + lower:stats().crossings == 0, "the sheets are still crossed")
expect(upper:position(41).y > lower:position(61).y, "the bump came out on the wrong side")
for i, layer in ipairs(stack) do
  expect_near("height of layer " .. i, layer:position(28).y + 0.1, 0.0005 * (i - 0.5), 0.1)
end

-- A strip that falls on its end piles up in sharp folds, none of which may pass through another.
local strip = sheet{ grid = { size = {0.015, 0.09}, spacing = 0.003 }, at = {-0.4, -0.054, 0}, preset = "drape",
                     rotation = { axis = {1, 0, 0}, degrees = 87 }, folding = 5e3 }
for _, done in ipairs{ film, spear, lower, upper, table.unpack(stack) } do done:remove() end
wait(0.4)
expect(strip:stats().max.y < -0.085 and strip:stats().crossings == 0, "the pile is tangled")
