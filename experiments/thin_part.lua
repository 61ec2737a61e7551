-- Forceps lift the thin left lobe of a liver by its tip. The rest stays on the table, and the two share the
-- weight.
world{ drag = 8, solver = param("solver", "explicit") }
local g, lift = 9.81, 0.04
local table_top = floor{ friction = 0.8 }
local liver = tissue{ name = "liver", preset = "liver", liver = {0.16, 0.06, 0.11}, at = {0, 0.03, 0}, resolution = 36,
                      damping = 20 }
local tip, bulk = liver:point{0.072, 0.024, -0.018}, liver:point{-0.04, 0.025, 0}
wait(0.8)
capture("thin_part-before", { azimuth = 15, elevation = 18 })

local start, resting = tip:position(), bulk:position()
local tongs = forceps{ at = start, radius = 0.006, rotation = { axis = {0, 0, 1}, degrees = -25 } }
tongs:close()
tongs:move{ by = {-0.012, lift, 0}, time = 0.7, ease = true }
wait(0.8)
expect_near("lifted", tip:position().y - start.y, lift, 0.02)
expect(measure("bulk moved", (bulk:position() - resting):length()) < lift / 8, "the whole liver came up")
local held, weight = -tongs:wrench().force.y, g * liver:stats().mass
expect(measure("share held", held / weight) > 0.02 and held < weight / 3, "the forceps should bear only the thin lobe")
expect_near("weight", held - table_top:wrench().force.y, weight, 0.02)
expect(liver:stats().clamps == 0, "the thin part met a limit")
capture("thin_part", { azimuth = 15, elevation = 18, zoom = 0.9 })
