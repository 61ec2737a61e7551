-- A whole procedure: incise the skin, cut round a lump, hold the wound open, lift the lump out, and stitch.
world{ drag = 20, solver = param("solver", "explicit") }
local g, line, radius = 9.81, 0.001, 0.0065
local centre = vec{0, -0.0095, line}
local pad = tissue{ name = "muscle", preset = "muscle", box = {0.068, 0.022, 0.052}, at = {0, -0.011, 0}, voxel = 0.002,
                    mass_scale = 20, friction = 0.1,
                    skin = { thickness = 0.002, young = 4e4, prestrain = 0.1, facing = {0, 1, 0} },
                    layers = { { preset = "fat", thickness = 0.015 } },
                    inclusions = { { name = "tumour capsule", sphere = radius + 0.001, at = centre, young = 4e3 },
                                   { name = "tumour", sphere = radius - 0.002, at = centre, young = 2e4 } } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0219, 1} }
for _, side in ipairs{-1, 1} do
  pad:pin{ box = {0.0002, 0.1, 0.1}, at = {0.034 * side, 0, 0} }
  pad:pin{ box = {0.1, 0.1, 0.0002}, at = {0, 0, 0.026 * side} }
end
local core, mass, bites = pad:point(centre), pad:stats().mass, {}
for i = 1, 5 do
  local x = 0.007 * (i - 3)
  bites[i] = { from = pad:point{x, -0.001, line - 0.004}, to = pad:point{x, -0.001, line + 0.004} }
end
local lips = { pad:point{0, -0.0005, line - 0.0002}, pad:point{0, -0.0005, line + 0.0002} }
local function gap() return lips[2]:position().z - lips[1]:position().z - 0.0004 end
local view = { azimuth = 62, elevation = 40, target = {0, -0.002, 0}, zoom = 1.2 }

-- Incise well into the fat, but ride over the lump.
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.021, -0.012, line} }
for _, tip in ipairs{{-0.008, -0.012}, {-0.004, -0.004}, {0.004, -0.004}, {0.008, -0.012}, {0.021, -0.012}} do
  knife:move{ to = {tip[1], tip[2], line}, time = 0.03 }
end
knife:remove()
wait(0.2)
expect(measure("gape", gap()) > 0.001, "the incision does not gape")

-- Free it. Six short edges make half a circle, which is turned once about the lump. They overlap, and go
-- round before the tissue can shift, or a strand would be left.
local function on_arc(i) return vec{math.cos(math.pi * i / 6), math.sin(math.pi * i / 6), 0} * radius end
local edges = {}
for i = 1, 6 do
  local a, b = on_arc(i - 1), on_arc(i)
  edges[i] = scalpel{ edge = {a - (b - a) * 0.2, b + (b - a) * 0.2}, at = core:position() }
  edges[i]:move{ turn = { axis = {1, 0, 0}, degrees = 380 }, time = 0.1, wait = i == 6 }
end
for _, edge in ipairs(edges) do edge:remove() end
local lump = pad:pieces()[2]
expect(#pad:pieces() == 2 and core:piece() == lump.id, "the lump is not free, or more came away with it")
for _, stroke in ipairs(strokes()) do expect(stroke.areas.tumour == 0, "a cut went through the tumour") end
expect_near("lump", lump.mass, 1050 * 4 / 3 * math.pi * radius ^ 3 * math.cos(math.pi / 12) ^ 2, 0.1)

-- A retractor is a steel strip, bent to a path of heights and distances from the wound.
local function strip(path, width)
  local vertices, triangles = {}, {}
  local function quad(a, b, c, d) table.move({{a, b, c}, {a, c, d}}, 1, 2, #triangles + 1, triangles) end
  for i, point in ipairs(path) do
    local along = vec(path[math.min(i + 1, #path)]) - vec(path[math.max(i - 1, 1)])
    local across, out = vec{width / 2, 0, 0}, along:cross(vec{0.0004, 0, 0}) / along:length()
    for _, corner in ipairs{across + out, out - across, across * -1 - out, across - out} do
      table.insert(vertices, vec(point) + corner)
    end
    for j = 1, i > 1 and 4 or 0 do quad(4 * i - 8 + j, 4 * i - 7 + j % 4, 4 * i - 3 + j % 4, 4 * i - 4 + j) end
  end
  quad(4, 3, 2, 1)
  quad(#vertices - 3, #vertices - 2, #vertices - 1, #vertices)
  return { vertices = vertices, triangles = triangles }
end
local hook = strip({{0, -0.0066, 0.0016}, {0, -0.006, 0.0005}, {0, -0.0045, 0}, {0, 0.001, 0}, {0, 0.0026, 0.0005},
                    {0, 0.0038, 0.0016}, {0, 0.0045, 0.0032}, {0, 0.02, 0.07}}, 0.011)
local retractors, sides = {}, {-1, 1}
for i, side in ipairs(sides) do
  retractors[i] = probe{ mesh = hook, centred = false, resolution = 128, at = {0, 0.007, line + 0.0008 * side},
                         rotation = { axis = {0, 1, 0}, degrees = 90 - 90 * side } }
end
local function move_retractors(up, out, time)
  for i, side in ipairs(sides) do
    retractors[i]:move{ by = {0, up, out * side}, time = time, ease = true, wait = i == 2 }
  end
end
-- They go in over the lump, and down its shoulders.
move_retractors(-0.0035, 0, 0.1)
move_retractors(-0.0012, 0.003, 0.2)
move_retractors(-0.002, 0.004, 0.3)
-- The lips lie behind the blades, and no further back than the hooked tips that are under them.
local blades = (retractors[2]:position() - retractors[1]:position()).z + 0.0008
expect(measure("held open", gap()) > blades and gap() < blades + 2 * 0.0016, "the retractors do not hold the lips")
capture("excision-retracted", view)

-- Lift it out.
local tongs = forceps{ at = core:position() + vec{0, radius - 0.001, 0}, radius = 0.004,
                       rotation = { axis = {0, 0, 1}, degrees = 25 } }
tongs:close()
tongs:move{ by = {0, 0.024, 0}, time = 0.5, ease = true }
wait(0.4)
expect(measure("lifted", core:position().y) > radius, "the lump is still in the wound")
expect_near("weight", -tongs:wrench().force.y, g * lump.mass, 0.05)
capture("excision", view)

-- Let the wound fall together, and stitch it.
tongs:move{ by = {-0.02, 0.012, 0}, time = 0.5, wait = false }
move_retractors(0, -0.006, 0.3)
move_retractors(0.006, 0, 0.1)
for _, retractor in ipairs(retractors) do retractor:remove() end
local stitches = {}
for i, bite in ipairs(bites) do
  stitches[i] = stitch{ from = bite.from, to = bite.to, length = 0.0062, speed = 0.02 }
end
wait(0.7)
expect(math.abs(measure("closed", gap())) < 0.0003, "the wound is still open, or its walls have crossed")
for _, thread in ipairs(stitches) do expect(thread:tension() > 0.01, "a stitch is slack") end
expect_near("left", pad:pieces()[1].mass, mass - lump.mass, 1e-6)
capture("excision-closed", { azimuth = 62, elevation = 40, zoom = 1.1 })
