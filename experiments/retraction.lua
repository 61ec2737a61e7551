-- An incision is made, and forceps draw one of its walls aside. The other wall stays behind.
world{ drag = 10, solver = param("solver", "explicit") }
local block = tissue{ name = "liver", preset = "liver", box = {0.08, 0.03, 0.06}, at = {0, -0.015, 0}, voxel = 0.0025 }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0299, 1} }
local near, far = block:point{0, 0, 0.0012}, block:point{0, 0, 0.0008}
wait(0.3)

local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.025, 0}}, at = {-0.025, 0.002, 0.001} }
knife:move{ by = {0, -0.02, 0}, time = 0.1 }
knife:move{ by = {0.05, 0, 0}, time = 0.4 }
knife:move{ by = {0, 1, 0} }
expect_near("length", strokes()[1].length, 0.05, 0.05)
expect_near("depth", strokes()[1].depth, 0.018, 0.05)

local start, other = far:position(), near:position()
local tongs = forceps{ at = start + vec{0, -0.002, -0.002}, radius = 0.006,
                       rotation = { axis = {1, 0, 0}, degrees = -40 } }
tongs:close()
tongs:move{ by = {0, 0.002, -0.013}, time = 0.5, ease = true }
wait(0.4)
expect_near("held wall", start.z - far:position().z, 0.013, 0.03)
expect(measure("other wall", other.z - near:position().z) < 0.003, "the forceps held across the cut")
expect(measure("pull", tongs:wrench().force.z) > 0, "the tissue does not pull back")
capture("retraction", { azimuth = 20, elevation = 50 })
capture("retraction-forces", { azimuth = 60, elevation = 35, colour = "strain", layers = {"forces"} })
