-- A 3 mm scene and one thirty times its size, with stiffness in proportion, come to the same shape.
local function deform(scale, at)
  local body = tissue{ box = vec(0.003, 0.0015, 0.003) * scale, at = at, resolution = 8, young = 300 * scale,
                       damping = 1000 / math.sqrt(scale), sleep = false }
  body:pin{ min = at - {0.5, 1, 0.5}, max = at + {0.5, -0.00074 * scale, 0.5} }
  local corner = body:point(at + vec(0.0015, 0.00075, 0.0015) * scale)
  local ball = probe{ sphere = 0.001 * scale, at = at + {0, 0.00175 * scale, 0}, friction = 0 }
  local before = corner:position()
  ball:move{ by = {0, -0.0003 * scale, 0}, time = 0.1 }
  wait(0.5)
  return (corner:position() - before) / scale, ball:wrench().force.y / scale ^ 3
end
local large_shift, large_force = deform(30, vec(-1, 0, 0))
local small_shift, small_force = deform(1, vec(1, 0, 0))
expect(large_force > 0 and large_shift:length() > 1e-5, "nothing was deformed")
expect_near("force", small_force, large_force, 0.002)
expect(measure("shape_error", (small_shift - large_shift):length() / large_shift:length()) < 0.002, "the shapes differ")
