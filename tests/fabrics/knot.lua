-- An overhand knot is pulled tight with 2 N, and is still a knot: it holds a length that a straight thread would not.
world{ gravity = {0, 0, 0} }
local radius, size, spacing = param("radius", 0.0005), param("size", 0.003), param("spacing", 0.001)
local points = {}
for i = 0, 60 do
  local t = 0.55 + (2 * math.pi - 1.1) * i / 60 + math.pi
  points[i + 1] = vec(math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t), -math.sin(3 * t)) * size
end
local side = points[1].x > 0 and 1 or -1
table.insert(points, 1, vec(-side * 5 * size, -4.5 * size, points[1].z))
points[#points + 1] = vec(side * 5 * size, -4.5 * size, points[#points].z)
local thread = strand{ points = points, spacing = spacing, preset = "suture", radius = radius,
                       bending = param("bending", 1e5), friction = param("friction", 0.1) }
local hands = { frame{ at = thread:position(1) }, frame{ at = thread:position(-1) } }
thread:attach(1, hands[1])
thread:attach(-1, hands[2])

-- Gauss's integral, which is about 4 for a tight trefoil and changes by 2 if the thread passes through itself.
local function writhe()
  local at, sum = thread:positions(), 0
  for i = 1, #at - 1 do
    for j = i + 2, #at - 1 do
      local way = (at[i] + at[i + 1] - at[j] - at[j + 1]) / 2
      sum = sum + (at[i + 1] - at[i]):cross(at[j + 1] - at[j]):dot(way) / way:length() ^ 3
    end
  end
  return math.abs(sum) / (2 * math.pi)
end
expect(measure("writhe when loose", writhe()) > 2.5, "the test did not tie a knot")

while thread:tension(1) < 2 and now() < 6 do
  local speed = thread:tension(1) < 0.02 and 0.03 or 0.002
  hands[1]:move{ by = {-side * speed / 60, 0, 0}, wait = false }
  hands[2]:move{ by = {side * speed / 60, 0, 0} }
end
expect(now() < 6, "it never came taut")
wait(0.5)
measure("tension", thread:tension(1))
local taken = (thread:rest_length() - (thread:position(1) - thread:position(-1)):length()) / (2 * radius)
-- An ideal rope needs 10.1 diameters, and long links need more.
expect(measure("diameters in the knot", taken) > 8 and taken < 10 + 2 * spacing / radius, "it is not a tight knot")
expect(measure("writhe", writhe()) > 2.5, "it passed through itself")
