-- Thin tools dent the surface wherever they land and however fast, unless surface contact is off.
world{ gravity = {0, 0, 0} }
local function trial(name, shape, x, z, time, tip)
  local block = tissue{ box = {0.03, 0.018, 0.03}, at = {0, -0.009, 0}, voxel = 0.003, damping = 30 }
  block:pin{ min = {-1, -1, -1}, max = {1, -0.0179, 1} }
  local spot = block:point{x, 0, z}
  shape.at = {x, 0.02 + tip, z}
  local tool = probe(shape)
  tool:move{ by = {0, -0.023, 0}, time = time }
  wait(0.2)
  local depth, force = measure(name, -spot:position().y), tool:wrench().force.y
  tool:remove()
  block:set{ tissue_contact = false, collides_with = {} }
  return depth, force
end

local rod = function() return { capsule = { radius = 0.0003, length = 0.02 } } end
local lying = { capsule = { radius = 0.0002, length = 0.05 }, rotation = { axis = {1, 0, 0.3}, degrees = 90 } }
for _, case in ipairs{ {"mid-face", rod(), 0.0015, 0.0015, 0.1, 0.01}, {"off centre", rod(), 0.0007, 0.002, 0.1, 0.01},
                       {"on a node", rod(), 0, 0, 0.1, 0.01}, {"in one step", rod(), 0.002, 0.001, 0, 0.01},
                       {"a wire", lying, 0.0015, 0.001, 0.1, 0.0002},
                       {"a blade's back", { box = {0.0002, 0.01, 0.012} }, 0.0015, 0.001, 0.1, 0.005},
                       {"a small ball", { sphere = 0.001 }, 0.0015, 0.0015, 0.1, 0.001} } do
  local depth, force = trial(table.unpack(case))
  expect(math.abs(depth - 0.003) < 0.0004 and force > 0.01, case[1] .. " did not dent it by 3 mm")
end

local off = rod()
off.surface_contact = false
local depth, force = trial("off", off, 0.0015, 0.0015, 0.1, 0.01)
expect(math.abs(depth) < 1e-6 and force == 0, "with surface contact off, it should pass between the points")
