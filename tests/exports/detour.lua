-- A restore takes away a cut, a body, a strand and a tool, and other things then get their numbers.
world{ gravity = {0, -2, 0} }
local block = tissue{ name = "liver", box = {0.03, 0.02, 0.02}, voxel = 0.005, blueprint = param("blueprint", "") }
block:pin{ min = {0.0149, -1, -1}, max = {1, 1, 1} }
local corner = block:point{-0.015, 0.01, 0.01}
local knife = scalpel{ name = "knife", edge = {{0, -0.012, 0}, {0, 0.015, 0}}, at = {0.001, 0, -0.015} }

local function follow(steps)
  for _ = 1, steps do
    step()
    for _, axis in ipairs{"x", "y", "z"} do measure("corner " .. axis, corner:position()[axis]) end
  end
end

follow(2)
local before = snapshot()
tissue{ name = "lump", box = {0.01, 0.01, 0.01}, voxel = 0.005, at = {0.05, 0, 0} }
strand{ name = "line", points = { {0, 0.05, 0}, {0.02, 0.05, 0} }, particles = 5 }
probe{ name = "ball", sphere = 0.005, at = {0, 0.08, 0} }
knife:move{ by = {0, 0, 0.03}, time = 4 / 60, wait = false }
follow(4)
expect(#block:pieces() == 2, "the block is in one piece")
restore(before)
follow(2)
tissue{ name = "node", ellipsoid = {0.02, 0.02, 0.02}, voxel = 0.005, at = {-0.05, 0, 0} }
forceps{ name = "tongs", at = {0, 0.06, 0}, radius = 0.005 }
knife:move{ by = {-0.006, 0, 0.012}, time = 2 / 60, wait = false }
follow(6)
