-- A stroke's length, depth, area and place are those of the blade's path, wherever the voxels lie.
world{ gravity = {0, 0, 0} }
local block = tissue{ box = {0.08, 0.03, 0.05}, at = {0, -0.015, 0}, resolution = param("resolution", 23), young = 1e3,
                      layers = { facing = {0, 1, 0}, { name = "top", thickness = 0.004 } } }

local function check(name, length, depth, area)
  local all = strokes()
  local stroke = all[#all]
  expect_near(name .. " length", stroke.length, length, 0.05)
  expect_near(name .. " depth", stroke.depth, depth, 0.05)
  expect_near(name .. " area", stroke.area, area or length * depth, 0.05)
  return stroke
end

-- In along its own edge, along, and out again.
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {-0.02, 0.005, -0.018} }
knife:move{ by = {0, -0.016, 0}, time = 0.1 }
knife:move{ by = {0.04, 0, 0}, time = 0.3 }
expect(#strokes() == 0, "a stroke ended with the blade still in")
knife:move{ by = {0, 0.016, 0}, time = 0.1 }
local incision = check("incision", 0.04, 0.011)
expect(incision.body == block and incision.tool == knife, "the stroke names the wrong tissue or tool")
expect((incision.centre - vec{0, -0.0055, -0.018}):length() < 0.001, "the incision is in the wrong place")
expect(math.abs(incision.from.x + 0.02) < 0.001 and math.abs(incision.to.x - 0.02) < 0.001, "its ends are wrong")
expect_near("in the top layer", incision.areas.top, 0.04 * 0.004, 0.1)

-- The same again cuts nothing, so it is no stroke.
knife:move{ by = {0, -0.016, 0}, time = 0.1 }
knife:move{ by = {-0.04, 0, 0}, time = 0.3 }
knife:cutting(false)
expect(#strokes() == 1, "going back along a cut counted as a stroke")

-- A blade raked at 45 degrees is as deep as its tip.
local raked = scalpel{ edge = {{0, 0, 0}, {0.03, 0.03, 0}}, at = {-0.025, -0.009, -0.008} }
raked:move{ by = {0.05, 0, 0}, time = 0.2 }
raked:cutting(false)
check("raked", 0.05, 0.009)

-- A blade pressed in flat is as long as its edge.
local flat = scalpel{ edge = {{-0.015, 0, 0}, {0.015, 0, 0}}, at = {0, 0.01, 0.002} }
flat:move{ by = {0, -0.028, 0}, time = 0.2 }
flat:cutting(false)
check("pressed", 0.03, 0.018)

-- Sawing, with a blade longer than the block, changes nothing.
local saw = scalpel{ edge = {{-0.08, 0, 0}, {0.08, 0, 0}}, at = {0, 0.001, 0.008} }
for i = 1, 4 do saw:move{ by = {i % 2 == 0 and 0.02 or -0.02, -0.004, 0}, time = 0.05 } end
saw:cutting(false)
check("sawn", 0.08, 0.015)

-- A V-shaped stroke is as long as its track on the surface.
local scoop = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {-0.02, 0, 0.021} }
scoop:move{ by = {0.02, -0.02, 0}, time = 0.1 }
scoop:move{ by = {0.021, 0.021, 0}, time = 0.1 }
check("scooped", 0.04, 0.02, 0.0004)

-- Right through in one step.
scalpel{ edge = {{0, -0.05, 0}, {0, 0.05, 0}}, at = {-0.3, 0, 0.0137} }:move{ by = {0.6, 0, 0} }
check("through", 0.08, 0.03)
expect(#block:pieces() == 2, "one fast stroke did not part it")

-- Tremor takes a blade back and forth over the same wall, which counts once.
local slab = tissue{ box = {0.04, 0.02, 0.02}, at = {0, 0.2, 0}, resolution = 16, young = 1e3 }
local shaky = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {-0.025, 0.2, 0.001} }
for i = 1, 50 do shaky:move{ to = {-0.025 + i * 0.001 + i % 2 * 0.0015, 0.2, 0.001 + i % 3 * 1e-5} } end
local area = 0
for _, stroke in ipairs(strokes()) do area = area + (stroke.body == slab and stroke.area or 0) end
expect_near("with tremor", area, 0.04 * 0.02, 0.02)
