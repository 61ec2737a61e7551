-- A clamped rod and a clamped strip droop as beam theory says, and a curved rod keeps its pose.
local length, radius, modulus, density = 0.06, 0.001, 2e7, 1200
local rod = strand{ points = { {0, 0, 0}, {length, 0, 0} }, particles = 31, pin = "root", preset = "catheter",
                    damping = 60 }

local spacing, overhang, thickness, folding = 0.004, 0.024, 0.001, 2e6
local strip = sheet{ grid = { size = {0.016, overhang + spacing}, spacing = spacing }, at = {0.2, 0, 0},
                     pin = { min = {-1, -1, -1}, max = {1, 1, -overhang / 2 + spacing * 0.6} }, thickness = thickness,
                     folding = folding, shear = 1e6, density = 1000, damping = 60 }

local arc = {}
for i = 0, 20 do arc[i + 1] = {0.02 * math.cos(i / 8), 0.02 * math.sin(i / 8), 0.2 + i * 0.0003} end
local coil = strand{ points = arc, pin = "root", bending = 1e7, gravity = 0, damping = 60 }
local hand = frame{ at = coil:position(-1) }
coil:attach(-1, hand)
hand:move{ by = {-0.003, -0.005, 0.004}, time = 0.2 }
coil:release(-1)
wait(1)

local load, rigidity = density * 9.81 * math.pi * radius ^ 2, modulus * math.pi * radius ^ 4 / 4
expect_near("droop of the rod", -rod:position(-1).y, load * length ^ 4 / (8 * rigidity), 0.02)
local free = overhang + spacing / 2
expect_near("droop of the strip", -strip:position(24).y,
            1000 * 9.81 * thickness * free ^ 4 / (8 * folding * thickness ^ 3 / 12), 0.15)
expect(measure("error of the coil", (coil:position(-1) - arc[21]):length()) < 1e-4, "the coil did not spring back")
