-- For driving.sh, which writes the file. Registration turns its x into the world's -z, and its z into x.
world{ gravity = {0, 0, 0} }
local hands = motion{ file = "m.csv", units = "mm", angles = "degrees" }
local miss = hands:register{ from = { {5, 0, 0}, {6, 0, 0}, {5, 1, 0} },
                             to = { {0.001, 0, 0.02}, {0.001, 0, -0.98}, {0.001, 1, 0.02} } }
expect(miss < 1e-12, "exact landmarks should fit exactly")
tissue{ box = {0.02, 0.01, 0.06}, voxel = 0.0025 }:pin{ min = {-1, -1, -1}, max = {1, -0.0049, 1} }

-- The way to the first pose goes through the block.
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.02, 0, 0} }
local jaws = grasper{ at = {0, 0.1, 0}, opening = 0.02 }
local tools = { { tool = knife, name = "left" },
                { tool = jaws, name = "right", offset = {0.01, 0, 0}, gripper = { open = 1, shut = -3 } } }
hands:drive{ tools = tools, to = 0.25, approach = 0.2 }
expect_near("time", now(), 0.45, 1e-9)
expect((knife:position() - vec(0.001, 0, 0.015)):length() < 1e-9, "the knife should be between two samples")
hands:drive{ tools = tools, from = 0.25 }
expect_near("time", now(), 2.2, 1e-9)
expect((jaws:position() - vec(0.001, 0.06, 0.02)):length() < 1e-9, "the offset should have turned with the tool")
local turn = jaws:rotation()
expect(math.abs(turn.w + turn.x + turn.y + turn.z) > 2 - 1e-6, "the jaws should be turned a third about (1, 1, 1)")
expect_near("gap", jaws:gap(), 0.01, 0.01)

knife:cutting(false)
expect(#strokes() == 2, "the knife should cut before the gap and after it, and nowhere else")
for i, stroke in ipairs(strokes()) do expect_near("stroke " .. i, stroke.length, 0.01, 0.05) end
