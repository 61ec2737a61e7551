-- One problem of problems.json in Trocar, as driver.cpp runs it in SOFA. `compare` sets the parameters.
local size = vec{param("x", 0.1), param("y", 0.05), param("z", 0.1)}
local place = vec{param("point_x", 0.05), param("point_y", 0.05), param("point_z", 0.05)}
local radius = param("radius", 0)
world{ gravity = {0, param("gravity", -9.81), 0}, drag = param("drag", 60) }
local body = tissue{ box = size, at = size / 2, voxel = size.x / param("resolution", 32), young = param("young", 1e4),
                     poisson = 0.45, density = 1050, stiffening = 0, sleep = false }
body:pin{ min = {-1, -1, -1}, max = {param("held_x", 1), param("held_y", 1e-4), param("held_z", 1)} }
local point, ball = body:point(place), nil
if radius > 0 then
  ball = probe{ sphere = radius, at = place + vec{0, radius, 0}, friction = 0 }
  ball:move{ by = {0, -param("depth", 0.003), 0}, time = param("press_time", 0.2), wait = false }
end
wait(param("time", 0.5))
measure("value", ball and ball:wrench().force.y or point:position().y - place.y)
measure("work", body:stats().substeps)
