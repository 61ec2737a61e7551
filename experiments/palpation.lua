-- Presses a ball into a liver that is held from below, in four stages, and lets go.
-- For your own organ: --set mesh=FILE --set units=mm

-- A scan shows an organ that already bears its weight, propped up by its neighbours, so gravity is off unless it is
-- asked for. The drag of those neighbours lets each stage come to rest.
local gravity = param("gravity", 0.0)
world{ gravity = {0, -gravity, 0}, drag = 20, solver = param("solver", "explicit") }

local mesh, units = param("mesh", ""), param("units", "")
local shape = mesh == "" and { liver = {0.22, 0.11, 0.16} } or { mesh = mesh, units = units }
local organ = tissue{ name = "liver", liver = shape.liver, mesh = shape.mesh, units = shape.units,
                      resolution = param("resolution", 40), young = param("young", 5e3),
                      poisson = param("poisson", 0.45), density = 1060 }
local rest = organ:stats()
local size = rest.max - rest.min
measure("volume", rest.volume)

-- The lowest third is held, as the surrounding organs would hold it.
local bed_top = rest.min.y + size.y * param("bed", 1 / 3)
local bed = organ:pin{ name = "bed", min = {-2, -2, -2}, max = {2, bed_top, 2} }
settle{ speed = 1e-3, timeout = 4 }

-- The ball comes down over the centre of mass until it touches.
local radius = param("radius", 3 * rest.voxel)
local centre, top = organ:pieces()[1].centre, organ:stats().max.y
local ball = probe{ name = "ball", sphere = radius, friction = param("friction", 0.3),
                    at = {centre.x + param("x", 0.0), top + radius + rest.voxel / 2, centre.z + param("z", 0.0)} }
local start = ball:position()
while ball:wrench().force:length() == 0 and ball:position().y > rest.min.y do
  ball:move{ by = {0, -rest.voxel / 6, 0} }
end
if not expect(ball:wrench().force:length() > 0, "the ball missed the organ: aim it with --set x=... --set z=...") then
  return
end

-- By default it goes a fifth of the way from there to the bed.
local depth = param("depth", math.max((ball:position().y - radius - bed_top) / 5, rest.voxel / 2))
local stages, force = 4, 0
for stage = 1, stages do
  ball:move{ by = {0, -depth / stages, 0}, time = 0.2, ease = true }
  settle{ speed = depth / 20, timeout = 2 }
  local before = force
  force = ball:wrench().force.y
  measure("depth", depth * stage / stages)
  measure("force", force)
  expect(force > before, "the force must grow with depth")
end
measure("stiffness", force / depth)
expect_near("support", -bed:wrench().force.y, force + gravity * rest.mass, 0.1)

ball:move{ to = start, time = 0.3, ease = true }
settle{ speed = depth / 50, timeout = 8 }
local moved = measure("recovery_error", (organ:pieces()[1].centre - centre):length())
expect(moved < depth / 20, "the organ must return to its shape")
