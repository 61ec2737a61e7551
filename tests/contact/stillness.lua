-- Thin and small tools that are held in tissue, or dropped on it, let it come to rest.
local function pad(x)
  local body = tissue{ box = {0.036, 0.015, 0.036}, at = {x, -0.0075, 0}, voxel = 0.003, damping = 20 }
  body:pin{ min = {-1, -1, -1}, max = {1, -0.0149, 1} }
  return body
end
-- A wedge with a sharp lower edge.
local keel = { vertices = {{-0.01, 0, 0}, {0.01, 0.001, 0.001}, {-0.01, 0.004, -0.003}, {0.01, 0.004, -0.003},
                           {-0.01, 0.004, 0.003}, {0.01, 0.004, 0.003}},
               triangles = {{1, 3, 2}, {2, 3, 4}, {1, 2, 5}, {2, 6, 5}, {3, 5, 4}, {4, 5, 6}, {1, 5, 3}, {2, 4, 6}} }
local pads = { pad(0), pad(0.1), pad(0.2), pad(0.3), pad(0.4) }
local tools = { probe{ sphere = 0.006, at = {0.0005, 0.006, 0.001} }, probe{ mesh = keel, at = {0.1, 0.002, 0.001} },
                probe{ capsule = { radius = 0.0005, length = 0.02 }, at = {0.2007, 0.01, 0.002} },
                probe{ capsule = { radius = 0.001, length = 0.06 }, at = {0.4015, 0.001, 0}, friction = 0,
                       rotation = { axis = {1, 0, 0}, degrees = 90 } } }
local dropped = probe{ mesh = keel, at = {0.3, 0.015, 0}, mass = 0.002 }
for _, tool in ipairs(tools) do tool:move{ by = {0, -0.004, 0}, time = 0.2, wait = false } end
wait(2.5)
for i, body in ipairs(pads) do expect(body:stats().asleep, "pad " .. i .. " never came to rest") end
for _, tool in ipairs(tools) do expect(tool:wrench().force.y > 0.03, "a tool went through the surface") end
expect_near("dropped", dropped:wrench().force.y, 0.002 * 9.81, 0.01)
