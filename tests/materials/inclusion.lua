-- Palpation finds a lump, and a stroke says how much of it was cut.
world{ gravity = {0, 0, 0}, drag = 40 }
local pad = tissue{ box = {0.08, 0.02, 0.04}, at = {0, -0.01, 0}, voxel = 0.0025, preset = "fat",
                    inclusions = { { name = "tumour", sphere = 0.007, at = {0.02, -0.009, 0}, young = 3e4 },
                                   { name = "vessel", capsule = {0.002, 0.1}, at = {0, -0.015, 0.012},
                                     rotation = { axis = {0, 0, 1}, degrees = 90 } },
                                   { name = "cyst", ellipsoid = {0.01, 0.008, 0.012}, at = {0.02, -0.015, -0.013} } } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
expect_near("preset's mass", pad:stats().mass, preset("fat").density * 0.08 * 0.02 * 0.04, 1e-6)
local over, clear = probe{ sphere = 0.007, at = {0.02, 0.007, 0} }, probe{ sphere = 0.007, at = {-0.02, 0.007, 0} }
over:move{ by = {0, -0.003, 0}, time = 0.1, wait = false }
clear:move{ by = {0, -0.003, 0}, time = 0.1 }
wait(0.2)
expect(measure("contrast", over:wrench().force.y / clear:wrench().force.y) > 1.5, "the lump cannot be felt")

scalpel{ edge = {{0, -0.03, 0}, {0, 0.01, 0}}, at = {0.0203, 0, -0.03} }:move{ by = {0, 0, 0.06} }
expect_near("tumour cut", strokes()[1].areas.tumour, math.pi * 0.007 ^ 2, 0.03)
expect_near("vessel cut", strokes()[1].areas.vessel, math.pi * 0.002 ^ 2, 0.1)
expect_near("cyst cut", strokes()[1].areas.cyst, math.pi * 0.004 * 0.006, 0.05)
