-- Two tilted cuts meet under a lump, and forceps lift out the wedge that holds it.
world{ gravity = {0, 0, 0}, solver = param("solver", "explicit") }
local width, depth = 0.044, 0.027
local block = tissue{ name = "liver", preset = "liver", box = {0.09, 0.04, 0.045}, at = {0, -0.02, 0}, resolution = 32,
                      inclusions = { { name = "tumour", sphere = 0.008, at = {0, -0.009, 0.019}, young = 1.5e4 } } }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0399, 1} }
local mass, shoulder = block:stats().mass, block:point{0.026, 0, 0}

for _, side in ipairs{-1, 1} do
  local apex, rim = vec{0, -depth, 0}, vec{side * width / 2, 0, 0}
  local knife = scalpel{ edge = {apex - (rim - apex) * 0.12, rim + (rim - apex) * 0.2}, at = {0, 0, -0.03} }
  knife:move{ by = {0, 0, 0.06}, time = 0.4 }
  knife:move{ by = {0, 0, 1.5} }
end
expect(#block:pieces() == 2, "the wedge is not free, or crumbs came off")
expect_near("wedge", block:pieces()[2].mass, mass * width * depth / 2 / (0.09 * 0.04), 0.03)
for _, stroke in ipairs(strokes()) do expect(stroke.areas.tumour == 0, "a cut went through the tumour") end

local start = block:pieces()[2].centre
local tongs = forceps{ at = {0, -0.003, 0}, radius = 0.014, rotation = { axis = {0, 0, 1}, degrees = -30 } }
tongs:close()
tongs:move{ by = {0, 0.032, 0}, time = 0.6, ease = true }
wait(0.4)
expect_near("lifted", block:pieces()[2].centre.y - start.y, 0.032, 0.03)
expect(math.abs(shoulder:position().y) < 1e-4, "the forceps reached across the cut")
capture("wedge", { azimuth = 25, elevation = 20 })
