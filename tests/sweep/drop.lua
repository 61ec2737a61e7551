-- A tiny run whose hash depends on `young` and the seed. Its other parameters make it slow, or go wrong.
local young, label, mesh = param("young", 5e3), param("label", "plain"), param("mesh", "")
local shape = mesh == "" and { box = {0.02, 0.02, 0.02} } or { mesh = mesh .. ".obj", units = "m" }
local body = tissue{ box = shape.box, mesh = shape.mesh, units = shape.units, at = {0, 0, 0}, resolution = 3,
                     young = young, sleep = false, velocity = {0.05 * math.random(), 0, 0} }
local pin = body:pin{ min = {-1, -1, -1}, max = {1, -0.005, 1} }
for _ = 1, param("steps", 5) do step() end
measure("weight", -pin:wrench().force.y)
measure("letters", #label)
if param("picture", false) then capture("end", { size = {32, 32} }) end
expect(young <= param("stiffest", 1e6), "too stiff")
