-- A blade in tough tissue feels the toughness times its engaged length, and drags the tissue against its pin.
local toughness, depth = param("toughness", 20), param("depth", 0.011)
world{ gravity = {0, 0, 0} }
local block = tissue{ box = {0.06, 0.02, 0.03}, at = {0, -0.01, 0}, voxel = 0.0025, young = param("young", 2e4),
                      toughness = toughness, damping = 20 }
local base = block:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
local ahead = block:point{0.006, -0.002, 0.001}
local knife = scalpel{ edge = {{0, -depth, 0}, {0, 0.01, 0}}, at = {-0.032, 0, 0.0007} }
knife:move{ to = {-0.015, 0, 0.0007}, time = 0.3 }

knife:move{ to = {0.015, 0, 0.0007}, time = 0.6, wait = false }
local on_blade, on_base, dragged = vec{0, 0, 0}, 0, 0
for _ = 1, 36 do
  step()
  on_blade, on_base = on_blade + knife:wrench().force * (1 / 36), on_base + base:wrench().force.x / 36
  dragged = math.max(dragged, ahead:position().x - 0.006)
end
expect_near("force on the blade", on_blade.x, -toughness * depth, 0.05)
expect(math.abs(on_blade.y) + math.abs(on_blade.z) < 0.01 * toughness * depth, "the force is not along its path")
expect_near("force on the base", on_base, -on_blade.x, 0.05)
-- A line load P moves tissue by about P / E.
expect(measure("dragged", dragged) > 0.3 * toughness / param("young", 2e4), "the tissue was not dragged")

-- A blade that stops keeps the tissue loaded, and one that backs out along its own cut is free.
wait(0.3)
expect(measure("held", -knife:wrench().force.x) > 0.3 * toughness * depth, "a still blade let go")
knife:move{ to = {0, 0, 0.0007}, time = 0.3 }
expect(knife:wrench().force:length() < 0.05 * toughness * depth, "the blade was held in its own cut")
expect(#block:pieces() == 1 and block:stats().clamps == 0, "it tore")
