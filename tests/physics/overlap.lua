-- A collider that is made inside tissue eases it aside, and does not fire it away.
world{ gravity = {0, 0, 0} }
local lump = tissue{ box = {0.04, 0.04, 0.04}, resolution = 8 }
floor{ y = -0.01 }
local fastest = 0
for _ = 1, 30 do
  step()
  fastest = math.max(fastest, lump:stats().max_speed)
end
expect(lump:stats().min.y > -0.0101, "it is still in the floor")
expect(measure("fastest", fastest) < 0.25, "it was thrown")
