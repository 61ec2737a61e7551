-- Blades cut strands and sheets, right through or partly, and no mass is lost.
local cuts = 0
on("fabric_cut", function() cuts = cuts + 1 end)
local line = strand{ points = { {0, 0.1, 0}, {0, 0, 0} }, particles = 21, pin = "root", preset = "vessel" }
local mass = line:stats().mass
local shears = scissors{ at = {-0.01, 0.05, 0}, rotation = { axis = {1, 0, 0}, degrees = 90 } }
shears:close{ time = 0.1 }
wait(0.1)
expect(line:stats().pieces == 2 and cuts == 1, "the scissors did not part it once")
expect(line:position(-1).y < -0.02 and line:position(11).y > 0.049, "the lower half should fall and the upper stay")
expect_near("mass of the strand", line:stats().mass, mass, 1e-6)
line:remove()

-- Along a row of particles, and then aslant.
for _, stroke in ipairs{ { from = {-0.04, 0, 0}, by = vec(0.08, 0, 0) },
                         { from = {-0.04, 0, -0.013}, by = vec(0.08, 0, 0.029) } } do
  local film = sheet{ grid = { size = 0.06, particles = 13 }, gravity = 0, preset = "membrane" }
  mass = film:stats().mass
  local knife = scalpel{ edge = { {0, -0.01, 0}, {0, 0.01, 0} }, at = stroke.from }
  knife:move{ by = stroke.by / 2, time = 0.2 }
  expect(film:stats().pieces == 1 and film:stats().particles > 169, "half a stroke should leave a slit")
  knife:move{ by = stroke.by / 2, time = 0.05 }
  knife:remove()
  expect(film:stats().pieces == 2, "a whole stroke should leave two pieces")
  expect_near("mass of the sheet", film:stats().mass, mass, 1e-6)
  local hand = frame{}
  film:attach(1, hand)
  hand:move{ by = {0, 0, -0.02}, time = 0.2 }
  expect(measure("drag on the other piece", (film:position(169) - {0.03, 0, 0.03}):length()) < 0.002, "they still hold")
  film:remove()
end

-- One stroke parts tissue and a strand that lies on it, which lays the scene out afresh in that step.
floor{}
local block = tissue{ box = {0.03, 0.008, 0.02}, at = {0, 0.004, 0}, voxel = 0.004 }
local vessel = strand{ points = { {-0.012, 0.0095, 0}, {0.012, 0.0095, 0} }, particles = 9, preset = "vessel" }
wait(0.1)
local knife = scalpel{ edge = { {0, -0.01, 0}, {0, 0.02, 0} }, at = {0.0005, 0, -0.02} }
knife:move{ by = {0, 0, 0.04} }
wait(0.1)
expect(#block:pieces() == 2 and vessel:stats().pieces == 2, "each should be in two pieces")
expect_near("height of the cut vessel", vessel:position(1).y, 0.0095, 0.03)
