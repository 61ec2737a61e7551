-- With two-way coupling off, tissue does not hold a free body up, though the body still pushes it.
local function drop(x, two_way)
  local pad = tissue{ box = {0.03, 0.012, 0.03}, at = {x, -0.006, 0}, voxel = 0.003 }
  pad:pin{ min = {-1, -1, -1}, max = {1, -0.0119, 1} }
  return probe{ sphere = 0.01, at = {x, 0.01, 0}, mass = 0.001, two_way = two_way }, pad:point{x, 0, 0}
end
local held = drop(0, true)
local falling, spot = drop(0.1, false)
step()
expect_near("free fall", falling:position().y - 0.01, -9.81 / 60 ^ 2 / 2, 1e-4)
expect_near("pushed", spot:position().y, -9.81 / 60 ^ 2 / 2, 0.05)
falling:remove()
wait(2)
expect_near("the other is held", held:wrench().force.y, 0.001 * 9.81, 0.02)
