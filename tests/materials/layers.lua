-- Layers in series and side by side have the stiffness that springs would, with ν = 0 so that nothing else acts.
world{ gravity = {0, 0, 0}, drag = 60 }
local function pulled(facing, z)
  local bar = tissue{ box = {0.04, 0.02, 0.01}, at = {0, 0, z}, voxel = 0.002, young = 1e4, poisson = 0, stiffening = 0,
                      layers = { facing = facing, { thickness = 0.004, young = 8e4 },
                                 { thickness = 0.006, young = 2e3 } } }
  bar:pin{ min = {-1, -1, -1}, max = {-0.0199, 1, 1} }
  local grip = bar:pin{ min = {0.0199, -1, -1}, max = {1, 1, 1} }
  grip:move{ by = {4e-5, 0, 0}, time = 0.1, wait = false }
  return grip
end
local series, parallel = pulled({1, 0, 0}, 0), pulled({0, 1, 0}, 0.05)

-- A layer thinner than a voxel still has its share.
local coated = tissue{ box = {0.04, 0.02, 0.01}, at = {0, 0, 0.1}, voxel = 0.002, young = 1e4, poisson = 0,
                       stiffening = 0, skin = { thickness = 0.0003, young = 5e5, facing = {0, 1, 0} } }
coated:pin{ min = {-1, -1, -1}, max = {-0.0199, 1, 1} }
local thin = coated:pin{ min = {0.0199, -1, -1}, max = {1, 1, 1} }
thin:move{ by = {4e-5, 0, 0}, time = 0.1 }
wait(0.3)
expect_near("series", -series:wrench().force.x, 4e-5 * 2e-4 / (0.004 / 8e4 + 0.006 / 2e3 + 0.03 / 1e4), 0.005)
expect_near("parallel", -parallel:wrench().force.x, 1e-3 * 0.01 * (0.004 * 8e4 + 0.006 * 2e3 + 0.01 * 1e4), 0.005)
expect_near("thin", -thin:wrench().force.x, 1e-3 * 0.01 * (0.0003 * 5e5 + 0.0197 * 1e4), 0.005)
