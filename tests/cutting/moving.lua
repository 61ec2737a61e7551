-- One stroke parts tissue that is falling, spinning or swinging, and so does a blade that only stands in its way.
local function expect_halves(name, body, tolerance)
  if expect(#body:pieces() == 2, ("%s left %d pieces"):format(name, #body:pieces())) then
    expect_near(name, body:pieces()[1].mass, body:stats().mass / 2, tolerance)
  end
end

local dropped = tissue{ box = {0.04, 0.03, 0.03}, at = {0, 0.3, 0}, resolution = 12, young = 2e3 }
scalpel{ edge = {{0, 0, -0.05}, {0, 0, 0.05}}, at = {0, 0, 0} }
local falling = tissue{ box = {0.04, 0.03, 0.03}, at = {0.3, 0.3, 0}, resolution = 12, young = 2e3 }
scalpel{ edge = {{0, -1, 0}, {0, 0.5, 0}}, at = {0.3, 0, -0.03} }:move{ by = {0, 0, 0.06}, time = 0.3, wait = false }
local beam = tissue{ box = {0.08, 0.02, 0.02}, at = {0.6, 0, 0}, resolution = 20, young = 2e4, damping = 0 }
beam:pin{ min = {0.5, -1, -1}, max = {0.5601, 1, 1} }
scalpel{ edge = {{0, -0.2, 0}, {0, 0.2, 0}}, at = {0.5, 0, 0} }:move{ by = {0.2, 0, 0}, time = 0.33 }
expect_halves("dropped on a blade", dropped, 0.002)
expect_halves("falling", falling, 0.002)
expect_halves("swinging", beam, 0.01)
-- A clean cut takes no momentum from it.
for _, piece in ipairs(dropped:pieces()) do expect_near("speed", piece.velocity.y, -9.81 * now(), 0.005) end
