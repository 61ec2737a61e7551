-- A flap is stretched between two clamps and cut half way across. The cut springs open, and the clamps' load falls.
world{ gravity = {0, 0, 0}, drag = 20, solver = param("solver", "explicit") }
local prestrain = param("prestrain", 0.15)
local flap = tissue{ name = "muscle", preset = "muscle", box = {0.09, 0.008, 0.06}, voxel = 0.0025,
                     prestrain = {prestrain, -prestrain * 0.42, -prestrain * 0.42} }
flap:pin{ min = {-1, -1, -1}, max = {-0.0449, 1, 1} }
local clamp = flap:pin{ min = {0.0449, -1, -1}, max = {1, 1, 1} }
local left, right = flap:point{0.0008, 0, 0.03}, flap:point{0.0012, 0, 0.03}
wait(0.2)
local whole = measure("load before", -clamp:wrench().force.x)

local knife = scalpel{ edge = {{0, -0.008, 0}, {0, 0.012, 0}}, at = {0.001, 0, 0.04} }
knife:move{ to = {0.001, 0, 0}, time = 0.5 }
knife:cutting(false)
wait(0.4)
local cut = measure("load after", -clamp:wrench().force.x)
expect(#flap:pieces() == 1, "half a cut split the flap")
expect(cut > 0.5 * whole and cut < 0.85 * whole, "half the width should bear over half the load, and under all of it")
-- A slit right across would open by the whole prestrain.
local gape = measure("gape", right:position().x - left:position().x - 0.0004)
expect(gape > 0.7 * 0.09 * prestrain / (1 + prestrain) and gape < 1.3 * 0.09 * prestrain,
       "the cut did not gape as it should")
capture("half_cut", { azimuth = 15, elevation = 45 })
capture("half_cut-stress", { azimuth = 15, elevation = 45, colour = "stress", instruments = false })
