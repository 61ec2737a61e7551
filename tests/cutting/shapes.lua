-- Tilted and curved cuts, and cuts from the side, free the volumes that geometry says they do.
world{ gravity = {0, 0, 0} }
local resolution = param("resolution", 21)
local count = 0

-- Each case has a place of its own.
local function fresh(shape)
  count = count + 1
  local at = vec{0.3 * count - 1.5, 0, 0}
  shape.at, shape.resolution, shape.young = at, resolution, 1e3
  return tissue(shape), at
end

local function check(name, body, share, tolerance)
  local pieces = body:pieces()
  if not expect(#pieces == 2, ("%s left %d pieces"):format(name, #pieces)) then return end
  expect_near(name, pieces[2].mass / body:stats().mass, share, tolerance)
end

local block, at = fresh{ box = {0.06, 0.04, 0.04} }
scalpel{ edge = {{-0.03, 0.04, 0}, {0.05, -0.04, 0}}, at = at + vec{0, 0, -0.03} }:move{ by = {0, 0, 0.06}, time = 0.1 }
check("tilted", block, 1 / 3, 0.005)

block, at = fresh{ box = {0.06, 0.02, 0.06} }
local corer = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = at + vec{0.02, 0, 0} }
corer:move{ turn = { axis = {0, 1, 0}, degrees = 370 }, about = at, time = 0.6 }
check("a core", block, math.pi * 0.02 ^ 2 / 0.06 ^ 2, 0.015)

block, at = fresh{ box = {0.06, 0.04, 0.04} }
scalpel{ edge = {{0, 0, -0.03}, {0, 0, 0.03}}, at = at + vec{-0.05, 0.013, 0} }:move{ by = {0.1, 0, 0}, time = 0.1 }
check("from the side", block, 0.007 / 0.04, 0.005)

-- A cap of a ball, by a blade that goes no further than the visible surface.
local ball
ball, at = fresh{ ellipsoid = {0.06, 0.06, 0.06} }
local rim = math.sqrt(0.03 ^ 2 - 0.012 ^ 2) + 1e-4
local short = scalpel{ edge = {{0, -rim, 0}, {0, rim, 0}}, at = at + vec{0.012, 0, -rim} }
short:move{ by = {0, 0, 2 * rim}, time = 0.2 }
check("a cap", ball, 0.018 ^ 2 * (0.09 - 0.018) / (4 * 0.03 ^ 3), 0.01)

-- From one face exactly to the other, with the tip exactly on the bottom.
block, at = fresh{ box = {0.06, 0.04, 0.04} }
scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = at + vec{-0.03, 0, 0.005} }:move{ by = {0.06, 0, 0}, time = 0.1 }
check("face to face", block, 0.375, 0.005)

-- Through nodes, along the cells' diagonals.
resolution = 12
block, at = fresh{ box = {0.06, 0.02, 0.06} }
local diagonal = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = at + vec{-0.04, 0, -0.03} }
diagonal:move{ by = {0.08, 0, 0.08}, time = 0.1 }
check("through nodes", block, 25 / 72, 0.005)

-- Along the surface, and a hair to either side of an earlier cut, nothing comes away.
block, at = fresh{ box = {0.06, 0.02, 0.06} }
local mass = block:stats().mass
for _, y in ipairs{0.01, -0.01} do
  scalpel{ edge = {{0, 0, -0.05}, {0, 0, 0.05}}, at = at + vec{-0.05, y, 0} }:move{ by = {0.1, 0, 0}, time = 0.1 }
end
for _, x in ipairs{0, 1e-4, -1e-4, 0} do
  scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = at + vec{x, 0, -0.05} }:move{ by = {0, 0, 0.1}, time = 0.1 }
end
check("the same cut again", block, 0.5, 0.01)
expect(block:stats().mass == mass, "mass was not conserved")
