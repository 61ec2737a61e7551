-- One of everything that can be exported. What it measures at every step is what the exports are checked against.
world{ gravity = {0, -2, 0} }
param("label", "plain")
param("count", 3)
param("third", 1 / 3)
param("is_on", true)
floor{ y = -0.01, name = "table" }
local block = tissue{ name = "liver", box = {0.04, 0.02, 0.02}, voxel = 0.005,
                      layers = { { preset = "fat", thickness = 0.004, facing = {0, 1, 0} } } }
local grip = block:pin{ min = {0.0199, -1, -1}, max = {1, 1, 1}, name = "grip" }
local corner = block:point{0.02, 0.01, 0.01}
local loose = block:point{-0.02, 0.01, 0.01}
local hand = frame{ name = "hand", at = {-0.03, 0.05, 0} }
local line = strand{ name = "line", points = { {-0.03, 0.05, 0}, {0.02, 0.05, 0} }, particles = 11, root = hand,
                     radius = 0.001 }
local cover = sheet{ name = "cover", grid = { size = 0.02, particles = 4 }, at = {0.05, 0.02, 0}, pin = "corners" }
needle{ name = "hook", at = {0.05, 0.05, 0}, pin = "root", thread = { length = 0.01 } }
local knife = scalpel{ name = "knife", edge = {{0, -0.012, 0}, {0, 0.015, 0}}, at = {0.006, 0, -0.015} }
local jaws = grasper{ name = "jaws", at = {-0.04, 0.02, 0.02} }

local function follow(steps)
  for _ = 1, steps do
    step()
    for name, at in pairs{ corner = corner:position(), loose = loose:position(), tip = line:position(-1),
                           middle = line:position(4), cloth = cover:position(6), knife = knife and knife:position() } do
      for _, axis in ipairs{"x", "y", "z"} do measure(name .. " " .. axis, at[axis]) end
    end
    measure("weight", grip:wrench().force.y)
    measure("tension", line:tension(1))
  end
end

knife:move{ by = {0, 0, 0.03}, time = 0.1, wait = false }
hand:move{ turn = { axis = {1, 0, 0}, degrees = 90 }, time = 0.2, wait = false }
jaws:close{ time = 0.1, wait = false }
follow(8)
expect(#block:pieces() == 2, "the block is in one piece")
knife:remove()
knife = nil
stitch{ from = block:point{0.002, 0.009, 0}, to = block:point{0.01, 0.009, 0} }
grip:move{ by = {0.004, 0.003, 0}, time = 0.1, wait = false }
follow(4)
local snip = scalpel{ name = "snip", edge = {{0, 0, -0.01}, {0, 0, 0.01}}, at = line:position(7) + vec{0.001, 0.01, 0} }
snip:move{ by = {0, -0.025, 0}, turn = { axis = {0, 0, 1}, degrees = 20 }, time = 0.05, wait = false }
follow(8)
expect(line:stats().pieces == 2, "the line is in one piece")
for i, piece in ipairs(block:pieces()) do measure("mass " .. i, piece.mass) end
