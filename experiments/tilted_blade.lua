-- A blade that leans 35° cuts a bevel, at no angle that the voxels have. The faces are flat, and the masses exact.
world{ gravity = {0, 0, 0}, solver = param("solver", "explicit") }
local tilt, height = param("tilt", 35), 0.035
local block = tissue{ name = "muscle", preset = "muscle", box = {0.08, height, 0.04}, resolution = 20,
                      layers = { facing = {0, 1, 0}, { preset = "fat", thickness = 0.009 } } }
block:pin{ min = {-1, -1, -1}, max = {-0.0399, 1, 1} }
local knife = scalpel{ edge = {{0, -0.03, 0}, {0, 0.03, 0}}, at = {0.01, 0, -0.03},
                       rotation = { axis = {0, 0, 1}, degrees = tilt } }
knife:move{ by = {0, 0, 0.03}, time = 0.3 }
capture("tilted_blade-sweep", { layers = {"sweep", "broken_edges", "lattice"}, surface = false })
knife:move{ by = {0, 0, 0.03}, time = 0.3 }
knife:move{ by = {0, 0, 1.5} }
expect(#block:pieces() == 2, "the stroke did not part it")
expect_near("offcut", block:pieces()[2].mass, block:stats().mass * 3 / 8, 0.002)
expect_near("area", strokes()[1].area, 0.04 * height / math.cos(math.rad(tilt)), 0.03)

local tongs = forceps{ at = {0.03, 0, 0}, radius = 0.018 }
tongs:close()
tongs:move{ by = {0.03, 0.004, 0}, time = 0.5, ease = true }
wait(0.2)
capture("tilted_blade", { azimuth = 35, elevation = 28, instruments = false })
