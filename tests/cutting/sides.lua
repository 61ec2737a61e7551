-- Points, pins, forceps and piece ids each keep to their own side of a cut, and events say what happened.
world{ gravity = {0, 0, 0} }
local block = tissue{ box = {0.06, 0.03, 0.03}, at = {0, 0, 0}, voxel = 0.005, young = 3e3, damping = 20 }
local base = block:pin{ min = {-1, -1, -1}, max = {1, -0.0149, 1} }
local left, right = block:point{0.0118, 0.01, 0}, block:point{0.0122, 0.01, 0}
local log = {}
for _, name in ipairs{"severed", "pieces", "stroke", "sleep", "wake"} do
  on(name, function(event) log[#log + 1] = event end)
end
local function events()
  local names = {}
  for i, event in ipairs(log) do names[i] = event.event end
  return table.concat(names, " ")
end

-- Forceps that hold both sides before a partial cut, or close beside it afterwards, pull on one wall only.
local early = forceps{ at = {0.016, 0.014, 0}, radius = 0.014 }
early:close()
local knife = scalpel{ edge = {{0, -0.006, 0}, {0, 0.03, 0}}, at = {0.012, 0, -0.03} }
knife:move{ by = {0, 0, 0.06}, time = 0.2 }
knife:cutting(false)
local function expect_parted_by(tongs, name)
  tongs:move{ by = {0.004, 0, 0}, time = 0.2 }
  wait(0.3)
  expect_near(name .. ": the held wall", right:position().x - 0.0122, 0.004, 0.02)
  expect(left:position().x - 0.0118 < 0.002, name .. " held across the cut")
  tongs:move{ by = {-0.004, 0, 0}, time = 0.2 }
  tongs:open()
  settle{ speed = 1e-5 }
end
expect_parted_by(early, "forceps closed before")
local late = forceps{ at = {0.0125, 0.014, 0}, radius = 0.014 }
late:close()
expect_parted_by(late, "forceps closed after")
expect(left:piece() == 1 and right:piece() == 1, "a partial cut changed the piece")

-- A cut within the lowest voxels frees the top from the pin.
wait(1)
log = {}
scalpel{ edge = {{0, 0, -0.03}, {0, 0, 0.03}}, at = {-0.05, -0.012, 0} }:move{ by = {0.1, 0, 0} }
expect(events() == "wake severed pieces stroke", "the events were: " .. events())
local pieces = block:pieces()
expect(pieces[1].id == 1 and pieces[2].id == 2 and pieces[2].parent == 1, "the heavier part did not keep its id")
expect(log[2].body == block and log[2].piece == 2 and log[2].parent == 1 and log[3].count == 2, "an event is wrong")
-- A blade is set a thousandth of a voxel aside, and this slice is 0.6 of one thick.
expect_near("severed mass", log[2].mass, block:stats().mass / 10, 0.002)
base:move{ by = {0, -0.02, 0}, time = 0.2 }
expect(math.abs(left:position().y - 0.01) < 1e-4, "the pin held across the cut")
expect_near("the base", block:pieces()[2].centre.y - pieces[2].centre.y, -0.02, 0.1)

-- Finishing the first cut makes a third piece, and points made on its walls know their sides.
scalpel{ edge = {{0, -0.014, 0}, {0, 0.03, 0}}, at = {0.012, 0, -0.03} }:move{ by = {0, 0, 0.06} }
scalpel{ edge = {{0, -0.02, 0}, {0, 0.03, 0}}, at = {0.012, 0, -0.03} }:move{ by = {0, 0, 0.06} }
expect(left:piece() == 1 and right:piece() == 3, "a point changed sides")
expect(block:point{0.0117, 0, 0}:piece() == 1 and block:point{0.0123, 0, 0}:piece() == 3,
       "a new point is on the wrong side")
log = {}
wait(1.5)
expect(events() == "sleep", "the events were: " .. events())

-- Rebuilding drops the cuts, and keeps the mass, the points and the pin.
local mass = block:stats().mass
block:rebuild{ resolution = 16 }
expect(#block:pieces() == 1 and block:pieces()[1].id == 4 and block:stats().copies == 0, "the cuts were kept")
expect_near("rebuilt mass", block:stats().mass, mass, 1e-6)
expect_near("rebuilt voxel", block:stats().voxel, 0.06 / 16, 1e-6)
expect((right:position() - vec{0.0122, 0.01, 0}):length() < 1e-5, "a point lost its place")
world{ gravity = {0, -1, 0} }
settle{ speed = 1e-5 }
expect_near("weight on the pin", base:wrench().force.y, -mass, 0.01)
