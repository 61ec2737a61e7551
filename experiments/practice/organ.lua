-- A life-size liver, held at its base, to cut and handle as you like. Nothing is graded.
-- For your own organ: --set mesh=FILE --set units=mm
world{ gravity = {0, 0, 0}, drag = 5 }

local mesh, units = param("mesh", ""), param("units", "")
local shape = mesh == "" and { liver = {0.22, 0.11, 0.16} } or { mesh = mesh, units = units }
local organ = tissue{ name = "liver", liver = shape.liver, mesh = shape.mesh, units = shape.units,
                      resolution = param("resolution", 32), density = 1060, mass_scale = 4 }
local rest = organ:stats()
organ:pin{ name = "bed", min = {-2, -2, -2}, max = {2, rest.min.y + (rest.max.y - rest.min.y) / 6, 2} }
