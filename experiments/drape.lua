-- A membrane is dropped over a liver, and settles on it and on the table.
world{ solver = param("solver", "explicit") }
local table_top = floor{ friction = 0.6 }
local liver = tissue{ name = "liver", liver = {0.11, 0.055, 0.08}, at = {0, 0.0275, 0}, resolution = 20, young = 2e4,
                      poisson = 0.4, damping = 20 }
wait(0.4)
local top = liver:stats().max.y
local film = sheet{ name = "membrane", grid = { size = {0.14, 0.11}, spacing = 0.004 }, at = {0, top + 0.004, 0},
                    preset = "membrane", friction = 0.8 }
wait(1.2)
capture("drape", { azimuth = 35, elevation = 28, zoom = 1.15 })

local stats = film:stats()
expect_near("weight on the table", table_top:wrench().force.y, -(stats.mass + liver:stats().mass) * 9.81, 0.01)
expect( measure("height over the liver", stats.max.y - liver:stats().max.y) > 0, "it sank in")
expect(stats.max.y - liver:stats().max.y < 0.002, "it floats")
expect(measure("lowest edge", stats.min.y) < 0.005 and stats.min.y > 0, "its edges do not hang down to the table")
expect(stats.crossings == 0, "it passes through itself")
expect(measure("stretch", film:length() / film:rest_length() - 1) < 0.01, "it stretched")
